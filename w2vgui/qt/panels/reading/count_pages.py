"""How often words occur, and what was left out."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.panels.corpus.facts import list_words
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.plot import Plot
from w2vgui.qt.widgets.table import Column, Table

_POINTS = 400
_NAMED_RANKS = (1, 10, 100, 1000, 10_000, 100_000)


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
            self.plot.getAxis(side).setTicks([[(power, f"{10**power:,}") for power in range(10)]])
        self.plot.setRange(xRange=(0, np.log10(len(vocabulary)) + 0.4), yRange=(0, 1.06 * heights[0] + 0.1))


class LeftOutPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes on the reading")
        self.table = Table("Skipped files", [Column("Skipped"), Column("Why")])
        self._none = Label("No file was skipped.", "muted")
        layout = column(self.notes, self.table, self._none)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_corpus(self, corpus: Corpus) -> None:
        self.notes.setPlainText("\n".join(corpus.notes) or "The text was read as it stands.")
        self.table.set_rows(corpus.skipped)
        self.table.setVisible(bool(corpus.skipped))
        self._none.setVisible(not corpus.skipped)
