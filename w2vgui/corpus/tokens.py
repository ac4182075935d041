"""A text as numbers: all that training needs, and all that is sent to another machine."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.core.word_forms import WordForms

STRETCH = 1 << 20
_BLOCK_WORDS = 250_000
_FEWEST_SUMMED = 5  # the words of a shorter passage could be worked out from its checksum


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

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words in the same passages, whatever the files are called or encoded in."""
        digest = hashlib.sha256("\n".join(self.vocabulary.words).encode())
        digest.update(np.ascontiguousarray(self.ids, "<i4").data)
        digest.update(np.ascontiguousarray(self.passage_starts, "<i8").data)
        return digest.hexdigest()[:32]

    @cached_property
    def checksums(self) -> tuple[Ints, Ints]:
        """The passages that are long enough for one, and the sum of the CRC-32s of each one's words."""
        words = self.vocabulary.words
        marks = np.array([zlib.crc32(word.encode(errors="replace")) for word in words], np.uint32)
        starts = self.passage_starts
        so_far = np.zeros(len(starts), np.uint32)  # at each passage's start; the sums wrap around
        before = np.zeros(1, np.uint32)
        for stretch in stretches(len(self)):
            sums = np.cumsum(marks.take(self.ids[stretch]), dtype=np.uint32) + before
            within = slice(*np.searchsorted(starts, [stretch.start, stretch.stop], "right"))
            so_far[within], before = sums[starts[within] - stretch.start - 1], sums[-1:]
        passages = np.flatnonzero(np.diff(starts) >= _FEWEST_SUMMED)
        return passages, np.diff(so_far)[passages]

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
        return counted(self.vocabulary.words, self.ids.copy(), self.passage_starts, self.vocabulary.forms)


class ScannedBlock(NamedTuple):
    ids: Ints
    words_so_far: Ints  # at the end of each line
    line_ends: Ints  # in bytes


class Lexicon(dict[str, int]):
    """Numbers words in the order in which they are first looked up."""

    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number


def stretches(length: int) -> Iterator[slice]:
    """NumPy widens indices to 8 bytes, so a long text is worked on a stretch at a time."""
    return (slice(start, min(start + STRETCH, length)) for start in range(0, length, STRETCH))


def counted(words: list[str], ids: Ints, passage_starts: Ints, forms: WordForms | None = None) -> Tokens:
    """`ids` point into `words`, and are overwritten. Equally frequent words keep their order."""
    counts = np.zeros(len(words), np.int64)
    for stretch in stretches(len(ids)):
        counts += np.bincount(ids[stretch], minlength=len(words))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    new_ids = np.zeros(len(words), np.int32)
    new_ids[order] = np.arange(len(order))
    for stretch in stretches(len(ids)):
        ids[stretch] = new_ids.take(ids[stretch])
    return Tokens(
        Vocabulary([words[i] for i in order.tolist()], counts[order], forms or WordForms()),
        ids,
        passage_starts,
    )
