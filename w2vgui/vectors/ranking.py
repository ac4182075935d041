"""The order of a search's answers. Every list of nearest words is made here."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.search import best

RANKS = {"careful": "With care", "cosine": "By cosine"}
# In standard errors. With more, two halves of a text agree better, but the lists lose their variety.
CAUTION = 1.25
_FREQUENT = 1000  # the words that give a first idea of the merit that a list will take
_NEAR = 40  # a misspelling is looked for among so many of the highest cosines
_SHORTEST_MISSPELT = 4  # shorter words are one slip from many others


def discounted(cosines: Floats, counts: Ints) -> Floats:
    """Each cosine less some standard errors of a correlation measured on so many uses.

    The discount vanishes as the cosine nears 1, so a rare word that is very near keeps its place.
    """
    return cosines - CAUTION * (1 - np.maximum(cosines, 0) ** 2) / np.sqrt(np.maximum(counts, 1))


def is_careful(vocabulary: Vocabulary, rank: str) -> bool:
    if rank not in RANKS:
        raise W2VError(f"The ranking must be {' or '.join(RANKS)}, not {rank!r}.")
    return rank == "careful" and vocabulary.has_counts


def is_one_slip(a: str, b: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    if abs(len(a) - len(b)) > 1 or (a[0] != b[:1] and a[-1] != b[-1:]):
        return False
    same = next((i for i, letter in enumerate(a) if letter != b[i : i + 1]), len(a))
    a, b = a[same:], b[same:]
    return a[1:] in (b[1:], b) or a == b[1:] or a == b[1::-1] + b[2:]


@dataclass(frozen=True, eq=False)
class Ranking:
    """A word's merit is never above its score, so only the few words that score enough are discounted."""

    scores: Floats  # for each word; -inf for one that may not be an answer
    vocabulary: Vocabulary | None = None  # None orders by score alone
    word: str = ""  # the query, if it is one word

    def best(self, n: int) -> Ints:
        """The ids of the first n words."""
        if self.vocabulary is None:
            return best(self.scores, n)
        frequent = self._discounted(slice(max(_FREQUENT, 4 * n)))
        ids, merits = self._reaching(np.partition(frequent, -n)[-n] if 0 < n <= len(frequent) else -np.inf)
        return ids[best(merits, n)]

    def place(self, word_id: int) -> int:
        """1 is the top."""
        ids, merits = self._reaching(self._discounted(np.array([word_id]))[0])
        return 1 + int(np.count_nonzero(merits > merits[ids == word_id]))

    def _discounted(self, ids: Ints | slice) -> Floats:
        scores = self.scores[ids]
        return scores if self.vocabulary is None else discounted(scores, self.vocabulary.counts[ids])

    def _reaching(self, score: float) -> tuple[Ints, Floats]:
        """The ids of the words that score so much, and their merits."""
        ids = np.flatnonzero(self.scores >= self.scores.dtype.type(score))
        merits = self._discounted(ids)
        if self.vocabulary is not None and len(self.word) >= _SHORTEST_MISSPELT and self.word.isalpha():
            # Chance rarely makes a word both near the query and spelt like it, so that one is not doubted.
            scores, words = self.scores[ids], self.vocabulary.words
            near = best(scores, _NEAR)
            for at, word_id in zip(near.tolist(), ids[near].tolist(), strict=True):
                if is_one_slip(self.word, words[word_id]):
                    merits[at] = scores[at]
        return ids, merits
