"""Buttons, actions and layouts in one line each."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from w2vgui.qt.widgets.labels import tooltip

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
