"""The compiled sums behind the vectors of uses. `rows[id]` is a word's row of `table`."""

import numpy as np

from w2vgui.compiled.jit import inner, kernel
from w2vgui.core.arrays import Floats, Ints


@kernel(fastmath=True)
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
    start = end = 0
    for i in range(len(positions)):
        position = positions[i]
        if not start <= position < end:
            start, end = _passage_around(passage_starts, position)
        around[:] = 0
        for other in range(max(start, position - window), min(end, position + window + 1)):
            if other != position:
                _add(around, table[rows[ids[other]]], nearness[abs(other - position) - 1])
        square = np.float32(0)
        for d in range(len(around)):
            square += around[d] * around[d]
        if square > 0:
            _add(sums[targets[i]], around, np.float32(1) / np.sqrt(square))


@kernel(fastmath=True)
def add_stretches(ids: Ints, rows: Ints, table: Floats, starts: Ints, ends: Ints, sums: Floats) -> None:
    """Adds the words from starts[i] up to ends[i] to sums[i]."""
    for i in range(len(starts)):
        for position in range(starts[i], ends[i]):
            _add(sums[i], table[rows[ids[position]]], np.float32(1))


@inner
def _add(total: Floats, vector: Floats, weight: np.float32) -> None:
    for d in range(len(total)):
        total[d] += weight * vector[d]


@inner
def _passage_around(starts: Ints, position: int) -> tuple[int, int]:
    low, high = 0, len(starts) - 1
    while high - low > 1:
        middle = (low + high) // 2
        if starts[middle] <= position:
            low = middle
        else:
            high = middle
    return starts[low], starts[high]
