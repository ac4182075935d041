"""What the stability check says of the answer on show."""

from dataclasses import asdict

from psygnal import Signal

from w2vgui.analysis.stability import WordStability
from w2vgui.core.progress import Progress
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.workspace import Workspace

_JOB = "stability of the answer"
_MOST_MISSED = 4


class AnswerStability:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._check = workspace, workspace.part(StabilityCheck)
        self.missed: list[WordStability] = []  # neighbours that most runs have, and this model lacks
        self._rows: dict[str, WordStability] = {}
        self._rows_for: object = None
        self._asked: object = None
        self._check.changed.connect(self._look_up)
        workspace.selection.answered.connect(self._look_up)

    @property
    def rows(self) -> dict[str, WordStability]:
        """By word, for the query on show. Finished runs say nothing of an earlier moment."""
        selection, applies = self._workspace.selection, self._check.result and self._workspace.moment is None
        return self._rows if applies and self._rows_for == (selection.query, selection.options) else {}

    def _look_up(self) -> None:
        selection, result = self._workspace.selection, self._check.result
        query, options = question = selection.query, selection.options
        words = [word for word, _ in selection.answer.hits] if selection.answer else []
        asked = (result, question, words) if result and words else None
        if asked == self._asked or self._workspace.jobs.running(_JOB):
            return
        self._asked = asked
        if result is None or selection.answer is None or not words:
            self._show(question, [], [])
            return
        is_word = selection.answer.kind == "word"

        def work(_: Progress) -> tuple[list[WordStability], list[WordStability]]:
            usual = result.neighbours(query, **asdict(options)) if is_word else []
            missed = [row for row in usual if not row.shaky and row.word not in words]
            return result.of_query(query, words, **asdict(options)), missed[:_MOST_MISSED]

        self._workspace.jobs.start(_JOB, None, work, lambda found: self._show(question, *found))

    def _show(self, question: object, rows: list[WordStability], missed: list[WordStability]) -> None:
        self._rows, self._rows_for, self.missed = {row.word: row for row in rows}, question, missed
        self.changed.emit()
        self._look_up()  # more runs may have finished meanwhile
