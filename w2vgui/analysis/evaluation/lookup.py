"""Finds a benchmark's words among a model's, whatever their case."""

import re
from collections.abc import Iterable
from itertools import chain

import numpy as np

from w2vgui.analysis.evaluation.columns import PART_OF_SPEECH
from w2vgui.core.arrays import Ints
from w2vgui.core.spelling import fold
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.lookup import spellings_of

_TAG = re.compile(rf"(?<=.)[-_/.#|]({PART_OF_SPEECH})$", re.IGNORECASE)


class Lookup:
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

    def ids(self, rows: Iterable[tuple[str, ...]]) -> Ints:
        """An id for each word of each row; -1 for a word that is missing."""
        table = list(rows)
        words = list(chain.from_iterable(table))
        found = {word: min(self.spellings(word), default=-1) for word in set(words)}
        # A set may tag its words, as in king-n. So may a model, and then they match as they are.
        if 2 * sum(bool(_TAG.search(word)) for word in found) > len(found):
            bare = {word: min(self.spellings(_TAG.sub("", word)), default=-1) for word in found}
            found = max(found, bare, key=lambda ids: sum(row >= 0 for row in ids.values()))
        return np.fromiter(map(found.get, words), np.int64, len(words)).reshape(len(table), -1)
