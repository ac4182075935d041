"""The files opened or saved lately."""

import json
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from w2vgui.core.wording import listed

_KEPT = 8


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
