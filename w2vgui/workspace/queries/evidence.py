"""The evidence for the current query. One view of it is worked out at a time, off the window's thread."""

from dataclasses import dataclass, replace

from psygnal import Signal

from w2vgui.analysis import evidence
from w2vgui.analysis.evidence import Passage, Prediction, Usage, Why
from w2vgui.analysis.evidence.concordance import concordance
from w2vgui.analysis.evidence.contexts import DEFAULT_WINDOW
from w2vgui.analysis.evidence.uses import Uses
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.corpus.corpus import Corpus
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.lookup import UnknownWord
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.workspace import Workspace

VIEWS = ("passages", "why", "predicted")
_JOB = "evidence"
_LINES, _CONTEXTS = 30, 15
# While a model trains, text that changed with every frame could not be read.
_LIVE_SECONDS = 0.7


@dataclass(frozen=True)
class WordInText:
    usage: Usage
    lines: list[Passage]


Finding = WordInText | Why | list[Prediction]


@dataclass(frozen=True)
class Request:
    view: str
    corpus: Corpus | None
    word: str
    other: str = ""
    window: int = DEFAULT_WINDOW
    min_count: int = 1
    snapshot: Snapshot | None = None

    def answer(self, progress: Progress) -> Finding:
        if self.view == "predicted":
            if (model := self.snapshot) is None:
                raise W2VError("Only a model that was trained here has the output vectors that predict.")
            arrays = model.vocabulary, model.inputs, model.outputs
            word_id = model.embedding.id_of(self.word)
            return evidence.predicted_contexts(
                *arrays, word_id, _CONTEXTS, self.corpus, self.window, self.min_count
            )
        if self.corpus is None:
            raise W2VError("This needs the text that the vectors were trained on, and it is not open.")
        if self.view == "passages":
            uses = Uses.of(self.corpus, self.word)
            return WordInText(uses.usage(), concordance(self.corpus, uses.positions, _LINES))
        if not self.other:
            raise W2VError("Choose a second word, to see the contexts that the two share.")
        words = self.word, self.other
        return evidence.why(
            self.corpus, *words, _CONTEXTS, window=self.window, min_count=self.min_count, progress=progress
        )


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
        if self.view != "passages" and workspace.snapshot:
            settings = workspace.snapshot.settings
            least = workspace.selection.options.min_count
            if self.view == "why":  # its contexts come from the text, which also holds words with no vector
                least = max(least, settings.min_count)
            request = replace(request, window=settings.window, min_count=least)
        if self.view == "why":
            return replace(request, other=self._picked_other or next(iter(self.others), ""))
        return replace(request, snapshot=workspace.snapshot) if self.view == "predicted" else request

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
                request.answer,
                lambda finding: self._settle(finding, ""),
                lambda error: self._settle(None, getattr(error, "reason", message_of(error))),
            )

    def _settle(self, finding: Finding | None, problem: str) -> None:
        self.request, self.finding, self.problem = self._asked, finding, problem
        self.changed.emit()
