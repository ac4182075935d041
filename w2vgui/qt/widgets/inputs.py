"""Fields to type in and lists to choose from. Each has a name, for screen readers."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QSlider

from w2vgui.qt.widgets.labels import tooltip


def line_edit(name: str, placeholder: str = "", text: str = "", tip: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=placeholder)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(tip))
    return made


def search_box(prompt: str, name: str = "") -> QLineEdit:
    made = line_edit(name or prompt, prompt)
    made.setClearButtonEnabled(True)
    return made


def text_box(name: str, text: str = "", placeholder: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(text, placeholderText=placeholder, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


def slider(name: str) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setAccessibleName(name)
    return made


def picker(name: str, letters: int = 0) -> QComboBox:
    """A drop-down list that needs room for so many letters, however long its entries are."""
    made = QComboBox(minimumContentsLength=letters)
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def refill(box: QComboBox, entries: Sequence[str], chosen: str) -> None:
    """Shows `chosen` if it can, or else the first entry. No signal is sent."""
    with QSignalBlocker(box):
        box.clear()
        box.addItems(entries)
        box.setCurrentText(chosen)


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
