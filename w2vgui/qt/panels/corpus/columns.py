"""Asks which columns of a table hold the text, when that isn't plain."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QWidget

from w2vgui.qt.widgets.check_list import CheckList
from w2vgui.qt.widgets.controls import column
from w2vgui.qt.widgets.dialogs import ok_and_cancel
from w2vgui.qt.widgets.labels import Label


class ColumnDialog(QDialog):
    def __init__(
        self, columns: Sequence[str], chosen: Callable[[tuple[str, ...]], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the text")
        self.list = CheckList("Columns")
        self.list.fill((name, name, False) for name in columns)
        buttons, self.ok = ok_and_cancel(self, "Read")
        self.ok.setEnabled(False)
        self.list.toggled.connect(lambda: self.ok.setEnabled(bool(self.list.ticked())))
        self.accepted.connect(lambda: chosen(self.list.ticked()))
        question = Label(
            "Which columns hold the text? The others stay with each row, for citing and comparing.",
            wrap=True,
        )
        self.setLayout(column(question, self.list, buttons, margin=16, spacing=10))
        self.resize(560, 280)
