"""Controls for reading settings, each with the setting's own label and help."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QWidget

from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.qt.widgets.labels import Label, tooltip

SETTINGS = describe(ReadSettings)


def described(editor: QWidget, name: str) -> Label:
    """Gives `editor` the help of a setting, and returns its caption."""
    setting = SETTINGS[name]
    editor.setAccessibleName(setting.label)
    editor.setToolTip(tooltip(f"{setting.help}\n{setting.flag}"))
    return Label(setting.label)


def switch(name: str, settings: ReadSettings) -> QCheckBox:
    box = QCheckBox(SETTINGS[name].label)
    box.setChecked(getattr(settings, name))
    described(box, name)
    return box


def choice(options: Mapping[str, str], value: str) -> QComboBox:
    """`options` maps each value to what is shown for it."""
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for option, text in {**options, value: options.get(value, value)}.items():
        box.addItem(text, option)
    box.setCurrentIndex(box.findData(value))
    return box


class CheckList(QListWidget):
    toggled = Signal(str, bool)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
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

    def _changed(self, item: QListWidgetItem) -> None:
        self.toggled.emit(item.data(Qt.ItemDataRole.UserRole), _is_ticked(item))


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked
