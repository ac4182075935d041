"""Inputs that are the mean of several rows: CBOW's context, or a word with its n-grams."""

from typing import Any

from w2vgui.compiled.instructions import floats_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, load, registers, splat, store
from w2vgui.training.kernel.memory import BLOCK, HIGH, LOW, POSITION
from w2vgui.training.kernel.step import fetch

# `Buffers.hidden` has BLOCK rows of each: the inputs, their values before the block's steps, and zeros.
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
        zeros = hidden + (_ZEROS + i) * row_bytes
        for slot in range(gap - first):
            listed[slot * BLOCK + i] = rows[first + slot]
        for slot in range(gap - first, count):
            listed[slot * BLOCK + i] = rows[resume - gap + first + slot]
        for slot in range(count, slots):
            listed[slot * BLOCK + i] = zeros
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
    for column in range(0, row_bytes, VECTOR_BYTES):
        fetch(to_fetch, waiting, column)
        sums = registers()
        for slot in range(slots):
            for i in range(BLOCK):
                sums[i] = sums[i] + load(integers_at(parts)[slot * BLOCK + i] + column)
        for i in range(BLOCK):
            mean = sums[i] * splat(floats_at(shares)[i])
            store(hidden + i * row_bytes + column, mean)
            store(hidden + (_BEFORE + i) * row_bytes + column, mean)


@inner
def scatter(parts: int, slots: int, hidden: int, row_bytes: int) -> None:
    """Each row gets the input's whole change, as in word2vec and fastText."""
    for column in range(0, row_bytes, VECTOR_BYTES):
        change = registers()
        for i in range(BLOCK):
            at = hidden + i * row_bytes + column
            change[i] = load(at) - load(at + _BEFORE * row_bytes)
        for slot in range(slots):
            for i in range(BLOCK):
                address = integers_at(parts)[slot * BLOCK + i] + column
                store(address, load(address) + change[i])
        for i in range(BLOCK):
            store(hidden + (_ZEROS + i) * row_bytes + column, splat(0))
