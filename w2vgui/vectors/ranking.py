"""The order of a search's answers. Every list of nearest words is made here."""

from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.search import best

RANKS = {"careful": "With care", "cosine": "By cosine"}
# In standard errors. With more, two halves of a text agree better, but the lists lose their variety.
CAUTION = 1.0
_NEAR = 40  # a misspelling is looked for among so many of the highest cosines
_SHORTEST_MISSPELT = 4  # shorter words are one slip from many others


def doubts_of(counts: Ints) -> Floats:
    """What a cosine of 0 loses: some standard errors of a correlation that is measured on so many uses."""
    return (CAUTION / np.sqrt(np.maximum(counts, 1))).astype(np.float32)


def discounted(cosines: Floats, counts: Ints) -> Floats:
    """The merits of words with these counts. It serves a table of many queries too."""
    return _less_doubts(cosines, doubts_of(counts))


def _less_doubts(cosines: Floats, doubts: Floats) -> Floats:
    """The discount vanishes as the cosine nears 1, so a rare word that is very near keeps its place."""
    merits = np.maximum(cosines, np.zeros_like(doubts))  # far quicker than against a scalar
    merits *= merits
    merits -= 1
    merits *= doubts
    merits += cosines
    return merits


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


class Ranking(NamedTuple):
    scores: Floats  # what is shown of each word; -inf for one that may not be an answer
    merits: Floats  # what the words are ordered by

    def best(self, n: int) -> Ints:
        """The ids of the first n words."""
        return best(self.merits, n)

    def place(self, word_id: int) -> int:
        """1 is the top."""
        return 1 + int(np.count_nonzero(self.merits > self.merits[word_id]))


def with_care(cosines: Floats, doubts: Floats, words: list[str], query: str) -> Ranking:
    """`query` is empty unless it is one word."""
    merits = _less_doubts(cosines, doubts)
    if len(query) >= _SHORTEST_MISSPELT and query.isalpha():
        # Chance rarely makes a word both near the query and spelt like it, so that one is not doubted.
        for i in best(cosines, _NEAR).tolist():
            if is_one_slip(query, words[i]):
                merits[i] = cosines[i]
    return Ranking(cosines, merits)
