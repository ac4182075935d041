"""Text that is shown as it is. Left to itself, Qt reads a word such as `<s>` as markup."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from w2vgui.core.wording import without_flags


class Label(QLabel):
    """`role` is title, heading, strong, muted, good, warning or error."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("role", role)

    def say(self, text: str) -> None:
        """Shows a message, or takes no room if there is none."""
        self.setText(without_flags(text))
        self.setVisible(bool(text))

    def say_within(self, text: str, width: int) -> None:
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width))


class ElidedLabel(Label):
    """One line that is cut short, where a Label would widen its panel."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def set_role(widget: QWidget, role: str) -> None:
    """Picks one of the variants in resources/style.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    """`text` for setToolTip, which has no plain mode."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """`text` for a button, tab or menu, where `&` would mark a shortcut."""
    return text.replace("&", "&&")
