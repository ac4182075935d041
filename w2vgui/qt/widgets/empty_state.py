"""What a panel shows when it has nothing yet: why, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from w2vgui.qt.widgets.controls import STRETCH, column, row
from w2vgui.qt.widgets.labels import Label


class EmptyState(QWidget):
    def __init__(self, title: str = "", advice: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title = Label(title, "heading", wrap=True)
        self.advice = Label(advice, "muted", wrap=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offers = row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(STRETCH, self.title, self.advice, offers, STRETCH, margin=16, spacing=8))

    def say(self, title: str, advice: str = "") -> None:
        self.title.setText(title)
        self.advice.setText(advice)


class ContentOrEmpty(QStackedWidget):
    """Starts empty."""

    def __init__(self, content: QWidget, empty: EmptyState) -> None:
        super().__init__()
        self.content, self.empty = content, empty
        self.addWidget(empty)
        self.addWidget(content)

    def show_content(self, has_content: bool = True) -> None:
        self.setCurrentWidget(self.content if has_content else self.empty)

    def show_empty(self, title: str, advice: str = "") -> None:
        self.empty.say(title, advice)
        self.show_content(False)
