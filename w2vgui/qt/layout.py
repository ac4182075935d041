"""The window's size and the shares of its panes, remembered from one start to the next."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtWidgets import QSplitter

if TYPE_CHECKING:
    from w2vgui.qt.window import MainWindow

_SIZE = QSize(1400, 880)
_SHARES = {"panes": [264, 680, 336], "curves": [445, 195], "query": [560, 440]}


def reset(window: "MainWindow") -> None:
    for switch in window.pane_switches:
        switch.setChecked(True)
    for name, splitter in _splitters(window).items():
        splitter.setSizes(_SHARES[name])


def restore(window: "MainWindow") -> None:
    settings = QSettings()
    reset(window)
    geometry = settings.value("layout/geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        window.resize(_SIZE.boundedTo(window.screen().availableSize() * 0.92))
        if window.size() != _SIZE:  # a laptop has no room to spare
            window.setWindowState(Qt.WindowState.WindowMaximized)
    for name, splitter in _splitters(window).items():
        if isinstance(state := settings.value(f"layout/{name}"), QByteArray):
            splitter.restoreState(state)
    for index, switch in enumerate(window.pane_switches):
        switch.setChecked(bool(settings.value(f"layout/pane{index}", True, bool)))


def remember(window: "MainWindow") -> None:
    settings = QSettings()
    settings.setValue("layout/geometry", window.saveGeometry())
    for name, splitter in _splitters(window).items():
        if all(splitter.sizes()):  # a hidden pane has no size worth keeping
            settings.setValue(f"layout/{name}", splitter.saveState())
    for index, switch in enumerate(window.pane_switches):
        settings.setValue(f"layout/pane{index}", switch.isChecked())


def _splitters(window: "MainWindow") -> dict[str, QSplitter]:
    return {"panes": window.splitter, "curves": window.tabs.splitter, "query": window.query.splitter}
