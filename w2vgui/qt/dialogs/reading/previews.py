"""Pages that show what was read: the passages, the counts, and what was left out."""

import html

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from w2vgui.core.wording import without_flags
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.inputs import slider
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.plot import Plot
from w2vgui.qt.widgets.table import Column, Table, list_words

_PASSAGES_SHOWN = 20
_WORDS_SHOWN = 60
_POINTS = 400
_NAMED_RANKS = (1, 10, 100, 1000, 10_000, 100_000)


class TextPage(QWidget):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus = corpus
        self.view = QTextBrowser()
        self.view.setAccessibleName("The text, split into words")
        self.view.document().setDocumentMargin(10)
        self.place = slider("Place in the corpus")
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


class FrequencyPage(QWidget):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus = corpus
        self.plot = Plot("Word frequencies", "Rank", "Count")
        self.plot.setMouseEnabled(False, False)
        self.table = Table("Commonest words", [])
        self.table.setFixedWidth(240)
        self._caption = Label(role="muted", wrap=True)
        self.setLayout(column(row(self.plot, self.table), self._caption))
        theme.changed.connect(self._draw)

    def show_corpus(self, corpus: Corpus) -> None:
        self._corpus, vocabulary = corpus, corpus.vocabulary
        list_words(self.table, vocabulary)
        self._caption.setText(
            f"{len(vocabulary) - vocabulary.size_at(2):,} words occur only once, and "
            f"{vocabulary.size_at(5):,} at least 5 times. Natural text falls on a nearly straight line."
        )
        self._draw()

    def _draw(self) -> None:
        vocabulary, colours = self._corpus.vocabulary, theme.colours
        ranks = np.unique(np.geomspace(1, len(vocabulary), _POINTS).round().astype(int))
        heights = np.log10(vocabulary.counts)
        self.plot.clear()
        self.plot.plot(np.log10(ranks), heights[ranks - 1], pen=pg.mkPen(colours.accent, width=2))
        named = np.array([rank for rank in _NAMED_RANKS if rank <= len(vocabulary)])
        self.plot.addItem(
            pg.ScatterPlotItem(np.log10(named), heights[named - 1], pen=None, brush=colours.accent)
        )
        for rank in named:
            label = pg.TextItem(vocabulary.words[rank - 1], colours.text, anchor=(0, 1))
            label.setPos(np.log10(rank), heights[rank - 1])
            self.plot.addItem(label)
        for side in ("left", "bottom"):
            self.plot.number_by_powers_of_ten(side)
        self.plot.setRange(xRange=(0, np.log10(len(vocabulary)) + 0.4), yRange=(0, 1.06 * heights[0] + 0.1))


class LeftOutPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes on the reading")
        self.table = Table("Skipped files", [Column("Skipped"), Column("Why")])
        self._none = Label("No file was skipped.", "muted")
        self.setLayout(column(self.notes, self.table, self._none, shares=[1, 2]))

    def show_corpus(self, corpus: Corpus) -> None:
        self.notes.setPlainText(without_flags("\n".join(corpus.notes)) or "The text was read as it stands.")
        self.table.set_rows([(name, without_flags(reason)) for name, reason in corpus.skipped])
        self.table.setVisible(bool(corpus.skipped))
        self._none.setVisible(not corpus.skipped)
