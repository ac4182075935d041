"""The Evaluate tab: the list of benchmarks, above the sections and mistakes of the chosen one."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QSplitter, QWidget

from w2vgui.analysis.evaluation import Benchmark, Score
from w2vgui.core.spelling import fold
from w2vgui.qt.panels.curves.chart import Chart
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, ContentOrEmpty, EmptyState, button, column, holder, row, timer
from w2vgui.qt.widgets.dialogs import ask_open_paths
from w2vgui.qt.widgets.inputs import search_box
from w2vgui.qt.widgets.labels import ElidedLabel, Label, tooltip
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.vectors.parser import quoted
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.moments import runs_joined
from w2vgui.workspace.workspace import Workspace

SCORE = Column("Score", ".3f", tip="Accuracy for analogies; Spearman correlation for similarity.")
ANSWERED = Column("Answered", ".0%", tip="A question with a word that the model lacks is not answered.")
_WRONG_ANSWERS = [Column(title) for title in ("This", "is to", "as", "is to", "Got")]
_MISPLACED_PAIRS = [
    *(Column("Word"), Column("Word"), Column("Rating", "g"), Column("Cosine", ".2f")),
    Column("Due", ".0f", tip="The pair's rank by rating; 1 is the most similar."),
    Column("Got", ".0f", tip="The pair's rank by cosine."),
]
_REFRESH_MS = 2000
_MOST_ROWS = 5
_CHART_HEIGHT = 140
_FORMATS = (
    "An analogy file has four words a line (man king woman queen), under headings such as “: family”. "
    "A similarity file has two words and a score (cup mug 9.1)."
)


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
        self.filter = search_box("Find a word", "Find a word among the mistakes")
        self.filter.setMaximumWidth(140)
        self.filter.textChanged.connect(self._show_mistakes)
        sections_title = ElidedLabel("By section", "strong")
        sections_title.setMinimumHeight(self.filter.sizeHint().height())
        top = row(self.title, self.filter, shares=[1])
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


class EvaluationPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._evaluation = workspace, workspace.part(Evaluation)
        self._chosen: Benchmark | None = None
        self._known: set[Benchmark] = set()
        self.table = Table("Benchmarks", [Column("Benchmark"), SCORE, ANSWERED, Column("Questions", ",")])
        self.table.selectionModel().selectionChanged.connect(self._choose)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.live = QCheckBox("Plot during training")
        self.live.setToolTip(tooltip("Draws the chosen benchmark's score here, and beside the loss."))
        self.live.clicked.connect(self._follow)
        self.remove = button("Remove", self._remove)
        self.summary = Label(role="muted", wrap=True)
        self.warning = Label(role="warning", wrap=True)
        self.chart = Chart("score")
        self.chart.setFixedHeight(_CHART_HEIGHT)
        self.hint = Label(role="muted", wrap=True)
        self.details = Details()
        self.details.query_chosen.connect(workspace.selection.select)
        self._results = ContentOrEmpty(
            holder(column(self.summary, self.details, shares=[0, 1])), EmptyState()
        )
        controls = row(button("Add files…", self._add, tip=_FORMATS), self.remove, STRETCH, self.live)
        above = controls, self.table, self.chart, self.hint, self.warning
        self.setLayout(column(*above, self._results, margin=10, spacing=8, shares=[0] * len(above) + [1]))

        # Scoring costs time, so it happens only while this panel is seen.
        self._timer = timer(self, _REFRESH_MS, self._refresh)
        self._evaluation.changed.connect(self._show)
        workspace.snapshot_changed.connect(self._refresh_when_still)
        workspace.training.changed.connect(self._refresh_when_still)
        self._evaluation.measured.connect(self._show_curve)
        theme.changed.connect(self._show_curve)
        self._evaluation.add_built_in()
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self._show_curve()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _refresh(self) -> None:
        if self.isVisible():
            self._evaluation.refresh()

    def _refresh_when_still(self) -> None:
        if not self._workspace.training.is_running or not self._evaluation.scores:
            self._refresh()

    def _add(self) -> None:
        if paths := ask_open_paths(self, "Add analogy or similarity files"):
            self._evaluation.add_files(paths)

    def _remove(self) -> None:
        if self._chosen:
            self._evaluation.remove(self._chosen)

    def _follow(self, wanted: bool) -> None:
        self._evaluation.follow(self._chosen if wanted else None)

    def _choose(self) -> None:
        if places := self.table.selected_rows():
            self._chosen = self._evaluation.benchmarks[places[0]]
            self._show_chosen()

    def _show(self) -> None:
        benchmarks, scores = self._evaluation.benchmarks, self._evaluation.scores
        new = [benchmark for benchmark in benchmarks if benchmark not in self._known]
        if new or self._chosen not in benchmarks:
            self._chosen = next(iter(new or benchmarks), None)
        self._known = set(benchmarks)
        rows = []
        for benchmark in benchmarks:
            score = scores.get(benchmark)
            figures = (score.score, score.share_answered) if score else (None, None)
            rows.append((benchmark.name, *figures, len(benchmark)))
        self.table.set_rows(rows)
        self.table.fix_height(min(max(len(rows), 2), _MOST_ROWS))
        if self._chosen:
            self.table.select_row(benchmarks.index(self._chosen))
        self._show_chosen()
        self._refresh_when_still()

    def _show_curve(self) -> None:
        track, snapshot = self._evaluation.track, self._workspace.snapshot
        has_curve = bool(track and len(track.values) > 1)
        self.chart.setVisible(has_curve)
        if track and snapshot and has_curve and self.isVisible():
            epochs = snapshot.settings.epochs
            self.chart.draw([track], {track: 0}, max(epochs, track.epochs[-1]), epochs)
        waiting = "Its curve will be drawn during the next training."
        self.hint.say(f"Following {track.name}. {'' if has_curve else waiting}" if track else "")

    def _show_chosen(self) -> None:
        chosen, epoch = self._chosen, self._evaluation.scored_epoch
        score = self._evaluation.scores.get(chosen) if chosen else None
        for control in (self.remove, self.live):
            control.setEnabled(chosen is not None)
        self.live.setChecked(chosen is not None and chosen is self._evaluation.followed)
        self.warning.say(chosen.warning if chosen else "")
        self.details.show_score(score)
        if chosen is None:
            self._results.show_empty("Add a benchmark", _FORMATS)
        elif self._workspace.latest is None:
            self._results.show_empty("Nothing to score yet", "Press Train, or open a project or vector file.")
        elif score is None:
            self._results.show_empty("Scoring…")
        elif not score.answered:
            advice = "Each has a word that the model lacks. Add a file that suits this text. "
            self._results.show_empty("No question could be answered", advice + _FORMATS)
        else:
            when, snapshot = "", self._workspace.snapshot
            if snapshot and epoch is not None:
                runs = runs_joined(epoch, snapshot)
                when = f" with {runs} blended" if runs else f" at epoch {epoch:.1f}"
            self.summary.setText(f"{score.summary[0].upper()}{score.summary[1:]}{when}. {score.scope}")
            self._results.show_content()
