"""Starts and ends the application."""

import gc
import signal
import sys
import time
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import QEvent, QObject, QSettings, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from w2vgui import __version__
from w2vgui.core.progress import Progress
from w2vgui.core.resources import RESOURCES
from w2vgui.corpus.languages import language_names
from w2vgui.qt.dock import DockApplication
from w2vgui.qt.faults import FaultReporter
from w2vgui.qt.theme import MODES, theme
from w2vgui.qt.window import MainWindow
from w2vgui.workspace.jobs import let_the_window_draw
from w2vgui.workspace.workspace import Workspace

_INTERVAL_MS = 100
_LATE_SECONDS = 0.11
_TICKS_BETWEEN_FULL = 30
_YOUNG_OBJECTS = 700

# How long the window's thread waits for the GIL, each time that Qt calls into Python, while a job runs.
_SWITCH_SECONDS = 0.0002


class GarbageCollector(QObject):
    """Runs Python's cycle collector on the window's thread: a Qt object destroyed on a worker can crash."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticks = self._modules = 0
        self._last, self._put_off = time.perf_counter(), False
        gc.disable()
        gc.freeze()
        timer = QTimer(self, interval=_INTERVAL_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        is_late = time.perf_counter() - self._last > _LATE_SECONDS
        self._last, self._put_off = time.perf_counter(), is_late and not self._put_off
        if self._put_off:  # the window has just been held up, and this would add to that
            return
        self._ticks += 1
        if len(sys.modules) != self._modules:
            # What an import makes lives for ever, and looking through it all would stall the window.
            self._modules = len(sys.modules)
            gc.collect()
            gc.freeze()
        elif self._ticks % _TICKS_BETWEEN_FULL == 0:
            gc.collect()
        elif gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(0)


def open_window() -> MainWindow:
    """Makes the application too, if there is none."""
    application = QApplication.instance() or DockApplication()
    QApplication.setOrganizationName("w2vgui")
    QApplication.setApplicationName("w2vgui")
    QApplication.setApplicationVersion(__version__)
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "w2vgui.svg")))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    mode = str(QSettings().value("theme"))
    theme.apply(mode if mode in MODES else "system")
    sys.setswitchinterval(_SWITCH_SECONDS)
    GarbageCollector(application)
    window = MainWindow(Workspace())
    if isinstance(application, DockApplication):
        application.files_dropped.connect(window.workspace.opening.open)
    window.show()
    window.workspace.jobs.start("loading", None, _load_ahead, lambda _: window.tabs.map.view)
    return window


def _load_ahead(_: Progress) -> None:
    """These, and the map's view, would otherwise be made in the midst of showing the first model."""
    let_the_window_draw()
    import_module("numpy.ma")  # which NumPy loads at its first set operation
    language_names()


def run(paths: Sequence[str] = (), *, train: bool = False) -> None:
    """Returns when the window is closed. Ctrl-C closes it too, and leaves a long run's checkpoint."""
    window = open_window()
    workspace = window.workspace
    window.closed.connect(lambda: QApplication.exit(0))
    then = workspace.training.start if train else None
    # A failure is left for the job that needs the kernel to meet and report.
    workspace.jobs.start("compiling", None, _compile_ahead, lambda _: None, lambda _: None)
    signal.signal(signal.SIGINT, lambda *_: QApplication.exit(1))
    signal.signal(signal.SIGTERM, lambda *_: QApplication.exit(1))
    with FaultReporter(window).catching():
        # Within the loop, so that a fault in opening the file leaves the window standing.
        QTimer.singleShot(0, window, lambda: workspace.opening.open(paths, then))
        was_interrupted = QApplication.exec()
    window.shut_down()
    # While Python is still whole: left to its exit, widgets go in no particular order.
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if was_interrupted:
        raise KeyboardInterrupt


def _compile_ahead(progress: Progress) -> None:
    let_the_window_draw()
    from w2vgui.api.compiling import compile_ahead

    compile_ahead(progress)
