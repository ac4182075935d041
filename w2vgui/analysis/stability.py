"""What trainings on random halves of the text say of a model's answers.

A statistic varies among random halves of a text about as much as it would among whole texts of that kind.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.vectors.answer import Answer
from w2vgui.vectors.embedding import Embedding, Scored
from w2vgui.vectors.query import ask, candidates, scores_for, terms_of

RUNS = 20
MOST_BLENDED = 4  # into one run of the check: enough for each of a blend's windows
TOP = 10
STABLE_SHARE = 0.5
_WATCHED = 50  # the best answers, over which the seed's share of the variance is measured
_MOST_SEED_SHARE = 0.9  # it is only an estimate, and must not shrink an interval to nothing
_ERRORS = 1.645  # standard errors on each side of a 90% interval
_ROUNDING = 1e-6


class WordStability(NamedTuple):
    word: str
    share: float  # of the runs that have the word among as many answers as were asked for
    low: float  # a 90% interval around the model's own score; NaN if no run has the word
    high: float
    shaky: bool


@dataclass(frozen=True, eq=False)
class Replicates:
    """Each table has a row for each word of the model: its direction in int8, or zeros if it was absent."""

    tables: tuple[Ints, ...]
    twins: tuple[Ints, ...]  # the texts of the first tables again, with other seeds
    planned: int
    resampled: str  # "documents", "passages" or "pieces of passages"


def directions(vectors: Floats) -> Ints:
    """A quarter of the bytes, which moves a cosine by about 0.001."""
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.round(127 * vectors / np.where(largest > 0, largest, 1)).astype(np.int8)


@dataclass(frozen=True, eq=False)
class Stability:
    """A model, and the runs of its check that have finished."""

    model: Embedding
    replicates: Replicates

    def __repr__(self) -> str:
        return f"Stability({self.summary})"

    @property
    def runs(self) -> int:
        return len(self.replicates.tables)

    @property
    def summary(self) -> str:
        planned = self.replicates.planned
        so_far = "" if self.runs == planned else f" of {planned}"
        return f"{self.runs}{so_far} runs on random halves of the {self.replicates.resampled}"

    def neighbours(self, word: str, n: int = TOP, **options: Any) -> list[WordStability]:
        """The n words that are most often among the first n for a word, or for a sum such as `a - b + c`."""
        terms_of(self.model, word)  # refuses a list
        return sorted(self._rows(word, None, n, options), key=lambda row: -row.share)[:n]

    def of_query(
        self, text: str, hits: Iterable[str | tuple[str, float]], n: int | None = None, **options: Any
    ) -> list[WordStability]:
        """A row for each of the model's answers to `text`, which was asked with `n` and `options`.

        Without `n`, as many answers were asked for as there are hits.
        """
        words = [hit if isinstance(hit, str) else hit[0] for hit in hits]
        return self._rows(text, words, n, options) if words else []

    def axis_intervals(self, words: Sequence[str], axis: str) -> tuple[Floats, Floats]:
        """The interval of each word's position along `axis`, such as `she - he`."""
        try:
            own, runs = self._scores(terms_of(self.model, axis), "add")
        except W2VError:
            return np.full(len(words), np.nan), np.full(len(words), np.nan)
        return self._intervals(own, runs, words, 1)

    def _rows(
        self, text: str, words: list[str] | None, n: int | None, options: dict[str, Any]
    ) -> list[WordStability]:
        """Without `words`, for every word that some run has among its first n."""
        answer = ask(self.model, text, len(words or ()) if n is None else n, **options)
        is_pair = answer.kind == "similarity"
        n = n or (TOP if is_pair else len(words or ()))
        terms = answer.terms[:1] if is_pair else answer.terms
        own, runs = self._scores(terms, answer.method)
        rank = "cosine" if answer.method == "mul" else options.get("rank", "careful")
        kept = (
            self._odd_one_kept(answer, runs)
            if answer.kind == "odd"
            else self._kept(terms, runs, n, rank, options)
        )
        words = list(kept) if words is None else words
        shares = [kept[word] / self.runs for word in words]
        low, high = self._intervals(own, runs, words, np.inf if answer.method == "mul" else 1)
        # Nobody said that a pair were neighbours, so only its sign is in question.
        shaky = (~((low > 0) | (high < 0))).tolist() if is_pair else [s < STABLE_SHARE for s in shares]
        return list(map(WordStability, words, shares, low.tolist(), high.tolist(), shaky))

    def _kept(self, terms: Scored, runs: Floats, n: int, rank: str, options: dict[str, Any]) -> Counter[str]:
        """How many runs have each word among their first n, roughly in order of rank."""
        model, own_words = self.model, [word for word, _ in terms]
        allowed = candidates(model, options.get("within"), options.get("min_count", 0))[0]
        scores = np.where(np.isfinite(runs) & (True if allowed is None else allowed), runs, -np.inf)
        lists = [model.top(model.ranking(run, terms, rank), n, own_words) for run in scores]
        places = sorted((place, word) for hits in lists for place, (word, _) in enumerate(hits))
        return Counter(word for _, word in places)

    def _odd_one_kept(self, answer: Answer, runs: Floats) -> Counter[str]:
        """How many runs agree that the first word is the odd one, or that another is not."""
        words = [word for word, _ in answer.hits]
        table = self._columns(runs, words)
        odd_ones = table[np.isfinite(table).all(axis=1)].argmin(axis=1)
        return Counter({word: int(np.sum((odd_ones == i) == (i == 0))) for i, word in enumerate(words)})

    def _scores(self, terms: Scored, method: str) -> tuple[Floats, Floats]:
        """Every word's score in the model, and in each run without the variation that is due to seeds."""
        own = scores_for(self.model, terms, method, self.model.combined(terms))
        runs, twins = (
            np.ma.masked_invalid([self._scores_in(table, terms, method) for table in tables])
            for tables in (self.replicates.tables, self.replicates.twins)
        )
        watched = self.model.ranking(own, terms, "cosine" if method == "mul" else "careful").best(_WATCHED)
        mean, text_share = runs.mean(axis=0), 1.0
        if len(twins) and len(runs) > 1:
            # Two runs on one text differ only by their seeds, which gives that part of the whole variance.
            by_seed = np.ma.filled(((twins - runs[: len(twins)])[:, watched] ** 2).mean() / 2, 0)
            in_all = np.ma.filled(runs[:, watched].var(axis=0, ddof=1).mean(), 0)
            text_share -= min(float(by_seed / in_all), _MOST_SEED_SHARE) if in_all else 0
        return own, (mean + text_share**0.5 * (runs - mean)).filled(np.nan)

    def _scores_in(self, table: Ints, terms: Scored, method: str) -> Floats:
        """NaN for a word that the run never saw, and for all if it never saw a word of the query."""
        vocabulary, is_seen = self.model.vocabulary, np.asarray(table.any(axis=1))
        if not all(word in vocabulary and is_seen[vocabulary.index[word]] for word, _ in terms):
            return np.full(len(table), np.nan, np.float32)
        run = Embedding(vocabulary, table.astype(np.float32))
        return np.where(is_seen, scores_for(run, terms, method, run.combined(terms)), np.nan)

    def _columns(self, scores: Floats, words: Sequence[str]) -> Floats:
        ids = np.array(
            [-1 if (found := self.model.find(word)) is None else found for word in words], np.int64
        )
        return np.where(ids < 0, np.nan, scores[..., ids].astype(float))

    def _intervals(
        self, own: Floats, runs: Floats, words: Sequence[str], limit: float
    ) -> tuple[Floats, Floats]:
        """Half a text gives other scores than the whole, so only the spread is taken from the runs."""
        table = np.ma.masked_invalid(self._columns(runs, words))
        reach = np.ma.filled(_ERRORS * table.std(axis=0, ddof=1), 2) + _ROUNDING  # one run tells no spread
        centre = np.where(table.count(axis=0) > 0, self._columns(own, words), np.nan)
        return np.maximum(centre - reach, -1), np.minimum(centre + reach, limit)
