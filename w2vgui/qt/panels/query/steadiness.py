"""One click that retrains the model, and how steady the answers on show turn out to be."""

from dataclasses import asdict

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from w2vgui.core.progress import Progress
from w2vgui.experiments.stability import RUNS, Steadiness
from w2vgui.qt.panels.query.hits import SHAKY_MARK
from w2vgui.qt.widgets.labels import tooltip
from w2vgui.workspace.stability import StabilityCheck
from w2vgui.workspace.workspace import Workspace

_MOST_OTHERS = 4
_JOB = "steadiness"
_TIP = f"Train {RUNS} more models on resampled text, and show which answers stay in the top ten."


class StabilityButton(QPushButton):
    rows_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._check = workspace, workspace.part(StabilityCheck)
        self._rows: dict[str, Steadiness] = {}
        self._rows_for: object = None
        self._steadier: list[Steadiness] = []  # neighbours that most runs have, and this model missed
        self._asked: object = None
        self.clicked.connect(self._start_or_stop)
        for signal in (self._check.changed, workspace.training.changed, workspace.corpus_changed):
            signal.connect(self.refresh)
        workspace.selection.answered.connect(self.refresh)
        self.refresh()

    @property
    def rows(self) -> dict[str, Steadiness]:
        """By word, for the query on show. Finished runs say nothing of an earlier moment."""
        applies = self._check.result and self._workspace.moment is None
        return self._rows if applies and self._rows_for == self._question() else {}

    @property
    def summary(self) -> str:
        result, shaky = self._check.result, sum(row.shaky for row in self.rows.values())
        if not (result and self.rows):
            return ""
        verdict = f"{SHAKY_MARK} {shaky} of {len(self.rows)} shaky" if shaky else "None shaky"
        others = ", ".join(f"{row.word}\xa0{row.share:.0%}" for row in self._steadier)
        return f"{verdict} ({result.summary})." + (others and f" Stable, but not listed: {others}.")

    def refresh(self) -> None:
        workspace, check = self._workspace, self._check
        can_start = bool(workspace.corpus and workspace.snapshot) and workspace.training.state == "idle"
        self.setEnabled(check.running or can_start)
        self.setText("Stop checking" if check.running else "Check stability")
        needs = "" if self.isEnabled() else " It needs the corpus, and a model that is not still training."
        self.setToolTip(tooltip(_TIP + needs))
        self._look_up()

    def _question(self) -> object:
        selection = self._workspace.selection
        return selection.query, selection.options

    def _look_up(self) -> None:
        selection, result = self._workspace.selection, self._check.result
        words = [word for word, _ in selection.answer.hits] if selection.answer else []
        question = self._question()
        asked = (result, question, words) if result and words else None
        if asked == self._asked or self._workspace.jobs.running(_JOB):
            return
        self._asked = asked
        if result is None or not words:
            self._show(question, [], [])
            return
        text, options = selection.query, asdict(selection.options)
        is_plain = (
            selection.answer
            and selection.answer.kind == "word"
            and options["within"] is None
            and options["min_count"] <= 1
        )

        def work(_: Progress) -> tuple[list[Steadiness], list[Steadiness]]:
            usual = result.neighbours(text) if is_plain else []
            missed = [row for row in usual if not row.shaky and row.word not in words]
            return result.of_query(text, words, **options), missed[:_MOST_OTHERS]

        self._workspace.jobs.start(_JOB, None, work, lambda found: self._show(question, *found))

    def _show(self, question: object, rows: list[Steadiness], steadier: list[Steadiness]) -> None:
        self._steadier = steadier
        self._rows, self._rows_for = {row.word: row for row in rows}, question
        self.rows_changed.emit()
        self._look_up()  # more runs may have finished meanwhile

    def _start_or_stop(self) -> None:
        if self._check.running:
            self._check.cancel()
        else:
            self._check.start()
