"""Asks for the encoding of a file with a stray byte, and shows how each choice reads."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from w2vgui.core.spelling import UnclearEncoding, decode
from w2vgui.qt.panels.reading.editors import choice
from w2vgui.qt.widgets.controls import STRETCH, column
from w2vgui.qt.widgets.dialogs import ok_and_cancel
from w2vgui.qt.widgets.labels import Label

ENCODINGS = {
    "": "detect",
    **{"utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Western (1252)"},
    **{"mac_roman": "Western (Mac)", "cp850": "Western (DOS)", "cp1250": "Central European"},
    **{"cp1257": "Baltic", "cp1251": "Cyrillic (1251)", "koi8_r": "Cyrillic (KOI8-R)", "cp1253": "Greek"},
    **{"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp874": "Thai", "cp1258": "Vietnamese"},
    **{"gb18030": "Chinese (GB)", "big5": "Chinese (Big5)", "cp932": "Japanese (Shift JIS)"},
    **{"euc_jp": "Japanese (EUC)", "cp949": "Korean"},
}
_SHOWN = 160  # characters


class EncodingDialog(QDialog):
    def __init__(self, error: UnclearEncoding, chosen: Callable[[str], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the encoding")
        self._sample = error.sample
        self.encoding = choice({key: name for key, name in ENCODINGS.items() if key}, "utf-8")
        self.encoding.setAccessibleName("Encoding")
        self.preview = Label("", "strong", wrap=True)
        self.encoding.currentIndexChanged.connect(self._show_sample)
        self._show_sample()
        buttons, self.ok = ok_and_cancel(self, "Read")
        self.accepted.connect(lambda: chosen(self.encoding.currentData()))
        question = Label(f"{error.cause} Choose the encoding in which these words look right.", wrap=True)
        self.setLayout(column(question, self.encoding, self.preview, STRETCH, buttons, margin=16, spacing=10))
        self.resize(560, 260)

    def _show_sample(self) -> None:
        self.preview.setText(decode(self._sample, self.encoding.currentData())[:_SHOWN])
