"""Buttons, actions, timers and layouts in one line each, with folds and empty states."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from w2vgui.core.resources import RESOURCES
from w2vgui.qt.widgets.labels import Label, tooltip

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None
STRETCH = None


def button(text: str, clicked: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    """`role` is primary or link."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    made.setAutoDefault(False)
    if role == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: clicked())
    return made


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object],
    shortcut: QKeySequence.StandardKey | str = "",
) -> QAction:
    made = QAction(text, parent)
    if isinstance(shortcut, str):
        made.setShortcut(QKeySequence(shortcut))
    else:
        made.setShortcuts(shortcut)
    made.triggered.connect(lambda: triggered())
    return made


def timer(parent: QObject, milliseconds: int, timeout: Callable[[], object], *, once: bool = False) -> QTimer:
    made = QTimer(parent, singleShot=once, interval=milliseconds)
    made.timeout.connect(timeout)
    return made


def row(*items: Item, margin: int = 0, spacing: int = 6, shares: Sequence[int] = ()) -> QHBoxLayout:
    """The items from left to right. Spare room goes to each STRETCH, or to the first items by `shares`."""
    return _filled(QHBoxLayout(), items, margin, spacing, shares)


def column(*items: Item, margin: int = 0, spacing: int = 6, shares: Sequence[int] = ()) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing, shares)


def holder(layout: QLayout) -> QWidget:
    """A layout as one widget, to hide or stack as a whole."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def frame(role: str, layout: QLayout) -> QFrame:
    """`role` is card, notice or drop."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def clear(layout: QLayout) -> None:
    """Deletes the layout's widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def _filled(box: Box, items: Sequence[Item], margin: int, spacing: int, shares: Sequence[int]) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    for index, share in enumerate(shares):
        box.setStretch(index, share)
    return box


class WrappingRow(QWidget):
    """Two widgets side by side, or one over the other if they don't fit. The first takes spare room."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__()
        self._parts = first, second
        self._box = row(first, second, shares=[1])
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least_widths()), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        fits = sum(self._least_widths()) + self._box.spacing() <= self.width()
        direction = QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        if direction != self._box.direction():
            self._box.setDirection(direction)

    def _least_widths(self) -> list[int]:
        return [part.minimumSizeHint().width() for part in self._parts]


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


class EmptyState(QWidget):
    def __init__(self, title: str = "", advice: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title = Label(title, "heading", wrap=True)
        self.advice = Label(advice, "muted", wrap=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offers = row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(STRETCH, self.title, self.advice, offers, STRETCH, margin=16, spacing=8))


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
        self.empty.title.setText(title)
        self.empty.advice.setText(advice)
        self.show_content(False)
