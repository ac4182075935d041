"""The answers to a query as bars, with their counts and, once it is checked, their stability."""

from collections.abc import Mapping
from math import isnan

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.experiments.stability import Steadiness
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.qt.widgets.table_model import Index
from w2vgui.vectors.answer import Answer

SHAKY_MARK = "⚠"
_WORD = Column("Word", word=True)
_COUNT = Column("Count", ",", tip="How often the word occurs in the corpus.")
_COSINE = Column("Cosine", ".3f", bar=True, tip="1 is the same direction, 0 is unrelated.")
_PRODUCT = Column("Score", ".3f", bar=True, bar_end=None, tip="3CosMul's score, which can pass 1.")
_STAYS = Column("Stays", ".0%", tip="The share of retrained models that keep the word in their top ten.")
_RANGE = Column(
    "Range",
    "s",
    tip="The middle 90% of the word's scores in the retrained models.",
    show=lambda ends: "–".join(f"{end:.2f}".replace("0.", ".").replace("-", "−") for end in ends),
    exported=("Low", "High"),
)
_FEWEST_LINES = 6


class Hits(Table):
    def __init__(self) -> None:
        super().__init__("Neighbours", [_WORD, _COUNT, _COSINE])
        self._marks = _ShakyMarks(self)
        self.setItemDelegate(self._marks)
        # Ten answers and their evidence must share a laptop's screen.
        rows, height = self.verticalHeader(), self.fontMetrics().height() + 2
        rows.setMinimumSectionSize(height)
        rows.setDefaultSectionSize(height)
        self.setMinimumHeight(height * _FEWEST_LINES)

    @property
    def shaky(self) -> set[str]:
        return self._marks.shaky

    def sizeHint(self) -> QSize:
        """The table gives way to the notes under it, before the page has to scroll."""
        return self.minimumSize()

    def show_answer(self, answer: Answer, vocabulary: Vocabulary, checked: Mapping[str, Steadiness]) -> None:
        words = [word for word, _ in answer.hits]
        table: dict[Column, list] = {_WORD: words}
        if vocabulary.has_counts:
            table[_COUNT] = [vocabulary.count(word) for word in words]
        table[_PRODUCT if answer.method == "mul" else _COSINE] = [score for _, score in answer.hits]
        if checked:
            table[_STAYS] = [checked[word].share if word in checked else None for word in words]
            table[_RANGE] = [_range(checked[word]) if word in checked else None for word in words]
        self._marks.shaky = {word for word in words if word in checked and checked[word].shaky}
        self.set_rows(list(zip(*table.values(), strict=True)), list(table))


def _range(row: Steadiness) -> tuple[float, float] | None:
    return None if isnan(row.low) else (row.low, row.high)


class _ShakyMarks(QStyledItemDelegate):
    """A sign as well as a colour, for readers who can't tell the colour."""

    def __init__(self, parent: Table) -> None:
        super().__init__(parent)
        self.shaky: set[str] = set()

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self.shaky and index.sibling(index.row(), 0).data() in self.shaky:
            option.palette.setColor(QPalette.ColorRole.Text, QColor(theme.colours.warning))
            if index.column() == 0:
                option.text = f"{SHAKY_MARK} {option.text}"
