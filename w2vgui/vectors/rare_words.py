"""The counts of words that were too rare to get a vector."""

import zlib
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class HashedCounts:
    """Tells how often a given word was seen, but can't list the words.

    The rarest words of a corpus are its names, numbers and addresses, so a saved file holds only this.
    """

    hashes: Ints  # uint32, ascending
    counts: Ints

    @classmethod
    def of(cls, words: "RareWords") -> "HashedCounts":
        if isinstance(words, HashedCounts):
            return words
        hashes = np.fromiter(map(_hash, words.words), np.uint32, len(words))
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], words.counts[order])

    def __len__(self) -> int:
        return len(self.hashes)

    def count(self, word: str) -> int:
        wanted = np.uint32(_hash(word))
        place = np.searchsorted(self.hashes, wanted)
        return int(self.counts[place]) if place < len(self) and self.hashes[place] == wanted else 0


RareWords = Vocabulary | HashedCounts


def _hash(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace"))
