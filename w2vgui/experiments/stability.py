"""Which answers survive when the model is trained again on resampled text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.limits import require_memory
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.executor import check_run_count, memory_of_run, own_run, run_each, trained
from w2vgui.experiments.units import Units, units_of
from w2vgui.vectors.answer import Answer
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.parser import quoted
from w2vgui.vectors.query import ask, terms_of
from w2vgui.vectors.search import multiplied

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

RUNS = 20
TOP = 10
STABLE_SHARE = 0.5
_INTERVAL = (0.05, 0.95)


class WordStability(NamedTuple):
    word: str
    share: float  # of the runs that have the word in their top ten
    low: float  # the middle 90% of its scores; NaN if no run could score it
    high: float
    shaky: bool


@dataclass(frozen=True, eq=False)
class Stability:
    """The runs that have finished. In each, a word that the drawn text lacked has a vector of zeros."""

    embeddings: tuple[Embedding, ...]
    planned: int
    resampled: str  # "documents", "passages" or "pieces of passages"
    settings: TrainSettings

    def __repr__(self) -> str:
        return f"Stability({self.summary})"

    @property
    def runs(self) -> int:
        return len(self.embeddings)

    @property
    def summary(self) -> str:
        so_far = "" if self.runs == self.planned else f" of {self.planned}"
        return f"{self.runs}{so_far} runs on resampled {self.resampled}"

    def neighbours(self, word: str, n: int = TOP) -> list[WordStability]:
        """The n words that are most often among the top ten of a word, or of a sum such as `a - b + c`."""
        if n < 1:
            raise W2VError(f"The number of neighbours must be at least 1, not {n}.")
        terms_of(self.embeddings[0], word)  # explains an unknown word
        answers = self._answers(word, max(n, TOP), {})
        seen = Counter(hit for _, answer in answers for hit, _ in answer.hits)
        rows = self._stability_of(answers, list(seen))
        return sorted(rows, key=lambda row: (-row.share, -(row.low + row.high)))[:n]

    def of_query(
        self, text: str, hits: Iterable[str | tuple[str, float]], **options: Any
    ) -> list[WordStability]:
        """A row for each of another model's answers to `text`. `options` are those that it was asked with."""
        options.pop("n", None)
        words = [hit if isinstance(hit, str) else hit[0] for hit in hits]
        return self._stability_of(self._answers(text, TOP, options), words)

    def axis_intervals(self, words: Sequence[str], axis: str) -> tuple[Floats, Floats]:
        """The middle 90% of each word's positions along `axis`, such as `she - he`."""
        places = []
        for embedding in self.embeddings:
            try:
                terms = terms_of(embedding, axis)
            except W2VError:
                continue
            if _has_all(embedding, [word for word, _ in terms]):
                places.append(_unit_vectors(embedding, words) @ unit_rows(embedding.combined(terms)))
        return _intervals(places, len(words))

    def _answers(self, text: str, n: int, options: dict[str, Any]) -> list[tuple[Embedding, Answer]]:
        """A run whose text lacked a word of the query has no answer, which counts against every hit."""
        answers = []
        for embedding in self.embeddings:
            try:
                answer = ask(embedding, text, n, **options)
            except W2VError:
                continue
            if _has_all(embedding, answer.words):
                answers.append((embedding, answer))
        return answers

    def _stability_of(self, answers: list[tuple[Embedding, Answer]], words: list[str]) -> list[WordStability]:
        kept = Counter(word for run in answers for word in _kept(*run, words))
        shares = [kept[word] / self.runs for word in words]
        low, high = _intervals([_scores(*run, words) for run in answers], len(words))
        shaky = [share < STABLE_SHARE for share in shares]
        if answers and answers[0][1].kind == "similarity":  # nobody said that the two were neighbours
            shaky = ((low <= 0) & (high >= 0)).tolist()
        return list(map(WordStability, words, shares, low.tolist(), high.tolist(), shaky))


def _has_all(embedding: Embedding, words: Sequence[str]) -> bool:
    return all(embedding.vector(word).any() for word in words)


def _kept(embedding: Embedding, answer: Answer, words: list[str]) -> set[str]:
    """The words whose standing this run confirms."""
    if answer.kind == "odd":  # the first is the odd one, and the rest belong
        return {word for word in words if (word == answer.hits[0][0]) == (word == words[0])}
    if answer.kind == "similarity":
        answer = ask(embedding, quoted(answer.words[0]), TOP)
    return {word for word, _ in answer.hits[:TOP] if embedding.vector(word).any()}


def _scores(embedding: Embedding, answer: Answer, words: list[str]) -> Floats:
    if answer.kind in ("odd", "similarity"):
        return np.array([dict(answer.hits).get(word, np.nan) for word in words])
    vectors = _unit_vectors(embedding, words)
    if answer.method == "mul":
        cosines = _unit_vectors(embedding, answer.words) @ vectors.T
        return multiplied(cosines, [weight for _, weight in answer.terms])
    return vectors @ unit_rows(embedding.combined(answer.terms))


def _unit_vectors(embedding: Embedding, words: Sequence[str]) -> Floats:
    """NaN for a word that this run never saw."""
    ids = np.array([-1 if (found := embedding.find(word)) is None else found for word in words], np.int64)
    vectors = unit_rows(embedding.vectors[ids])
    vectors[(ids < 0) | ~vectors.any(axis=1)] = np.nan
    return vectors


def _intervals(scores: Sequence[Floats], size: int) -> tuple[Floats, Floats]:
    """`scores` holds an array for each run."""
    ends = np.full((2, size), np.nan)
    table = np.reshape(scores, (len(scores), size))
    if (scored := np.isfinite(table).any(axis=0)).any():
        ends[:, scored] = np.nanquantile(table[:, scored], _INTERVAL, axis=0)
    return ends[0], ends[1]


def resampled_runs(
    corpus: "Corpus",
    settings: TrainSettings,
    runs: int = RUNS,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[Stability]:
    """Yields the result so far as each run finishes. The last is the same wherever the runs took place."""
    check_run_count(runs, "runs", fewest=2)
    (units,) = units_of(corpus)
    vocabulary = corpus.tokens.vocabulary
    size = vocabulary.size_at(settings.min_count)
    advice = "Use fewer runs or a higher minimum count."
    require_memory(4 * runs * size * settings.dim, f"Keeping {runs} runs", advice)
    kept, left_out = vocabulary.part(0, size), vocabulary.part(size)
    # Numbered from 1, so that none shares the seed of the model that is being checked.
    tasks = [replace(own_run(settings, number), held_out=0.0) for number in range(1, runs + 1)]
    finished: dict[int, Embedding] = {}
    for position, vectors in run_each(
        _train_on_a_draw,
        units,
        tasks,
        stage="Training on resampled text",
        memory=memory_of_run(corpus.tokens, settings),
        scheduler=scheduler,
        progress=progress,
    ):
        finished[position] = Embedding(kept, vectors, left_out)
        yield Stability(tuple(finished[at] for at in sorted(finished)), runs, units.kind, settings)


def _train_on_a_draw(units: Units, settings: TrainSettings, progress: Progress) -> Floats:
    drawn = units.take(np.random.default_rng(settings.seed).integers(len(units), size=len(units)))
    vectors = trained(drawn, settings, progress).embedding.vectors
    # Untrained words all lie together once centred, and would pass for each other's neighbours.
    was_drawn = np.zeros(len(drawn.vocabulary), bool)
    was_drawn[drawn.ids] = True
    return vectors * was_drawn[: len(vectors), None]
