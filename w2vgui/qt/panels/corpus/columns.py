"""Asks which columns of a table hold the text, when that isn't plain."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from w2vgui.qt.widgets.controls import column
from w2vgui.qt.widgets.dialogs import ok_and_cancel
from w2vgui.qt.widgets.labels import Label


class ColumnDialog(QDialog):
    def __init__(
        self, columns: Sequence[str], chosen: Callable[[tuple[str, ...]], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the text")
        self.list = QListWidget()
        self.list.setAccessibleName("Columns")
        self._items = [QListWidgetItem(name, self.list) for name in columns]
        for item in self._items:
            item.setCheckState(Qt.CheckState.Unchecked)
        buttons, self.ok = ok_and_cancel(self, "Read")
        self.ok.setEnabled(False)
        self.list.itemChanged.connect(lambda: self.ok.setEnabled(bool(self._ticked())))
        self.accepted.connect(lambda: chosen(self._ticked()))
        question = Label("Which columns hold the text? The others stay with each row, for citing.", wrap=True)
        self.setLayout(column(question, self.list, buttons, margin=16, spacing=10))

    def _ticked(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self._items if item.checkState() == Qt.CheckState.Checked)
