"""Finds a benchmark's words among a model's, whatever their case."""

from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary


class Lookup:
    """The most frequent words. Of several spellings (Paris, paris), the most frequent stands for all."""

    def __init__(self, words: list[str]) -> None:
        self._first: dict[str, int] = {}
        self.standing_for = [self._first.setdefault(fold(word), row) for row, word in enumerate(words)]
        self.other_spellings: dict[int, list[int]] = defaultdict(list)
        for row, first in enumerate(self.standing_for):
            if row != first:
                self.other_spellings[first].append(row)

    def ids(self, rows: Iterable[tuple[str, ...]]) -> Ints:
        """An id for each word of each row; -1 for a word that is missing."""
        table = list(rows)
        found = {word: self._first.get(fold(word), -1) for word in set().union(*table)}
        return np.array([[found[word] for word in row] for row in table])


# The snapshots of one training share a vocabulary, so a live curve folds its words only once.
_LOOKUPS: WeakKeyDictionary[Vocabulary, dict[int, Lookup]] = WeakKeyDictionary()


def lookup_in(vocabulary: Vocabulary, limit: int) -> Lookup:
    known = _LOOKUPS.setdefault(vocabulary, {})
    if limit not in known:
        known[limit] = Lookup(vocabulary.words[:limit])
    return known[limit]
