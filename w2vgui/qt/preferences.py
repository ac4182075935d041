"""What the window remembers from one start to the next: its layout and the recent files."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtWidgets import QSplitter

from w2vgui.core.wording import listed

if TYPE_CHECKING:
    from w2vgui.qt.window import MainWindow

_SIZE = QSize(1400, 880)
_SHARES = {"panes": [264, 680, 336], "curves": [445, 195], "query": [560, 440]}

_KEPT = 8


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


class RecentFiles(QObject):
    """An entry is the list of paths that were opened together."""

    changed = Signal()

    @property
    def entries(self) -> list[list[str]]:
        try:
            return [list(map(str, entry)) for entry in json.loads(str(QSettings().value("recent"))) if entry]
        except (ValueError, TypeError):
            return []

    def add(self, paths: list[str]) -> None:
        if entry := [str(Path(path).absolute()) for path in paths if Path(path).exists()]:
            self._store([entry, *(other for other in self.entries if other != entry)][:_KEPT])

    def clear(self) -> None:
        self._store([])

    def _store(self, entries: list[list[str]]) -> None:
        QSettings().setValue("recent", json.dumps(entries))
        self.changed.emit()


def title_of(entry: list[str]) -> str:
    return listed([Path(path).name for path in entry], most=1)
