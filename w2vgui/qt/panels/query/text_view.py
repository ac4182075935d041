"""Passages as formatted text. All that comes from the corpus is escaped here, so it stays text."""

import html
import unicodedata
from collections.abc import Callable, Iterable

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from w2vgui.analysis.evidence import Passage
from w2vgui.analysis.evidence.concordance import Span
from w2vgui.qt.theme import theme


class TextView(QTextBrowser):
    """Its links are numbers, which the owner gives a meaning. Tab goes from link to link."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(7)
        self._write: Callable[[], str] = str
        self.anchorClicked.connect(self._follow)
        theme.changed.connect(self._restyle)

    def show_page(self, write: Callable[[], str]) -> None:
        """`write` gives the HTML, and is called again when the theme changes."""
        self._write = write
        self.setHtml(write())
        self.verticalScrollBar().setValue(0)

    def showEvent(self, event: QShowEvent) -> None:
        """On its first showing, Qt scrolls to the cursor in a view that has no size yet."""
        place = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(place)

    def _restyle(self) -> None:
        place = self.verticalScrollBar().value()
        self.setHtml(self._write())
        self.verticalScrollBar().setValue(place)

    def _follow(self, link: QUrl) -> None:
        self.chosen.emit(int(link.fragment()))


def coloured(text: str, colour: str) -> str:
    return f"<span style='color: {colour}'>{html.escape(text)}</span>"


def muted(text: str) -> str:
    return coloured(text, theme.colours.muted)


def link(number: int, inner: str, colour: str) -> str:
    return f"<a href='#{number}' style='color: {colour}; text-decoration: none'>{inner}</a>"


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
    return paragraph(link(number, f"{text}<br>{source}", theme.colours.text), like=line.text)


def is_right_to_left(text: str) -> bool:
    directions = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(directions, "L") != "L"
