"""The evidence for the current query. One view of it is worked out at a time, off the window's thread."""

from dataclasses import dataclass, replace
from functools import partial

from psygnal import Signal

from w2vgui.analysis.evidence import Prediction, Why
from w2vgui.api.evidence import WordInText, predicted_contexts, why, word_in_text
from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.corpus.corpus import Corpus
from w2vgui.vectors.lookup import UnknownWord
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.workspace import Workspace

VIEWS = ("passages", "why", "predicted")
_JOB = "evidence"
_LINES, _CONTEXTS = 30, 15
# While a model trains, text that changed with every frame could not be read.
_LIVE_SECONDS = 0.7


Finding = WordInText | Why | list[Prediction]


@dataclass(frozen=True)
class Request:
    view: str
    corpus: Corpus | None
    word: str
    other: str = ""
    min_count: int = 1
    depends_on: object = None  # the part of the model whose change calls for a new answer

    def answer(self, model: Model | None, progress: Progress) -> Finding:
        source = self.corpus if model is None else model
        if source is None:
            raise W2VError("This needs the text, and none is open.")
        if self.view == "passages":
            return word_in_text(source, self.word, _LINES)
        if self.view == "predicted":
            return predicted_contexts(source, self.word, _CONTEXTS, min_count=self.min_count)
        if self.corpus and not self.other:
            raise W2VError("Choose a second word, to see the contexts that the two share.")
        return why(source, self.word, self.other, _CONTEXTS, min_count=self.min_count, progress=progress)


class Evidence:
    """`word` is one of the query's words. `other` follows the best answer until the user picks one."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.view = VIEWS[0]
        self.request: Request | None = None  # what `finding` or `problem` answers
        self.finding: Finding | None = None
        self.problem = ""
        self._picked_word = self._picked_other = ""
        self._asked: Request | None = None
        self._throttle = Throttle(gap=_LIVE_SECONDS)
        workspace.selection.changed.connect(self._start_afresh)
        workspace.corpus_changed.connect(self._start_afresh)

    @property
    def words(self) -> list[str]:
        """The query's words. One with no vector may still have passages, as may any word before training."""
        selection = self._workspace.selection
        if selection.answer:
            return selection.answer.words
        if isinstance(selection.error, UnknownWord):
            return [selection.error.word]
        if self._workspace.embedding is None and selection.query:
            return [part.strip(' "') for part in selection.query.split(",") if part.strip(' "')]
        return []

    @property
    def word(self) -> str:
        return self._picked_word or next(iter(self.words), "")

    @property
    def others(self) -> list[str]:
        """The words that `word` invites comparing with."""
        answer = self._workspace.selection.answer
        hits = [word for word, _ in answer.hits] if answer else []
        return [word for word in dict.fromkeys([*hits, *self.words]) if word != self.word]

    def show(self, view: str) -> None:
        self.view = view
        self._ask()

    def pick_word(self, word: str) -> None:
        self._picked_word = word
        self._picked_other = "" if self._picked_other == word else self._picked_other
        self._ask()

    def pick_other(self, word: str) -> None:
        self._picked_other = word.strip()
        self._ask()

    def poll(self) -> None:
        is_due = not self._workspace.training.is_running or self._throttle.is_due
        if is_due and not self._workspace.jobs.running(_JOB):
            self._ask()

    def _start_afresh(self) -> None:
        self._picked_word = self._picked_other = ""
        self._throttle.reset()

    def _wanted(self) -> Request | None:
        workspace = self._workspace
        if not self.word:
            return None
        request = Request(self.view, workspace.corpus, self.word)
        snapshot, least = workspace.snapshot, workspace.selection.options.min_count
        if self.view == "why":
            request = replace(request, other=self._picked_other or next(iter(self.others), ""))
            if snapshot:  # its contexts come from the text, which also holds words with no vector
                return replace(
                    request, min_count=max(least, snapshot.settings.min_count), depends_on=snapshot.settings
                )
        return replace(request, min_count=least, depends_on=snapshot) if self.view == "predicted" else request

    def _ask(self) -> None:
        request, jobs = self._wanted(), self._workspace.jobs
        if request == self._asked:
            return
        self._asked = request
        self._throttle.begin()
        if request is None:
            jobs.cancel(_JOB)
            self._settle(None, "")
        else:
            jobs.start(
                _JOB,
                None,
                partial(
                    request.answer, None if self._workspace.latest is None else FrozenModel(self._workspace)
                ),
                lambda finding: self._settle(finding, ""),
                lambda error: self._settle(None, getattr(error, "reason", message_of(error))),
            )

    def _settle(self, finding: Finding | None, problem: str) -> None:
        self.request, self.finding, self.problem = self._asked, finding, problem
        self.changed.emit()
