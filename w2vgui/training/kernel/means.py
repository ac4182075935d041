"""Inputs that are the mean of several rows: CBOW's context, or a word with its n-grams."""

from typing import Any

from w2vgui.compiled.instructions import floats_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import LANES, VECTOR_BYTES, load, registers, splat, store
from w2vgui.training.kernel.memory import BLOCK, HIGH, LOW, POSITION
from w2vgui.training.kernel.step import fetch

# `Buffers.hidden` has the inputs, their values before the block's steps, a row of zeros, and one for waste.
_BEFORE, _ZEROS = BLOCK, 2 * BLOCK


@inner
def list_parts(
    is_cbow: bool,
    block: Any,
    rows: Any,
    bag_starts: Any,
    hidden: int,
    row_bytes: int,
    parts: int,
    shares: int,
) -> int:
    """Lists each input's rows by slot, and returns the number of slots. Rows of zeros fill the gaps."""
    slots, listed = 0, integers_at(parts)
    for i in range(BLOCK):
        slots = max(slots, _span(is_cbow, block, i, bag_starts)[3])
    for i in range(BLOCK):
        first, gap, resume, count = _span(is_cbow, block, i, bag_starts)
        floats_at(shares)[i] = 1 / max(count, 1)
        for slot in range(gap - first):
            listed[slot * BLOCK + i] = rows[first + slot]
        for slot in range(gap - first, count):
            listed[slot * BLOCK + i] = rows[resume - gap + first + slot]
        for slot in range(count, slots + 1):
            listed[slot * BLOCK + i] = hidden + _ZEROS * row_bytes
    return slots


@inner
def _span(is_cbow: bool, block: Any, i: int, bag_starts: Any) -> tuple[int, int, int, int]:
    """Where an input's rows start, where they break off and go on, and how many there are."""
    position, low, high = block[POSITION + i], block[LOW + i], block[HIGH + i]
    if low == high:
        return 0, 0, 0, 0
    start, end = bag_starts[position], bag_starts[position + 1]
    if is_cbow:
        return bag_starts[low], start, end, bag_starts[high] - bag_starts[low] - (end - start)
    return start, end, end, end - start


@inner
def gather(
    parts: int, slots: int, shares: int, hidden: int, row_bytes: int, to_fetch: int, waiting: int
) -> None:
    """Two columns at a time. An odd one at the end is done twice."""
    for column in range(0, row_bytes, 2 * VECTOR_BYTES):
        second, sums = min(column + VECTOR_BYTES, row_bytes - VECTOR_BYTES), registers()
        fetch(to_fetch, waiting, column)
        if LANES == 16:
            fetch(to_fetch, waiting, second)
        for slot in range(slots):
            for i in range(BLOCK):
                row = integers_at(parts)[slot * BLOCK + i]
                sums[i], sums[BLOCK + i] = sums[i] + load(row + column), sums[BLOCK + i] + load(row + second)
        for i in range(BLOCK):
            share, row = splat(floats_at(shares)[i]), hidden + i * row_bytes
            for copy in range(2):
                store(row + copy * _BEFORE * row_bytes + column, share * sums[i])
                store(row + copy * _BEFORE * row_bytes + second, share * sums[BLOCK + i])


@inner
def scatter(parts: int, slots: int, hidden: int, row_bytes: int) -> None:
    """Each row gets the input's whole change, as in word2vec and fastText."""
    zeros = hidden + _ZEROS * row_bytes
    for i in range(BLOCK):
        now, before = hidden + i * row_bytes, hidden + (_BEFORE + i) * row_bytes
        # Two rows at a time, from end to end, which the cache takes faster than columns.
        for slot in range(0, slots, 2):
            row, other = integers_at(parts)[slot * BLOCK + i], integers_at(parts)[(slot + 1) * BLOCK + i]
            if row == zeros:
                break
            other += row_bytes * (other == zeros)
            for column in range(0, row_bytes, VECTOR_BYTES):
                change = load(now + column) - load(before + column)
                store(row + column, load(row + column) + change)
                store(other + column, load(other + column) + change)
