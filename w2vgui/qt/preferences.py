"""What the window remembers from one start to the next: its layout and the recent files."""

import json
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QWidget

from w2vgui.core.wording import listed

_SIZE = QSize(1400, 880)
_SHARES = {"panes": [264, 680, 336], "curves": [445, 195], "query": [360, 240]}

_KEPT = 8


@dataclass(frozen=True)
class Layout:
    window: QWidget
    splitters: dict[str, QSplitter]  # named as in _SHARES
    switches: list[QAction]  # one for each side pane

    def reset(self) -> None:
        for switch in self.switches:
            switch.setChecked(True)
        for name, splitter in self.splitters.items():
            splitter.setSizes(_SHARES[name])

    def restore(self) -> None:
        settings, window = QSettings(), self.window
        self.reset()
        geometry = settings.value("layout/geometry")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            window.resize(_SIZE.boundedTo(window.screen().availableSize() * 0.92))
            if window.size() != _SIZE:  # a laptop has no room to spare
                window.setWindowState(Qt.WindowState.WindowMaximized)
        for name, splitter in self.splitters.items():
            if isinstance(state := settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(state)
        for index, switch in enumerate(self.switches):
            switch.setChecked(bool(settings.value(f"layout/pane{index}", True, bool)))

    def remember(self) -> None:
        settings = QSettings()
        settings.setValue("layout/geometry", self.window.saveGeometry())
        for name, splitter in self.splitters.items():
            if all(splitter.sizes()):  # a hidden pane has no size worth keeping
                settings.setValue(f"layout/{name}", splitter.saveState())
        for index, switch in enumerate(self.switches):
            settings.setValue(f"layout/pane{index}", switch.isChecked())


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
