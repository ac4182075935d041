"""Files that macOS hands to the application, as when they are dropped on its icon in the Dock."""

import sys

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class DockApplication(QApplication):
    """A subclass, since a filter on the application would send every widget's events through Python."""

    files_dropped = Signal(list)

    def __init__(self) -> None:
        # macOS hands over the command's own arguments too, and Qt ignores those that it was given.
        super().__init__([word for word in sys.orig_argv if not word.startswith("-")])
        self._paths: list[str] = []

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.url().isLocalFile():
            self._paths.append(event.file())
            QTimer.singleShot(0, self, self._hand_over)  # each file of one drop has its own event
        return True

    def _hand_over(self) -> None:
        paths, self._paths = self._paths, []
        if paths:
            self.files_dropped.emit(paths)
