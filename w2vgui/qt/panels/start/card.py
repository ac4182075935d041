"""A large button with a title and a few lines under it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from w2vgui.qt.widgets.controls import STRETCH, column
from w2vgui.qt.widgets.labels import Label


class Card(QPushButton):
    def __init__(self, title: str, description: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._description = Label(role="muted", wrap=True)
        self._box = column(Label(title, "strong"), self._description, STRETCH, margin=12, spacing=3)
        self.setLayout(self._box)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.describe(description)
        self.clicked.connect(lambda: clicked())

    def describe(self, description: str) -> None:
        self._description.setText(description)
        self.setAccessibleDescription(description)

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()
