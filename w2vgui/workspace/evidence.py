"""The evidence for the current query. One view of it is worked out at a time, off the window's thread."""

import re
from dataclasses import dataclass, replace
from functools import partial

from psygnal import Signal

from w2vgui.analysis.evidence import Passage, Prediction, Why
from w2vgui.analysis.evidence.uses import among
from w2vgui.analysis.word_list import split_words
from w2vgui.api.concepts import search
from w2vgui.api.evidence import matches, predicted_contexts, why
from w2vgui.api.model import Model
from w2vgui.core.arrays import Ints
from w2vgui.core.conditions import split_conditions
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.corpus.corpus import Corpus
from w2vgui.vectors.lookup import WILDCARD, UnknownWord, times
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.workspace import Workspace

VIEWS = ("passages", "why", "predicted")
_JOB = "evidence"
_LINES, _CONTEXTS = 30, 15
# While a model trains, text that changed with every frame could not be read.
_LIVE_SECONDS = 0.7
_HAS_WILDCARD = re.compile(r"[^\W\d]\*(?!\s*[\d.])|(?<![\d.])(?<![\d.] )\*[^\W\d]")  # and not 2*king
_READS_AS_TEXT = re.compile(r'\w \w+,? \w|^["“].+ .+["”]$')
_NEAREST = "The passages nearest in meaning, each with its nearest word."


@dataclass(frozen=True)
class Listing:
    summary: str
    notes: list[str]
    lines: list[Passage]
    marked: Ints | None = None  # the positions of all the matches; None for a search by meaning


Finding = Listing | Why | list[Prediction]


@dataclass(frozen=True)
class Request:
    view: str
    corpus: Corpus | None
    word: str
    other: str = ""
    min_count: int = 1
    query: str = ""  # the whole of it, for a search by meaning
    by_meaning: bool = False
    where: tuple[str, ...] = ()
    depends_on: object = None  # the part of the model whose change calls for a new answer

    def answer(self, model: Model | None, progress: Progress) -> Finding:
        source = self.corpus if model is None else model
        if source is None:
            raise W2VError("This needs the text, and none is open.")
        if self.view == "passages":
            return self._passages(source)
        if self.view == "predicted":
            return predicted_contexts(source, self.word, _CONTEXTS, min_count=self.min_count)
        if self.corpus and not self.other:
            raise W2VError("Choose a second word, to see the contexts that the two share.")
        return why(source, self.word, self.other, _CONTEXTS, min_count=self.min_count, progress=progress)

    def _passages(self, source: Model | Corpus) -> Listing:
        if self.by_meaning:
            return self._nearest(source, _NEAREST)
        try:
            found = matches(source, self.word, where=self.where)
        except W2VError:
            if self.query and self.corpus and isinstance(source, Model):
                return self._nearest(source, f"No passage has these very words. {_NEAREST}")
            raise
        lines, count = found.concordance(_LINES), len(found.positions)
        name = found.words[0] if len(found.words) == 1 else self.word
        summary = f"“{name}” occurs {times(count)}{among(len(found.documents), len(found.searched))}."
        shown = f" Here are {len(lines)}." if len(lines) < count else ""
        return Listing(summary + shown, found.notes, lines, found.marked)

    def _nearest(self, source: Model | Corpus, summary: str) -> Listing:
        if not isinstance(source, Model):
            raise W2VError("A search by meaning needs vectors. Press Train.")
        found = search(source, self.query, _LINES, where=self.where)
        return Listing(summary, [*found.finding.notes], found.passages)


class Evidence:
    """`word` is one of the query's words. `other` follows the best answer until the user picks one."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.view = VIEWS[0]
        self.request: Request | None = None  # what `finding` or `problem` answers
        self.finding: Finding | None = None
        self.problem = ""
        self.by_meaning = False
        self.where: tuple[str, ...] = ()  # the filter on the passages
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
        if self.is_text_search:
            is_list = WILDCARD in selection.query and "," in selection.query
            return split_words(selection.query) if is_list else [selection.query.strip('"“”')]
        if isinstance(selection.error, UnknownWord):
            return [selection.error.word]
        if self._workspace.embedding is None and selection.query:
            return [part.strip(' "') for part in selection.query.split(",") if part.strip(' "')]
        return []

    @property
    def is_text_search(self) -> bool:
        """Whether the query is no sum of words, but a phrase, a sentence or a wildcard."""
        selection = self._workspace.selection
        looks_so = _HAS_WILDCARD.search(selection.query) or _READS_AS_TEXT.search(selection.query)
        return bool(looks_so and selection.error and self._workspace.corpus)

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

    def search(self, by_meaning: bool, where: str) -> None:
        self.by_meaning, self.where = by_meaning, tuple(split_conditions(where))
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
        if self.view == "passages":
            request = replace(request, by_meaning=self.by_meaning, where=self.where)
            if self.by_meaning or (self.is_text_search and " " in self.word):
                return replace(request, query=workspace.selection.query, depends_on=workspace.latest)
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
