"""An example's input is the mean of some rows: a word's, its n-grams', or its context's."""

from typing import Any

from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.state import BLOCK

# The rows listed from the first number up to the second, and from the third up to the fourth.
Runs = tuple[int, int, int, int]


@inner
def input_rows(averages_context: bool, examples: Any, example: int, bag_starts: Any) -> Runs:
    position = examples[3 * example]
    start, end = bag_starts[position], bag_starts[position + 1]
    if averages_context:
        return bag_starts[examples[3 * example + 1]], start, end, bag_starts[examples[3 * example + 2]]
    return start, end, end, end


@inner
def gather(rows: Any, runs: Runs, hidden: int, before: int, row_bytes: int) -> None:
    a, b, c, d = runs
    if b - a == 1 and c == d:
        for column in range(0, row_bytes, VECTOR_BYTES):
            value = load(rows[a] + column)
            store(hidden + BLOCK * column, value)
            store(before + BLOCK * column, value)
        return
    share = splat(1 / (b - a + d - c))
    for column in range(0, row_bytes, VECTOR_BYTES):
        value = splat(0)
        for i in range(a, b + d - c):
            value = fma(share, load(rows[i + (c - b) * (i >= b)] + column), value)
        store(hidden + BLOCK * column, value)
        store(before + BLOCK * column, value)


@inner
def scatter(rows: Any, runs: Runs, hidden: int, before: int, row_bytes: int) -> None:
    """Each row gets the input's whole change, as in word2vec and fastText."""
    a, b, c, d = runs
    for i in range(a, b + d - c):
        row = rows[i + (c - b) * (i >= b)]
        for column in range(0, row_bytes, VECTOR_BYTES):
            change = load(hidden + BLOCK * column) - load(before + BLOCK * column)
            store(row + column, load(row + column) + change)
