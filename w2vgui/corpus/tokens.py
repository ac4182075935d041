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
MIXER = np.uint64(0x9E3779B97F4A7C15)
_BLOCK_WORDS = 250_000
# Fewer words could be guessed from their checksum, or be a greeting that two texts happen to share.
_EXCERPT_WORDS = 30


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
    def checksums(self) -> Ints:
        """Of the `excerpts`, ascending, so that they tell nothing of the text's order."""
        return np.sort(self.excerpts()[2])

    def excerpts(self) -> tuple[Ints, Ints, Ints]:
        """The start, end and checksum of the fewest passages from or up to each that have 30 words."""
        starts = self.passage_starts
        crcs = [zlib.crc32(word.encode(errors="replace")) for word in self.vocabulary.words]
        marks = _scrambled(np.array(crcs, np.uint64))
        so_far = np.zeros(len(starts), np.uint64)  # at each passage's start; the sums wrap around
        before: Ints = np.zeros(1, np.uint64)
        for stretch in stretches(len(self)):
            sums = np.cumsum(marks.take(self.ids[stretch]))
            within = slice(*np.searchsorted(starts, [stretch.start, stretch.stop], "right"))
            so_far[within], before = before + sums[starts[within] - stretch.start - 1], before + sums[-1:]
        ahead = np.searchsorted(starts, starts + _EXCERPT_WORDS)
        behind = np.searchsorted(starts, starts - _EXCERPT_WORDS, "right") - 1
        opening = np.flatnonzero(ahead < len(starts))
        closing = np.flatnonzero((behind >= 0) & (ahead[behind] != np.arange(len(starts))))
        first, end = np.append(opening, behind[closing]), np.append(ahead[opening], closing)
        # Scrambled and cut short, or the difference of two would give one short passage's sum away.
        checksums = _scrambled(so_far[end] - so_far[first]) >> np.uint64(32)
        return starts[first], starts[end], checksums.astype(np.uint32)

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


def _scrambled(numbers: Ints) -> Ints:
    for _ in range(2):
        numbers = (numbers ^ numbers >> np.uint64(31)) * MIXER
    return numbers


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
