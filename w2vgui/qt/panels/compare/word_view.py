"""One word on every side: neighbours side by side for two, and a bar and a column for each of several."""

from itertools import zip_longest

import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from w2vgui.core.errors import W2VError
from w2vgui.experiments.sides import Sides, Use
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import column, holder, row
from w2vgui.qt.widgets.inputs import line_edit
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.qt.widgets.plot import Plot
from w2vgui.qt.widgets.table import Column, Table

_NEIGHBOURS = 15
_FACTS = ("Documents", "Words", "Count", "Per million")


class WordView(QWidget):
    word_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._sides: Sides | None = None
        self._neighbours: set[str] = set()
        self._min_count = 0
        self.word = line_edit("Word to compare", "A word to follow")
        self.word.editingFinished.connect(self._refresh)
        self.problem = Label(role="warning", wrap=True)
        self.columns = [_SideColumn(), _SideColumn()]
        for each in self.columns:
            each.table.word_clicked.connect(self.word_clicked)
        self._pair = holder(row(*self.columns))
        self.plot = Plot("Frequency in each part", y_label="per million words")
        self.plot.setMouseEnabled(False, False)
        self.table = Table("Word through the parts", [])
        self.table.setSortingEnabled(False)
        self.table.word_clicked.connect(self._choose)
        self._periods = holder(column(self.plot, self.table, shares=[1, 2]))
        self.setLayout(column(self.word, self.problem, self._pair, self._periods, shares=[0, 0, 1, 1]))
        theme.changed.connect(self._refresh)

    def show_sides(self, sides: Sides | None) -> None:
        self._sides = sides
        is_pair = sides is None or len(sides.sides) == 2
        self._pair.setVisible(is_pair)
        self._periods.setVisible(not is_pair)
        self._refresh()

    def show_word(self, word: str) -> None:
        self.word.setText(word)
        self._refresh()

    def set_min_count(self, min_count: int) -> None:
        if min_count != self._min_count:
            self._min_count = min_count
            self._refresh()

    def _refresh(self) -> None:
        word, uses, problem = self.word.text().strip(), [], ""
        if self._sides:
            try:
                uses = self._sides.follow(word, _NEIGHBOURS, self._min_count) if word else []
            except W2VError as error:
                problem = str(error)
            uses = uses or [
                Use(side.name, side.documents, side.words, None, None, []) for side in self._sides.sides
            ]
        self.problem.say(problem)
        if len(uses) == 2:
            for shown, use, other in zip(self.columns, uses, reversed(uses), strict=True):
                shown.show_use(use, other, self._min_count)
        else:
            self._show_periods(uses)

    def _choose(self, cell: str) -> None:
        if cell in self._neighbours:
            self.word_clicked.emit(cell)

    def _show_periods(self, uses: list[Use]) -> None:
        facts = [[title, *(use[at] for use in uses)] for at, title in enumerate(_FACTS, 1)]
        lists = [[word for word, _ in use.neighbours] for use in uses]
        ranks = [[f"Neighbour {rank}", *words] for rank, words in enumerate(zip_longest(*lists), 1)]
        self._neighbours = set().union(*lists)
        sides = [Column(use.side, word=True, show=_fact) for use in uses]
        self.table.set_rows(facts + ranks, [Column(""), *sides])
        rates = [use.per_million or 0.0 for use in uses]
        self.plot.clear()
        if uses:
            bars = pg.BarGraphItem(
                x=range(len(uses)), height=rates, width=0.6, brush=theme.colours.accent, pen=None
            )
            self.plot.addItem(bars)
            self.plot.setRange(xRange=(-0.5, len(uses) - 0.5), yRange=(0, 1.05 * max(rates) or 1), padding=0)
        step = 1 + len(uses) // 10
        self.plot.getAxis("bottom").setTicks([[(at, use.side) for at, use in enumerate(uses)][::step]])


def _fact(value: float) -> str:
    return format(value, ",.1f" if isinstance(value, float) else ",")


class _SideColumn(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.count = ElidedLabel(role="strong"), ElidedLabel(role="muted")
        shared = Column("Both", "s", tip="Also among the neighbours on the other side.")
        self.table = Table("Neighbours", [Column("Neighbour", word=True), Column("Cos", ".2f"), shared])
        self.setLayout(column(self.name, self.count, self.table, spacing=2, shares=[0, 0, 1]))

    def show_use(self, use: Use, other: Use, min_count: int) -> None:
        self.name.setText(use.side)
        facts = [] if use.occurrences is None else [f"{use.occurrences:,}×"]
        if use.occurrences and not use.neighbours:
            facts.append("too rare for a vector" if min_count <= 1 else "no neighbours at this minimum count")
        elif use.per_million:
            facts.append(f"{use.per_million:,.0f} per million")
        self.count.setText(", ".join(facts))
        theirs = dict(other.neighbours)
        self.table.set_rows(
            [(word, cosine, "●" if word in theirs else "") for word, cosine in use.neighbours]
        )
