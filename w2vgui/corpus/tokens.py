"""A text as numbers: all that training needs, and all that is sent to another machine."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.vocabulary import Vocabulary

_BLOCK_WORDS = 250_000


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
        places = np.concatenate([[0], np.cumsum(ends - starts)])
        ids = np.empty(places[-1], self.ids.dtype)
        # In blocks, since indices for a whole corpus would take much memory and hold the GIL.
        cuts = np.searchsorted(places, range(0, len(ids), _BLOCK_WORDS)).tolist()
        for first, end in pairwise([*cuts, len(starts)]):
            ids[places[first] : places[end]] = self.ids[
                concatenated_ranges(starts[first:end], ends[first:end])
            ]
        return Tokens(self.vocabulary, ids, places)

    def recounted(self) -> "Tokens":
        """The same text with a vocabulary of its own."""
        counts = np.bincount(self.ids, minlength=len(self.vocabulary))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        new_ids = np.zeros(len(counts), np.int32)
        new_ids[order] = np.arange(len(order))
        words = [self.vocabulary.words[i] for i in order.tolist()]
        return Tokens(Vocabulary(words, counts[order]), new_ids[self.ids], self.passage_starts)
