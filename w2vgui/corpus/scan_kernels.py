"""The compiled loops that number the chunks of a block and spell them out as word ids."""

import numpy as np

from w2vgui.compiled.instructions import prefetch
from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Ints

LINE_END = -1
_SPACE, _NEWLINE = 32, 10
_AHEAD = 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ALL = np.uint64(2**64 - 1)
_LONG = np.uint64(2**63)


@kernel(inline="always")
def _mixed(key: np.uint64) -> np.uint64:
    key = (key ^ (key >> np.uint64(32))) * _MIXER
    return (key ^ (key >> np.uint64(29))) * _MIXER


@kernel(inline="always")
def _key(eights: Ints, start: int, end: int) -> np.uint64:
    """Up to seven bytes are their own key. A longer chunk has a 63-bit hash."""
    length = end - start
    if length < 8:
        return eights[np.uint64(start)] & ~(_ALL << np.uint64(8 * length))
    key = _mixed(_mixed(np.uint64(length)) ^ eights[np.uint64(start)])
    for at in range(start + 8, end - 8, 8):
        key = _mixed(key ^ eights[np.uint64(at)])
    return _mixed(key ^ eights[np.uint64(end - 8)]) | _LONG


@kernel(inline="always")
def _home(key: np.uint64, last_slot: np.uint64) -> np.uint64:
    return (key * _MIXER >> np.uint64(40)) & last_slot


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
        prefetch(np.int64(table.ctypes.data) + table.strides[0] * np.int64(coming))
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
