"""Words with vectors: a live snapshot, a finished model or an imported file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Flags, Floats
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors import lookup, search
from w2vgui.vectors.ranking import Ranking, doubts_of, is_careful, with_care
from w2vgui.vectors.rare_words import RareWords

Scored = list[tuple[str, float]]


def unit_rows(vectors: Floats) -> Floats:
    """Each vector at length 1. A zero vector stays zero."""
    return vectors * search.inverse_lengths(vectors)[..., None]


@dataclass(frozen=True, eq=False)
class Embedding:
    vocabulary: Vocabulary
    vectors: Floats  # float32, a row for each word
    left_out: RareWords | None = None  # words of the corpus that were too rare to get a vector
    unseen: Callable[[str], Floats | None] | None = None  # builds a vector from subwords
    notes: tuple[str, ...] = ()  # what was mended when the vectors were read
    caveat: str = ""  # said with every answer

    def __repr__(self) -> str:
        return f"<Embedding of {len(self):,} words in {self.dim} dimensions>"

    def __len__(self) -> int:
        return len(self.vocabulary)

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def unit(self) -> Floats:
        """A second table as large as the first. Searches do without it."""
        return unit_rows(self.vectors)

    @cached_property
    def inverse_lengths(self) -> Floats:
        return search.inverse_lengths(self.vectors)

    @cached_property
    def _doubts(self) -> Floats:
        return doubts_of(self.vocabulary.counts)

    def prepare(self) -> None:
        """Builds the indexes now, so that the first query is as quick as the rest."""
        _ = self.inverse_lengths, self._doubts, self.vocabulary.index, lookup.spellings_of(self.vocabulary)
        lookup.times_left_out(self.left_out, "")
        if self.vocabulary.forms.has_lemmas:
            self.vocabulary.forms.lemma("no-such-word")  # loads the dictionary

    def find(self, word: str) -> int | None:
        """The id of the word, in whatever case it is typed, or None."""
        return lookup.look_up(self.vocabulary, word)

    def id_of(self, word: str) -> int:
        """As `find`, but raises UnknownWord with the reason and close spellings."""
        found = self.find(word)
        if found is None:
            raise lookup.unknown(self.vocabulary, self.left_out, word)
        return found

    def resolve(self, word: str) -> tuple[str, Floats]:
        """The word as the vocabulary spells it, and its vector, from subwords if need be."""
        is_unseen = self.unseen is not None and " " not in word and self.find(word) is None
        if is_unseen and self.unseen and (vector := self.unseen(fold(word))) is not None:
            return fold(word), vector
        found = self.id_of(word)
        return self.vocabulary.words[found], self.vectors[found]

    def vector(self, word: str) -> Floats:
        return self.resolve(word)[1]

    def units_of(self, words: Iterable[str]) -> Floats:
        return unit_rows(np.array([self.vector(word) for word in words], np.float32))

    def combined(self, terms: Scored) -> Floats:
        """The weighted sum of the words' unit vectors."""
        weights = np.array([weight for _, weight in terms], np.float32)
        return weights @ self.units_of(word for word, _ in terms)

    def cosines(self, direction: Floats) -> Floats:
        """Every word's cosine with `direction`."""
        cosines = search.dots_with(self.vectors, unit_rows(direction).astype(self.vectors.dtype))
        cosines *= self.inverse_lengths
        return np.clip(cosines, -1, 1, out=cosines)

    def ranking(self, scores: Floats, terms: Scored, rank: str = "careful") -> Ranking:
        """`scores` has each word's score for the query `terms`. They must be cosines if `rank` is careful."""
        if not is_careful(self.vocabulary, rank):
            return Ranking(scores, scores)
        words, found = self.vocabulary.words, self.find(terms[0][0]) if len(terms) == 1 else None
        return with_care(scores, self._doubts, words, "" if found is None else words[found])

    def top(self, ranking: Ranking, n: int, without: Iterable[str] = ()) -> Scored:
        """The first n words with their scores, leaving out those of `without`."""
        banned = {self.find(word) for word in without}
        ids = [i for i in ranking.best(n + len(banned)).tolist() if i not in banned]
        return [(self.vocabulary.words[i], float(ranking.scores[i])) for i in ids[: max(n, 0)]]

    def nearest(
        self, terms: Scored, n: int = 10, allowed: Flags | None = None, rank: str = "careful"
    ) -> Scored:
        cosines = self.cosines(self.combined(terms))
        if allowed is not None:
            cosines[~allowed] = -np.inf
        return self.top(self.ranking(cosines, terms, rank), n, without=(word for word, _ in terms))

    def neighbours(
        self, word: str, n: int = 10, allowed: Flags | None = None, rank: str = "careful"
    ) -> Scored:
        return self.nearest([(word, 1)], n, allowed, rank)

    def analogy(self, a: str, b: str, c: str, n: int = 10, rank: str = "careful") -> Scored:
        """a is to b as c is to what?"""
        return self.nearest([(b, 1), (a, -1), (c, 1)], n, rank=rank)

    def similarity(self, a: str, b: str) -> float:
        first, second = self.units_of([a, b])
        return float(np.clip(first @ second, -1, 1))

    def belonging(self, words: Sequence[str]) -> Scored:
        """Each word's cosine with the mean of all, the odd one out first."""
        units = self.units_of(words)
        cosines = units @ unit_rows(units.mean(axis=0))
        return sorted(zip(words, cosines.tolist(), strict=True), key=lambda pair: pair[1])
