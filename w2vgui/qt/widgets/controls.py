"""Buttons, actions, layouts, folds, check lists and empty states, in one line each."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from w2vgui.core.resources import RESOURCES
from w2vgui.qt.widgets.labels import Label, tooltip

Box = TypeVar("Box", bound=QBoxLayout)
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


def picker(name: str, letters: int = 0) -> QComboBox:
    """A drop-down list that needs room for so many letters, however long its entries are."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(letters)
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


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """The items from left to right. STRETCH takes the spare room."""
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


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


def _filled(box: Box, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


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


class CheckList(QListWidget):
    toggled = Signal(str, bool)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.ensurePolished()  # or the rows are measured without the style's padding
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._changed)

    def fill(self, rows: Iterable[tuple[str, str, bool]]) -> None:
        """A value, its text and whether it is ticked. The list keeps its place."""
        place = self.verticalScrollBar().value()
        self.clear()
        for value, text, is_ticked in rows:
            item = QListWidgetItem(text)
            item.setData(Qt.ItemDataRole.UserRole, value)
            item.setToolTip(tooltip(text) if len(text) > 30 else "")
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            self.addItem(item)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    def ticked(self) -> tuple[str, ...]:
        items = map(self.item, range(self.count()))
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if _is_ticked(item))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click anywhere on a row ticks it, and not only one on its small box."""
        item = self.itemAt(event.position().toPoint())
        before = item.checkState() if item else None
        super().mouseReleaseEvent(event)
        if (
            item
            and item is self.currentItem()
            and item.checkState() == before
            and event.button() == Qt.MouseButton.LeftButton
        ):
            item.setCheckState(Qt.CheckState.Unchecked if _is_ticked(item) else Qt.CheckState.Checked)

    def _changed(self, item: QListWidgetItem) -> None:
        self.toggled.emit(item.data(Qt.ItemDataRole.UserRole), _is_ticked(item))


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked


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
