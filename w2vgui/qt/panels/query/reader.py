"""A whole document, opened at one of its passages."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from w2vgui.analysis.evidence.pages import MarkedPassage, Pages
from w2vgui.analysis.evidence.uses import word_id
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.panels.query.text_view import TextView, marked, paragraph
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, button, column, holder, row
from w2vgui.qt.widgets.labels import ElidedLabel, Label

_FIELD_LENGTH, _FIELDS = 60, 12


class Reader(QDialog):
    def __init__(
        self, corpus: Corpus, document: int, passage: int, words: Sequence[str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        name = corpus.document_name(document)
        self.setWindowTitle(name)
        self._pages = Pages(corpus, document)
        self._ids = [word_id(corpus, word) for word in words]
        self._passage = passage
        self.text = TextView("Document")
        self.text.document().setDocumentMargin(16)
        self.page = QSpinBox(minimum=1, maximum=len(self._pages))
        self.page.setAccessibleName("Page")
        self.page.setKeyboardTracking(False)
        self.page.setValue(self._pages.page_of(passage) + 1)
        self.page.valueChanged.connect(self._show_page)
        self._earlier, self._later = button("Earlier", self.page.stepDown), button("Later", self.page.stepUp)
        of_all = Label(f"of {len(self._pages):,}", "muted")
        paging = holder(row(self._earlier, Label("Page", "muted"), self.page, of_all, self._later))
        fields = Label(role="muted", wrap=True)
        foot = row(paging, STRETCH, button("Close", self.close))
        self.setLayout(column(ElidedLabel(name, "heading"), fields, self.text, foot, margin=14, spacing=8))
        paging.setVisible(len(self._pages) > 1)
        fields.say(_fields(corpus, document))
        self.resize(720, 560)
        self._show_page()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.text.setFocus()
        self.text.scrollToAnchor("chosen")
        bar = self.text.verticalScrollBar()
        if bar.value() < bar.maximum():  # show what leads up to the passage as well
            bar.setValue(bar.value() - self.text.height() // 4)

    def _show_page(self) -> None:
        page = self.page.value()
        self._earlier.setEnabled(page > 1)
        self._later.setEnabled(page < len(self._pages))
        passages, chosen = self._pages.read(page - 1, self._ids), self._passage
        self.text.show_page(lambda: "".join(_html(each, each.number == chosen) for each in passages))


def _html(passage: MarkedPassage, is_chosen: bool) -> str:
    text = passage.text
    if not is_chosen:
        return paragraph(marked(text, passage.marks), like=text, gap=10)
    # The anchor stands at the word, since a passage may be longer than the view.
    at = passage.marks[0][0]
    rest = marked(text[at:], [(start - at, end - at) for start, end in passage.marks])
    inner = f"{marked(text[:at], [])}<a name='chosen'></a>{rest}"
    return paragraph(inner, like=text, gap=10, style=f"background: {theme.colours.accent_soft}")


def _fields(corpus: Corpus, document: int) -> str:
    """The short cells of the row that the document came from."""
    title, cells = corpus.document_name(document), corpus.document_row(document).items()
    short = [
        f"{name}: {value}" for name, value in cells if 0 < len(value) <= _FIELD_LENGTH and value != title
    ]
    return "   ·   ".join(short[:_FIELDS])
