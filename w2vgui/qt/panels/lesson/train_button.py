"""Starts and cancels a chapter's own training, and shows how far it has come."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from w2vgui.qt.widgets.controls import STRETCH, button, row
from w2vgui.workspace.lesson import LessonTraining


class TrainButton(QWidget):
    def __init__(self, verb: str, training: LessonTraining, start: Callable[[], None]) -> None:
        super().__init__()
        self._verb, self._training = verb, training
        self.button = button(verb, lambda: training.cancel() if training.running else start(), "primary")
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress of the training")
        self.setLayout(row(self.button, self._bar, STRETCH))
        training.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        training = self._training
        self.button.setText("Cancel" if training.running else self._verb)
        self._bar.setVisible(training.running)
        self._bar.setMaximum(100 if any(training.runs) else 0)  # busy while it reads and compiles
        self._bar.setValue(round(100 * training.share))
