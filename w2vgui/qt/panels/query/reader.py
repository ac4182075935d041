"""Passages and whole documents as formatted text. All that comes from the corpus is escaped."""

import html
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSpinBox, QTextBrowser, QWidget

from w2vgui.analysis.evidence import Passage
from w2vgui.analysis.evidence.concordance import MarkedPassage, Pages, Span
from w2vgui.analysis.evidence.uses import word_id
from w2vgui.core.arrays import Ints
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, button, column, holder, row
from w2vgui.qt.widgets.dialogs import Dialog
from w2vgui.qt.widgets.labels import ElidedLabel, Label

_FIELD_LENGTH, _FIELDS = 60, 12


class TextView(QTextBrowser):
    """Its links are numbers, which the owner gives a meaning. Left and Right go from link to link."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(7)
        self._write: Callable[[], str] = str
        self.anchorClicked.connect(lambda link: self.chosen.emit(int(link.fragment())))
        theme.changed.connect(self._restyle)

    def show_page(self, write: Callable[[], str]) -> None:
        """`write` gives the HTML, and is called again when the theme changes."""
        self._write = write
        self.setHtml(write())
        self.verticalScrollBar().setValue(0)

    def focusNextPrevChild(self, is_next: bool) -> bool:
        """Tab leaves at once. Qt's would stop at every link."""
        return QWidget.focusNextPrevChild(self, is_next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_arrow = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if is_arrow and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            super().focusNextPrevChild(event.key() == Qt.Key.Key_Right)
            self.setFocus()  # which Qt passes on after the last link
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        """On its first showing, Qt scrolls to the cursor in a view that has no size yet."""
        place = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(place)

    def _restyle(self) -> None:
        place = self.verticalScrollBar().value()
        self.setHtml(self._write())
        self.verticalScrollBar().setValue(place)


def coloured(text: str, colour: str) -> str:
    return f"<span style='color: {colour}'>{html.escape(text)}</span>"


def muted(text: str) -> str:
    return coloured(text, theme.colours.muted)


def paragraph(inner: str, *, like: str = "", gap: int = 8, style: str = "") -> str:
    """It runs in the direction of the text `like`."""
    direction = "rtl" if is_right_to_left(like) else "ltr"
    return f"<p dir='{direction}' style='margin: 0 0 {gap}px 0; {style}'>{inner}</p>"


def marked(text: str, words: Iterable[Span], contexts: Iterable[Span] = ()) -> str:
    colours = theme.colours
    marks = [(span, f"background: {colours.highlight}; font-weight: 600") for span in words]
    marks += [(span, f"background: {colours.accent_soft}") for span in contexts]
    parts, done = [], 0
    for (start, end), style in sorted(marks):
        start = max(start, done)
        parts += [
            html.escape(text[done:start]),
            f"<span style='{style}'>{html.escape(text[start:end])}</span>",
        ]
        done = max(end, done)
    return "".join(parts) + html.escape(text[done:])


def passage_link(number: int, line: Passage) -> str:
    """A concordance line above its source."""
    text = marked(line.text, [line.span], [line.context_span] if line.context_span else [])
    source = f"<small>{muted(line.source)}</small>"
    link = f"<a href='#{number}' style='color: {theme.colours.text}; text-decoration: none'>"
    return paragraph(f"{link}{text}<br>{source}</a>", like=line.text)


def is_right_to_left(text: str) -> bool:
    directions = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(directions, "L") != "L"


class Reader(Dialog):
    def __init__(
        self,
        corpus: Corpus,
        document: int,
        passage: int,
        words: Sequence[str],
        parent: QWidget,
        positions: Ints | None = None,
    ) -> None:
        """It marks every use of `words`, and the words at `positions`."""
        super().__init__(parent, corpus.citation(document), 720, 560)
        name = corpus.citation(document)
        self._pages = Pages(corpus, document)
        self._ids = [word_id(corpus, word) for word in words]
        self._passage, self._positions = passage, positions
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
        passages, chosen = self._pages.read(page - 1, self._ids, self._positions), self._passage
        self.text.show_page(lambda: "".join(_html(each, each.number == chosen) for each in passages))


def _html(passage: MarkedPassage, is_chosen: bool) -> str:
    text = passage.text
    if not is_chosen:
        return paragraph(marked(text, passage.marks), like=text, gap=10)
    # The anchor stands at the word, since a passage may be longer than the view.
    at = min(passage.marks, default=(0, 0))[0]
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
