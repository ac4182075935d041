"""The query that the panels show, its history, and its answer from the embedding in view."""

from dataclasses import dataclass, replace
from typing import Any

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.parser import quoted
from w2vgui.vectors.query import Answer, ask
from w2vgui.workspace.base.state import WorkspaceState

# An embedding with more numbers than this is searched on a thread.
_QUICK_SIZE = 20_000_000
_JOB = "selection"


@dataclass(frozen=True)
class Options:
    n: int = 10
    method: str = "add"
    within: list[str] | None = None
    min_count: int = 0
    rank: str = "careful"


class Selection:
    """For the window's thread only."""

    changed = Signal()  # the query
    answered = Signal()  # `answer` and `error`

    def __init__(self, workspace: WorkspaceState) -> None:
        self._workspace = workspace
        self._history = [""]
        self._position = 0
        self.options = Options()
        self.answer: Answer | None = None
        self.error: W2VError | None = None
        workspace.model_replaced.connect(self._drop_answer)
        workspace.embedding_changed.connect(self._ask)

    @property
    def query(self) -> str:
        return self._history[self._position]

    @property
    def can_go_back(self) -> bool:
        return self._position > 0

    @property
    def can_go_forward(self) -> bool:
        return self._position < len(self._history) - 1

    def select(self, text: str) -> None:
        if text.strip() != self.query:
            self._history[self._position + 1 :] = [text.strip()]
            self._go(self._position + 1)

    def select_word(self, word: str) -> None:
        self.select(quoted(word))

    def back(self) -> None:
        if self.can_go_back:
            self._go(self._position - 1)

    def forward(self) -> None:
        if self.can_go_forward:
            self._go(self._position + 1)

    def clear(self) -> None:
        self._history = [""]
        self._go(0)

    def set_options(self, **options: Any) -> None:
        self.options = replace(self.options, **options)
        self._ask()

    def _go(self, position: int) -> None:
        self._position = position
        self.changed.emit()
        self._ask()

    def _drop_answer(self) -> None:
        self.answer = self.error = None

    def _ask(self) -> None:
        jobs, embedding = self._workspace.jobs, self._workspace.embedding
        query, options = self.query, self.options
        jobs.cancel(_JOB)
        if embedding is None or not query:
            self._show(None)
        elif embedding.vectors.size <= _QUICK_SIZE:
            self._show(_outcome(embedding, query, options))
        else:
            jobs.start(_JOB, None, lambda _: _outcome(embedding, query, options), self._show)

    def _show(self, outcome: Answer | W2VError | None) -> None:
        self.answer, self.error = (None, outcome) if isinstance(outcome, W2VError) else (outcome, None)
        self.answered.emit()


def _outcome(embedding: Embedding, query: str, options: Options) -> Answer | W2VError:
    try:
        return ask(embedding, query, **vars(options))
    except W2VError as error:
        return error.with_traceback(None)  # whose frames would keep the embedding alive
