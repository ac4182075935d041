"""The compiled sums behind the vectors of uses. `rows[id]` is a word's row of `table`."""

import numpy as np

from w2vgui.compiled.jit import inner, kernel
from w2vgui.core.arrays import Floats, Ints


@kernel(fastmath=True, _nrt=True)
def add_uses(
    ids: Ints,
    rows: Ints,
    table: Floats,
    passage_starts: Ints,
    positions: Ints,
    nearness: Floats,
    targets: Ints,
    sums: Floats,
) -> None:
    """Adds the unit vector of the use at positions[i] to sums[targets[i]].

    A word d places away has the weight nearness[d - 1].
    """
    window = len(nearness)
    around = np.empty(table.shape[1], np.float32)
    company, weights = np.zeros(2 * window + 3, np.uint32), np.zeros(2 * window + 3, np.float32)
    start = end = 0
    for i in range(len(positions)):
        position = positions[i]
        if not start <= position < end:
            start, end = _passage_around(passage_starts, position)
        count = 0
        for other in range(max(start, position - window), min(end, position + window + 1)):
            if other != position:
                company[count], weights[count] = rows[ids[other]], nearness[abs(other - position) - 1]
                count += 1
        for spare in range(count, count + 3):
            weights[spare] = 0
        for d in range(len(around)):
            around[d] = 0
        for k in range(0, count, 4):  # four rows at once, so that the waits for memory overlap
            r0, r1, r2, r3 = company[k], company[k + 1], company[k + 2], company[k + 3]
            w0, w1, w2, w3 = weights[k], weights[k + 1], weights[k + 2], weights[k + 3]
            for d in range(len(around)):
                around[d] += w0 * table[r0, d] + w1 * table[r1, d] + w2 * table[r2, d] + w3 * table[r3, d]
        square = np.float32(0)
        for d in range(len(around)):
            square += around[d] * around[d]
        if square > 0:
            target, scale = np.uint64(targets[i]), np.float32(1) / np.sqrt(square)
            for d in range(len(around)):
                sums[target, d] += scale * around[d]


@kernel(fastmath=True)
def add_stretches(ids: Ints, rows: Ints, table: Floats, starts: Ints, ends: Ints, sums: Floats) -> None:
    """Adds the words from starts[i] up to ends[i] to sums[i]."""
    for i in range(len(starts)):
        rest = ends[i] - (ends[i] - starts[i]) % 4
        for at in range(starts[i], rest, 4):  # four rows at once, so that the waits for memory overlap
            r0, r1, r2, r3 = rows[ids[at]], rows[ids[at + 1]], rows[ids[at + 2]], rows[ids[at + 3]]
            for d in range(table.shape[1]):
                sums[i, d] += table[r0, d] + table[r1, d] + table[r2, d] + table[r3, d]
        for position in range(rest, ends[i]):
            row = rows[ids[position]]
            for d in range(table.shape[1]):
                sums[i, d] += table[row, d]


@inner
def _passage_around(starts: Ints, position: int) -> tuple[int, int]:
    low, size = 0, len(starts) - 1
    while size > 1:  # without a branch, which would be guessed wrong half the time
        half = size // 2
        low += half * (starts[low + half] <= position)
        size -= half
    return starts[low], starts[low + 1]
