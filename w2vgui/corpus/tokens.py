"""A text as numbers: all that training needs, and all that is sent to another machine."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Tokens:
    vocabulary: Vocabulary  # every word, the rare ones too
    ids: Ints  # int32, one for each running word
    passage_starts: Ints  # int64; passage p is ids[passage_starts[p] : passage_starts[p + 1]]

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def passage_count(self) -> int:
        return len(self.passage_starts) - 1

    def take(self, passages: Ints) -> "Tokens":
        """These passages, repeats allowed, with the vocabulary and counts of the whole text."""
        starts, ends = self.passage_starts[passages], self.passage_starts[passages + 1]
        ids = self.ids[concatenated_ranges(starts, ends)]
        return Tokens(self.vocabulary, ids, np.concatenate([[0], np.cumsum(ends - starts)]))

    def recounted(self) -> "Tokens":
        """The same text with a vocabulary of its own."""
        counts = np.bincount(self.ids, minlength=len(self.vocabulary))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        new_ids = np.zeros(len(counts), np.int32)
        new_ids[order] = np.arange(len(order))
        words = [self.vocabulary.words[i] for i in order.tolist()]
        return Tokens(Vocabulary(words, counts[order]), new_ids[self.ids], self.passage_starts)
