"""A section that opens and closes under its title."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from w2vgui.core.resources import RESOURCES
from w2vgui.qt.widgets.controls import column


class Fold(QWidget):
    def __init__(self, title: str, content: QWidget, *, is_open: bool = False) -> None:
        super().__init__()
        self.content = content
        self.header = QPushButton(title)
        self.header.setProperty("role", "fold")
        self.header.setCheckable(True)
        self.header.setAutoDefault(False)
        self.header.toggled.connect(self.set_open)
        self.setLayout(column(self.header, content, spacing=2))
        self.set_open(is_open)

    def set_open(self, is_open: bool) -> None:
        self.header.setChecked(is_open)
        self.header.setIcon(QIcon(str(RESOURCES / "icons" / ("down.svg" if is_open else "right.svg"))))
        self.content.setVisible(is_open)
