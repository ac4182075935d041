"""Finds a benchmark's words among a model's, whatever their case."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, filterfalse
from weakref import WeakKeyDictionary

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary


class Lookup:
    """The most frequent words. Of several spellings (Paris, paris), the most frequent stands for all."""

    def __init__(self, vocabulary: Vocabulary, limit: int) -> None:
        self._index, self._limit = vocabulary.index, limit
        # Most words are their own folded spelling, and the vocabulary's index finds those.
        words = vocabulary.words[:limit]
        self._unusual: dict[str, list[int]] = defaultdict(list)
        plain = "".join(filter(str.isascii, words))
        others = [*filterfalse(str.isascii, words)]
        for listing, suspects in ((plain, filterfalse(str.islower, words)), (" ".join(others), others)):
            if fold(listing) != listing:
                for word in suspects:
                    self._unusual[fold(word)].append(self._index[word])

    def spellings(self, word: str) -> list[int]:
        """The ids of the word in any case, most frequent first."""
        folded = fold(word)
        row = self._index.get(folded, self._limit)
        plain = [row] if row < self._limit else []
        return sorted({*plain, *self._unusual[folded]}) if folded in self._unusual else plain

    def ids(self, rows: Iterable[tuple[str, ...]]) -> Ints:
        """An id for each word of each row; -1 for a word that is missing."""
        table = list(rows)
        words = list(chain.from_iterable(table))
        found = {word: min(self.spellings(word), default=-1) for word in set(words)}
        return np.fromiter(map(found.get, words), np.int64, len(words)).reshape(len(table), -1)


# The snapshots of one training share a vocabulary, so a live curve folds its words only once.
_LOOKUPS: WeakKeyDictionary[Vocabulary, dict[int, Lookup]] = WeakKeyDictionary()


def lookup_in(vocabulary: Vocabulary, limit: int) -> Lookup:
    known = _LOOKUPS.setdefault(vocabulary, {})
    if limit not in known:
        known[limit] = Lookup(vocabulary, limit)
    return known[limit]
