"""What the user is asked when a file can't be read without an answer."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from w2vgui.core.spelling import UnclearEncoding, decode
from w2vgui.qt.dialogs.reading.options import ENCODINGS, choice
from w2vgui.qt.widgets.controls import STRETCH, column
from w2vgui.qt.widgets.dialogs import Dialog
from w2vgui.qt.widgets.inputs import CheckList
from w2vgui.qt.widgets.labels import Label

_SHOWN = 160  # characters
_WHICH_COLUMNS = "Which columns hold the text? The others stay with each row, for citing and comparing."


class ColumnDialog(Dialog):
    def __init__(
        self, columns: Sequence[str], chosen: Callable[[tuple[str, ...]], object], parent: QWidget
    ) -> None:
        super().__init__(parent, "Choose the text", 560, 280)
        self.list = CheckList("Columns")
        self.list.fill((name, name, False) for name in columns)
        buttons = self.ok_and_cancel("Read")
        self.ok.setEnabled(False)
        self.list.toggled.connect(lambda: self.ok.setEnabled(bool(self.list.ticked())))
        self.accepted.connect(lambda: chosen(self.list.ticked()))
        self.setLayout(column(Label(_WHICH_COLUMNS, wrap=True), self.list, buttons, margin=16, spacing=10))


class EncodingDialog(Dialog):
    def __init__(self, error: UnclearEncoding, chosen: Callable[[str], object], parent: QWidget) -> None:
        super().__init__(parent, "Choose the encoding", 560, 260)
        self._sample = error.sample
        self.encoding = choice({key: name for key, name in ENCODINGS.items() if key}, "utf-8")
        self.encoding.setAccessibleName("Encoding")
        self.preview = Label("", "strong", wrap=True)
        self.encoding.currentIndexChanged.connect(self._show_sample)
        self._show_sample()
        self.accepted.connect(lambda: chosen(self.encoding.currentData()))
        question = Label(f"{error.cause} Choose the encoding in which these words look right.", wrap=True)
        buttons = self.ok_and_cancel("Read")
        self.setLayout(column(question, self.encoding, self.preview, STRETCH, buttons, margin=16, spacing=10))

    def _show_sample(self) -> None:
        self.preview.setText(decode(self._sample, self.encoding.currentData())[:_SHOWN])
