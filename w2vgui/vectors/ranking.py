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
_FREQUENT = 2000


def discounted(cosines: Floats, counts: Ints) -> Floats:
    """Each cosine less some standard errors of a correlation measured on so many uses.

    The discount vanishes as the cosine nears 1, so a rare word that is very near keeps its place.
    """
    return cosines - CAUTION * (1 - np.maximum(cosines, 0) ** 2) / np.sqrt(np.maximum(counts, 1))


def is_careful(vocabulary: Vocabulary, rank: str) -> bool:
    if rank not in RANKS:
        raise W2VError(f"The ranking must be {' or '.join(RANKS)}, not {rank!r}.")
    return rank == "careful" and vocabulary.has_counts


@dataclass(frozen=True, eq=False)
class Ranking:
    """A word's merit is never above its score, so only the few words that score enough are discounted."""

    scores: Floats  # for each word; -inf for one that may not be an answer
    counts: Ints | None = None  # None orders by score alone

    def best(self, n: int) -> Ints:
        """The ids of the first n words."""
        if self.counts is None:
            return best(self.scores, n)
        frequent = self._merits(slice(max(_FREQUENT, 4 * n)))
        enough = np.partition(frequent, -n)[-n] if 0 < n <= len(frequent) else -np.inf
        ids = np.flatnonzero(self.scores >= self.scores.dtype.type(enough))
        return ids[best(self._merits(ids), n)]

    def place(self, word_id: int) -> int:
        """1 is the top."""
        merit = self._merits(np.array([word_id]))[0]
        rivals = np.flatnonzero(self.scores >= self.scores.dtype.type(merit))
        return 1 + int(np.count_nonzero(self._merits(rivals) > merit))

    def _merits(self, ids: Ints | slice) -> Floats:
        return self.scores[ids] if self.counts is None else discounted(self.scores[ids], self.counts[ids])
