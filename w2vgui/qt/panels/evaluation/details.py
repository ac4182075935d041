"""One benchmark's sections, and the mistakes in each."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSplitter

from w2vgui.analysis.evaluation import Score
from w2vgui.core.spelling import fold
from w2vgui.qt.widgets.controls import column, holder, row
from w2vgui.qt.widgets.labels import ElidedLabel
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.vectors.query import quoted

SCORE = Column("Score", ".3f", tip="Accuracy for analogies; Spearman correlation for similarity.")
ANSWERED = Column("Answered", ".0%", tip="A question with a word that the model lacks is not answered.")
_WRONG_ANSWERS = [Column(title) for title in ("This", "is to", "as", "is to", "Model said")]
_MISPLACED_PAIRS = [
    *(Column("Word"), Column("Word"), Column("Rating", "g"), Column("Cosine", ".2f")),
    Column("Due", ".0f", tip="The pair's rank by rating; 1 is the most similar."),
    Column("Got", ".0f", tip="The pair's rank by cosine."),
]


class Details(QSplitter):
    query_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False)
        self._score: Score | None = None
        self._section: str | None = None
        self.sections = Table("Sections", [Column("Section"), SCORE, ANSWERED])
        self.sections.row_clicked.connect(self._choose_section)
        self.mistakes = Table("Mistakes", _WRONG_ANSWERS)
        self.mistakes.row_clicked.connect(self._ask)
        self.title = ElidedLabel(role="strong")
        self.filter = QLineEdit(placeholderText="Find a word", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find a word among the mistakes")
        self.filter.setMaximumWidth(140)
        self.filter.textChanged.connect(self._show_mistakes)
        sections_title = ElidedLabel("By section", "strong")
        sections_title.setMinimumHeight(self.filter.sizeHint().height())
        top = row(self.title, self.filter)
        top.setStretch(0, 1)
        for layout, margins in (
            (column(sections_title, self.sections), (0, 0, 6, 0)),
            (column(top, self.mistakes), (6, 0, 0, 0)),
        ):
            layout.setContentsMargins(*margins)
            self.addWidget(holder(layout))
        self.setSizes([2000, 3000])

    def show_score(self, score: Score | None) -> None:
        if score is self._score:
            return
        if not (score and self._score and score.benchmark is self._score.benchmark):
            self._section = None
        self._score = score
        rows = [(s.name, s.score, s.answered / s.total) for s in score.sections] if score else []
        whole = [("All sections", score.score, score.share_answered)] if score else []
        self.sections.set_rows(whole + rows if len(rows) > 1 else whole)
        self._show_mistakes()

    def _choose_section(self, place: int) -> None:
        self._section = self.sections.rows[place][0] if place else None
        self._show_mistakes()

    def _show_mistakes(self) -> None:
        score, wanted = self._score, fold(self.filter.text().strip())
        rows = [
            mistake[1:]
            for mistake in (score.mistakes if score else ())
            if self._section in (None, mistake.section)
            and (not wanted or wanted in " ".join(map(str, mistake[1:])).casefold())
        ]
        are_pairs = bool(score and score.benchmark.pairs)
        self.mistakes.set_rows(rows, _MISPLACED_PAIRS if are_pairs else _WRONG_ANSWERS)
        what = "Misplaced pairs, worst first" if are_pairs else "Mistakes"
        self.title.setText(f"{what}: {len(rows):,}" + (f" in {self._section}" if self._section else ""))

    def _ask(self, place: int) -> None:
        cells = self.mistakes.rows[place]
        if self._score and self._score.benchmark.pairs:
            self.query_chosen.emit(", ".join(map(quoted, cells[:2])))
        else:
            self.query_chosen.emit("{} : {} :: {} : ?".format(*map(quoted, cells[:3])))
