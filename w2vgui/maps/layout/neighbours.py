"""Each word's nearest words, and the share of them that a map keeps."""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, silent

_BLOCK = 256  # rows scored at once
_RUN = 64  # scores tested at once


def nearest(unit: Floats, n: int, rows: Ints | None = None, progress: Progress = silent) -> Ints:
    """The `n` other rows nearest by cosine to each of `rows` (or to every row), nearest first."""
    rows = np.arange(len(unit)) if rows is None else rows
    return _best(unit[rows], unit, rows, n, progress)


def share_kept(unit: Floats, points: Floats, n: int = 10, sample: int | None = None) -> float | None:
    """How many of a word's `n` nearest neighbours are also its `n` nearest on the map, from 0 to 1.

    It is the mean over all words, or over an even `sample` of them. None if the words are too few to tell.
    """
    if len(unit) <= n + 1:
        return None
    rows = np.linspace(0, len(unit) - 1, min(sample or len(unit), len(unit))).astype(np.int64)
    # The nearest q to p has the largest p.q - |q|^2 / 2, which is one dot product in three dimensions.
    places = points.astype(np.float64)
    asked = np.column_stack([places[rows], np.ones(len(rows))])
    on_map = _best(asked, np.column_stack([places, -(places**2).sum(axis=1) / 2]), rows, n, silent)
    both = np.sort(np.hstack([nearest(unit, n, rows), on_map]), axis=1)
    return float(np.count_nonzero(both[:, 1:] == both[:, :-1]) / on_map.size)


def _best(asked: Floats, table: Floats, own_rows: Ints, n: int, progress: Progress) -> Ints:
    found = np.zeros((len(asked), min(n, len(table) - 1)), np.int32)
    scores = np.empty((min(_BLOCK, len(asked)), len(table)), table.dtype)
    for start in range(0, len(asked) if found.size else 0, _BLOCK):
        progress("Finding each word's neighbours", start / len(asked))
        block = slice(start, start + _BLOCK)
        scored = np.matmul(asked[block], table.T, out=scores[: len(asked[block])])
        scored[np.arange(len(scored)), own_rows[block]] = -np.inf
        _keep_best(scored, found[block])
    return found


@kernel
def _keep_best(scores: Floats, found: Ints) -> None:
    last = found.shape[1] - 1
    best = np.empty(last + 1, scores.dtype)
    for i in range(len(scores)):
        best[:] = -np.inf
        for start in range(0, scores.shape[1], _RUN):
            run = scores[i, start : start + _RUN]
            # Few runs hold a better score, and this test compiles to vector instructions.
            bar, better = best[last], False
            for j in range(len(run)):
                better |= run[j] > bar
            for j in range(len(run) if better else 0):
                if run[j] > best[last]:
                    at = last
                    while at and best[at - 1] < run[j]:
                        best[at], found[i, at] = best[at - 1], found[i, at - 1]
                        at -= 1
                    best[at], found[i, at] = run[j], start + j
