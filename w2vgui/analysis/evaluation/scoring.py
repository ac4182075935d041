"""A benchmark's score, by section, with the mistakes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evaluation.benchmark import Benchmark, Pair, Question
from w2vgui.analysis.evaluation.columns import PART_OF_SPEECH
from w2vgui.core.arrays import Flags, Floats, Ints
from w2vgui.core.progress import Progress, silent
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.lookup import spellings_of

_WORDS_AT_ONCE = 256

_TAG = re.compile(rf"(?<=.)[-_/.#|]({PART_OF_SPEECH})$", re.IGNORECASE)

# Only this many of the most frequent words take part, as in the published results.
ANALOGY_WORDS = 30_000
SIMILARITY_WORDS = 300_000
FEWEST_PAIRS = 3  # any two lie on a line


def _best_answers(
    unit: Floats, questions: Ints, spellings_of: Callable[[int], list[int]], progress: Progress
) -> list[int]:
    """For each row (a, b, c), the word nearest to b - a + c that is none of the three.

    Questions share their words, and a dot product is linear. So each word's cosines are found once,
    and a question costs two additions for each candidate, not a product of vectors.
    """
    answers: list[int] = []
    scores = np.empty(len(unit), unit.dtype)
    for words, group in _groups(questions.tolist()):
        progress("Answering analogies", len(answers) / len(questions))
        cosines = dict(zip(words, unit[words] @ unit.T, strict=True))
        spellings = {word: spellings_of(word) for word in words}
        for a, b, c in group:
            np.subtract(cosines[b], cosines[a], out=scores)
            scores += cosines[c]
            for word in spellings[a] + spellings[b] + spellings[c]:
                scores[word] = -np.inf
            answers.append(int(scores.argmax()))
    return answers


def _groups(questions: list[list[int]]) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Runs of questions with few words between them, which bounds the memory."""
    words: set[int] = set()
    start = 0
    for end, question in enumerate(questions, 1):
        words.update(question)
        if len(words) >= _WORDS_AT_ONCE or end == len(questions):
            yield list(words), questions[start:end]
            words, start = set(), end


class _Lookup:
    """The most frequent words. Of several spellings (Paris, paris), the most frequent stands for all."""

    def __init__(self, vocabulary: Vocabulary, limit: int) -> None:
        self._index, self._limit = vocabulary.index, limit
        self._others = spellings_of(vocabulary).by_folded

    def spellings(self, word: str) -> list[int]:
        """The ids of the word in any case, most frequent first."""
        folded = fold(word)
        row = self._index.get(folded, self._limit)
        if folded not in self._others:
            return [row] if row < self._limit else []
        return sorted(each for each in (row, *self._others[folded]) if each < self._limit)

    def ids(self, items: Sequence[Question | Pair], width: int) -> Ints:
        """An id for each of the `width` words of each item; -1 for a word that is missing."""
        words = list(chain.from_iterable(map(itemgetter(slice(1, 1 + width)), items)))
        found = {word: min(self.spellings(word), default=-1) for word in set(words)}
        # A set may tag its words, as in king-n. So may a model, and then they match as they are.
        if 2 * sum(bool(_TAG.search(word)) for word in found) > len(found):
            bare = {word: min(self.spellings(_TAG.sub("", word)), default=-1) for word in found}
            found = max(found, bare, key=lambda ids: sum(row >= 0 for row in ids.values()))
        return np.fromiter(map(found.get, words), np.int64, len(words)).reshape(-1, width)


class SectionScore(NamedTuple):
    name: str
    score: float | None
    answered: int
    total: int


class WrongAnswer(NamedTuple):
    section: str
    a: str
    b: str
    c: str
    expected: str
    given: str


class MisplacedPair(NamedTuple):
    """Rank 1 is the most similar pair of those answered."""

    section: str
    first: str
    second: str
    rating: float
    cosine: float
    rank_by_rating: float
    rank_by_cosine: float


@dataclass(frozen=True)
class Score:
    benchmark: Benchmark
    score: float | None  # accuracy or Spearman correlation; None if too little was answered to tell
    answered: int
    total: int
    sections: list[SectionScore]
    mistakes: Sequence[WrongAnswer | MisplacedPair]  # pairs come worst first
    pearson: float | None = None

    def __repr__(self) -> str:
        return f"Score({self.benchmark.name!r}, {self.summary})"

    @property
    def share_answered(self) -> float:
        return self.answered / self.total

    @property
    def mistake_columns(self) -> list[str]:
        fields = (WrongAnswer if self.benchmark.questions else MisplacedPair)._fields
        return [field.replace("_", " ") for field in fields]

    @property
    def scope(self) -> str:
        if self.benchmark.questions:
            return f"Only the {ANALOGY_WORDS:,} most frequent words take part."
        return "Pairs with a word that the model lacks are left out."

    @property
    def summary(self) -> str:
        value = "no score" if self.score is None else f"{self.benchmark.measure} {self.score:.3f}"
        return f"{value}, {self.answered:,} of {self.total:,} answered"


def evaluate(embedding: Embedding, benchmark: Benchmark, progress: Progress = silent) -> Score:
    """Questions with a word that the model lacks are not answered, and don't count against it."""
    if benchmark.questions:
        return _score_analogies(embedding, benchmark, progress)
    return _score_pairs(embedding, benchmark)


def _score_analogies(embedding: Embedding, benchmark: Benchmark, progress: Progress) -> Score:
    questions = benchmark.questions
    lookup = _Lookup(embedding.vocabulary, ANALOGY_WORDS)
    ids = lookup.ids(questions, 4)
    known = ids.min(axis=1) >= 0
    words, unit = embedding.vocabulary.words, unit_rows(embedding.vectors[:ANALOGY_WORDS])
    given = _best_answers(
        unit, ids[known, :3], lambda word: lookup.spellings(words[word]) or [word], progress
    )
    right = np.array([min(lookup.spellings(words[word]), default=word) for word in given]) == ids[known, 3]

    def accuracy(chosen: Flags) -> float | None:
        return float(right[chosen].mean()) if chosen.any() else None

    mistakes = [
        WrongAnswer(*questions[row], words[word])
        for row, word, is_right in zip(np.flatnonzero(known).tolist(), given, right.tolist(), strict=True)
        if not is_right
    ]
    whole, sections = _by_section(questions, known, accuracy)
    return Score(benchmark, whole, len(given), len(questions), sections, mistakes)


def _score_pairs(embedding: Embedding, benchmark: Benchmark) -> Score:
    ids = _Lookup(embedding.vocabulary, SIMILARITY_WORDS).ids(benchmark.pairs, 2)
    known = ids.min(axis=1) >= 0
    pairs = [benchmark.pairs[row] for row in np.flatnonzero(known).tolist()]
    unit = unit_rows(embedding.vectors[ids[known]])
    cosines = np.einsum("pd,pd->p", unit[:, 0], unit[:, 1]).astype(np.float64)
    ratings = np.array([pair.rating for pair in pairs])

    def spearman(chosen: Flags) -> float | None:
        return _pearson(_ranks(ratings[chosen]), _ranks(cosines[chosen]))

    by_rating, by_cosine = _ranks(ratings), _ranks(cosines)
    gaps = np.abs(by_rating - by_cosine)
    values = np.column_stack([cosines, by_rating, by_cosine]).tolist()
    worst_first = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps)].tolist()
    mistakes = [MisplacedPair._make((*pairs[row], *values[row])) for row in worst_first]
    whole, sections = _by_section(benchmark.pairs, known, spearman)
    return Score(benchmark, whole, len(pairs), len(known), sections, mistakes, _pearson(ratings, cosines))


def _by_section(
    items: Sequence[Question | Pair], known: Flags, measure: Callable[[Flags], float | None]
) -> tuple[float | None, list[SectionScore]]:
    """`measure` scores a selection of the answered items."""
    numbers: dict[str, int] = {}
    section_of = np.array([numbers.setdefault(item.section, len(numbers)) for item in items])
    totals, answered = np.bincount(section_of), section_of[known]
    sections = [
        SectionScore(name, measure(chosen := answered == number), int(chosen.sum()), int(totals[number]))
        for name, number in numbers.items()
    ]
    return sections[0].score if len(sections) == 1 else measure(np.ones(len(answered), bool)), sections


def _ranks(values: Floats) -> Floats:
    """1 for the largest; equal values share their mean rank. SciPy's would take a second to import."""
    _, group, sizes = np.unique(-values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def _pearson(x: Floats, y: Floats) -> float | None:
    if len(x) < FEWEST_PAIRS or not np.ptp(x) or not np.ptp(y):
        return None
    return float(np.corrcoef(x, y)[0, 1])
