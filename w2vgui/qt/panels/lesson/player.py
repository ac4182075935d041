"""A button that repeats a step until it is pressed again, the steps end, or its page is left."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton


class Player(QPushButton):
    def __init__(
        self, verb: str, step: Callable[[], bool], milliseconds: int, before: Callable[[], None] | None = None
    ) -> None:
        """`step` says whether there are more."""
        super().__init__(verb)
        self.setProperty("role", "primary")
        self._verb, self._step, self._before = verb, step, before
        self._timer = QTimer(self, interval=milliseconds)
        self._timer.timeout.connect(self._tick)
        self.clicked.connect(self._toggle)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def stop(self) -> None:
        self._timer.stop()
        self.setText(self._verb)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _toggle(self) -> None:
        if self.is_playing:
            self.stop()
            return
        if self._before:
            self._before()
        self.setText("Pause")
        self._timer.start()

    def _tick(self) -> None:
        if not self._step():
            self.stop()
