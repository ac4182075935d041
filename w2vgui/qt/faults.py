"""An error that nothing caught must not end the program, pass unseen, or open a box on every tick."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2vgui.core.faults import place_of, trace_of, versions
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.dialogs import Dialog
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.window import MainWindow
from w2vgui.workspace.jobs import EXPECTED, message_of

# An error that comes back sooner than this comes from a timer, and not from the user trying again.
_RETRY_SECONDS = 1.0


class FaultDialog(Dialog):
    """Given `save`, it offers to save the project."""

    def __init__(self, parent: QWidget, save: Callable[[], object] | None) -> None:
        super().__init__(parent, "Unexpected error", 720, 440)
        # Or another dialog that is open would keep it from being used.
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.details = QPlainTextEdit(versions(), readOnly=True)
        self.details.setAccessibleName("Details of the error")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = button("Copy details", self._copy)
        self.save = button("Save project", lambda: (self.close(), save and save()), "primary")
        heading = Label("w2vgui met an error of its own", "heading")
        advice = Label(
            "The last step may not have finished, but your work is still open. "
            + ("Save it, and restart w2vgui if anything looks wrong. " if save else "")
            + "If you report the error, include these details. Nothing is sent from here.",
            wrap=True,
        )
        close = button("Close", self.close)
        buttons = row(self.copy, STRETCH, self.save, close)
        self.setLayout(column(heading, advice, self.details, buttons, margin=16, spacing=10))
        self.save.setVisible(save is not None)
        close.setFocus()

    def add(self, trace: str) -> None:
        self.details.appendPlainText("\n" + trace.rstrip())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        self.copy.setText("Copied")


class FaultReporter(QObject):
    """Each fault is shown once, in one dialog for all. A repeat gets a line in the status bar."""

    # Queued, since an error may come from any thread, or in the midst of painting.
    _refused, _failed, _failed_again = Signal(str), Signal(str), Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._last_seen: dict[object, float] = {}
        self.dialog: FaultDialog | None = None
        self._refused.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self._failed.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._failed_again.connect(self._mention, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def catching(self) -> Iterator[None]:
        hooks = sys.excepthook, threading.excepthook
        sys.excepthook = lambda kind, error, trace: self._report(error)
        threading.excepthook = lambda caught: self._report(caught.exc_value or caught.exc_type())
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = hooks

    def _report(self, error: BaseException) -> None:
        """On any thread."""
        place, now = place_of(error), time.monotonic()
        gap = now - self._last_seen.get(place, -math.inf)
        self._last_seen[place] = now
        if gap < _RETRY_SECONDS:
            return
        if isinstance(error, EXPECTED):
            self._refused.emit(message_of(error))
        elif gap == math.inf:
            self._failed.emit(trace := trace_of(error))
            print(trace, file=sys.stderr)
        else:
            self._failed_again.emit()

    def _tell(self, message: str) -> None:
        self._window.workspace.tell(message)

    def _mention(self) -> None:
        self._window.workspace.announced.emit("That step failed, with an error that was shown before.")

    def _show(self, trace: str) -> None:
        if self.dialog is None:
            save = self._window.commands.save if self._window.workspace.saving.unsaved else None
            self.dialog = FaultDialog(self._window, save)
            self.dialog.finished.connect(self._forget_dialog)
            self.dialog.show()
        self.dialog.add(trace)

    def _forget_dialog(self) -> None:
        self.dialog = None
