"""Passages as they were written, each above the words that were found in it."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QTextBrowser, QWidget

from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.labels import Label

_PASSAGES_SHOWN = 20
_WORDS_SHOWN = 60


class TextPage(QWidget):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus = corpus
        self.view = QTextBrowser()
        self.view.setAccessibleName("The text, split into words")
        self.view.document().setDocumentMargin(10)
        self.place = QSlider(Qt.Orientation.Horizontal)
        self.place.setAccessibleName("Place in the corpus")
        self.place.setPageStep(_PASSAGES_SHOWN)
        self.place.valueChanged.connect(self._draw)
        self._caption = Label(role="muted")
        self.setLayout(column(self.view, row(self.place, self._caption, spacing=12)))
        theme.changed.connect(self._draw)

    def show_corpus(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.place.setMaximum(corpus.tokens.passage_count - 1)
        self._caption.setMinimumWidth(self.fontMetrics().horizontalAdvance(self._said(self.place.maximum())))
        self._draw()

    def _said(self, passage: int) -> str:
        return f"From passage {passage + 1:,} of {self._corpus.tokens.passage_count:,}"

    def _draw(self) -> None:
        corpus, first, parts, cited = self._corpus, self.place.value(), [], None
        for passage in range(first, min(first + _PASSAGES_SHOWN, corpus.tokens.passage_count)):
            if (document := corpus.document_of(passage)) != cited:
                parts.append(
                    f"<p style='margin: 0 0 3px'><b>{html.escape(corpus.document_name(document))}</b></p>"
                )
                cited = document
            parts.append(self._passage(passage))
        self.view.setHtml("".join(parts))
        self._caption.setText(self._said(first))

    def _passage(self, passage: int) -> str:
        colours, words = theme.colours, self._corpus.passage_words(passage)
        text, more = self._corpus.passage_text(passage), ""
        if len(words) > _WORDS_SHOWN:
            text, more = text[: self._corpus.word_spans(passage, _WORDS_SHOWN)[-1][1]], " …"
        chip = f"<span style='background: {colours.accent_soft}; white-space: pre'>\u202f"
        chips = " ".join(f"{chip}{html.escape(word)}\u202f</span>" for word in words[:_WORDS_SHOWN])
        return (
            f"<p style='margin: 0 0 3px; color: {colours.muted}'>{html.escape(text)}{more}</p>"
            f"<p style='margin: 0 0 12px; line-height: 120%'>{chips}{more}</p>"
        )
