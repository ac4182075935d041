"""Scans a large text with compiled loops. Python sees only the chunks that are new."""

from array import array

import numpy as np

from w2vgui.compiled.aside import compiler_aside
from w2vgui.compiled.instructions import address_of, prefetch
from w2vgui.compiled.jit import inner, kernel
from w2vgui.core.arrays import Ints
from w2vgui.core.progress import Progress
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.tokens import MIXER, Lexicon, ScannedBlock
from w2vgui.corpus.words import Tokeniser

LINE_END = -1
_SPACE, _NEWLINE = 32, 10
_AHEAD = 16
_ALL = np.uint64(2**64 - 1)
_LONG = np.uint64(2**63)

SLOTS = 1 << 22
_MOST_SPELLED_WORDS = 1 << 24
_STAGE = "Preparing to read"


@inner
def _mixed(key: np.uint64) -> np.uint64:
    key = (key ^ (key >> np.uint64(32))) * MIXER
    return (key ^ (key >> np.uint64(29))) * MIXER


@inner
def _key(eights: Ints, start: int, end: int) -> np.uint64:
    """Up to seven bytes are their own key. A longer chunk has a 63-bit hash."""
    length = end - start
    if length < 8:
        return eights[np.uint64(start)] & ~(_ALL << np.uint64(8 * length))
    key = _mixed(_mixed(np.uint64(length)) ^ eights[np.uint64(start)])
    for at in range(start + 8, end - 8, 8):
        key = _mixed(key ^ eights[np.uint64(at)])
    return _mixed(key ^ eights[np.uint64(end - 8)]) | _LONG


@inner
def _home(key: np.uint64, last_slot: np.uint64) -> np.uint64:
    return (key * MIXER >> np.uint64(40)) & last_slot


@kernel
def number_chunks(
    data: Ints, eights: Ints, table: Ints, known: int, gaps: Ints, keys: Ints, chunks: Ints, unseen: Ints
) -> tuple[int, int]:
    """Fills `chunks` with a number for each chunk or line end, and `unseen` with the new chunks, one a line.

    `eights[i]` is the eight bytes from data[i]. Each slot of `table` has a key and a number, and `known`
    are full. Returns the used lengths of `chunks` and `unseen`. The work is in three loops, so that a
    mispredicted branch in one doesn't hold up the memory reads of another.
    """
    gap_count = 0
    for at in range(len(data)):
        gaps[np.uint64(gap_count)] = at
        gap_count += data[at] <= _SPACE
    start = 0
    for gap in range(gap_count):
        keys[gap] = _key(eights, start, np.int64(gaps[gap]))
        start = gaps[gap] + 1
    last_slot = np.uint64(len(table) - 1)
    used = unseen_used = 0
    for gap in range(gap_count):
        coming = _home(keys[np.uint64(min(gap + _AHEAD, gap_count - 1))], last_slot)
        prefetch(address_of(table, np.int64(coming)))
        key, end = keys[gap], gaps[gap]
        if key:
            slot = _home(key, last_slot)
            while table[slot, 0] != key:
                if table[slot, 0]:
                    slot = (slot + np.uint64(1)) & last_slot
                    continue
                table[slot, 0], table[slot, 1] = key, known
                known += 1
                for at in range(gaps[gap - 1] + 1 if gap else 0, end):
                    unseen[unseen_used] = data[at]
                    unseen_used += 1
                unseen[unseen_used] = _NEWLINE
                unseen_used += 1
            chunks[np.uint64(used)] = table[slot, 1]
            used += 1
        if data[np.uint64(end)] == _NEWLINE:
            chunks[used] = LINE_END
            used += 1
    return used, unseen_used


@kernel
def spell_out(chunks: Ints, spellings: Ints, more: Ints, ids: Ints, words_so_far: Ints) -> tuple[int, int]:
    """Fills `ids` and `words_so_far`, and returns their used lengths.

    A chunk that is one word has its id in `spellings`. Any other has ~at, and more[at] is the number of its
    words, which follow it.
    """
    used = lines = 0
    for chunk in chunks:
        if chunk == LINE_END:
            words_so_far[lines] = used
            lines += 1
            continue
        spelling = spellings[np.uint64(chunk)]
        if spelling >= 0:
            ids[np.uint64(used)] = spelling
            used += 1
        else:
            at = ~spelling
            for offset in range(more[at]):
                ids[used] = more[at + 1 + offset]
                used += 1
    return used, lines


class CompiledScanner:
    def __init__(self, tokeniser: Tokeniser, lexicon: Lexicon) -> None:
        self._tokeniser, self._lexicon = tokeniser, lexicon
        self._room = 0
        self._forget_chunks()

    def scan(self, block: bytes) -> ScannedBlock:
        """The result is overwritten by the next call."""
        size = len(block)
        if size > self._room:
            self._make_room(2 * size)
        # In an unspaced script nearly every chunk is new, and the table would grow as large as the text.
        if len(self._spellings) + size // 2 > 0.75 * SLOTS or len(self._more) > _MOST_SPELLED_WORDS:
            self._forget_chunks()
        padded = block + bytes(8)
        data = np.frombuffer(padded, np.uint8, size)
        eights = np.ndarray(size + 1, "<u8", padded, strides=(1,))
        used, unseen = number_chunks(
            data,
            eights,
            self._table,
            len(self._spellings),
            self._gaps,
            self._keys,
            self._chunks,
            self._unseen,
        )
        self._spell(self._unseen[:unseen].tobytes().decode().split("\n")[:-1])
        spellings, more = np.frombuffer(self._spellings, np.int32), np.frombuffer(self._more, np.int32)
        words, lines = spell_out(self._chunks[:used], spellings, more, self._ids, self._words_so_far)
        del spellings, more  # a debugger may keep this frame, and an array in view can't grow
        return ScannedBlock(self._ids[:words], self._words_so_far[:lines], np.flatnonzero(data == ord("\n")))

    def _spell(self, chunks: list[str]) -> None:
        lexicon, spellings, more = self._lexicon, self._spellings, self._more
        for words in map(self._tokeniser.words, chunks):
            if len(words) == 1:
                spellings.append(lexicon.setdefault(words[0], len(lexicon)))
            else:
                spellings.append(~len(more))
                more.append(len(words))
                more.extend(map(lexicon.__getitem__, words))

    def _forget_chunks(self) -> None:
        self._table = np.zeros((SLOTS, 2), np.uint64)
        self._spellings, self._more = array("i"), array("i")

    def _make_room(self, size: int) -> None:
        """A block has no more chunks, words or lines than it has bytes."""
        self._room = size
        self._gaps, self._chunks, self._ids = np.empty((3, size + 1), np.int32)
        self._keys = np.empty(size, np.uint64)
        self._unseen = np.empty(size, np.uint8)
        self._words_so_far = np.empty(size, np.int64)


def compile_scanner(progress: Progress) -> None:
    progress(_STAGE, 0.0)
    CompiledScanner(Tokeniser(ReadSettings()), Lexicon()).scan(b"word\n")


compile_aside = compiler_aside(compile_scanner, spell_out, _STAGE)
