"""Each word's nearest words, and the share of them that a map keeps."""

import numpy as np

from w2vgui.compiled.jit import inner, kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, silent

_BLOCK = 256  # rows scored at once
_ASKED = 9  # of a word's neighbours, for theirs
_RUN = 64  # scores tested at once


def nearest(unit: Floats, n: int, rows: Ints | None = None, progress: Progress = silent) -> Ints:
    """The `n` other rows nearest by cosine to each of `rows` (or to every row), nearest first."""
    rows = np.arange(len(unit)) if rows is None else rows
    return _best(unit[rows], unit, rows, n, progress)


def refine(unit: Floats, found: Ints, passes: int) -> None:
    """Brings each row of `found` up to date with new vectors, from among its neighbours' neighbours.

    This is nearest-neighbour descent. It takes linear time, and misses mostly the neighbours that share
    no others with a word, which no map would keep.
    """
    unit = unit.compress(unit.any(axis=0), axis=1)  # half of a blend's columns are zero at first
    cosines, met_by = np.full(found.shape, -np.inf, np.float32), np.full(len(unit), -1, np.int32)
    words = np.arange(len(unit), dtype=np.int32)[:, None]
    # First each word meets its old neighbours again, and then the neighbours of its nearest.
    _descend(unit, words, found.copy(), found, cosines, met_by)
    random = np.random.default_rng(int(found[0, 0]))
    for _ in range(passes):
        met_by[:] = -1
        asked = found[:, :_ASKED].copy()
        asked[:, -1] = random.permutation(len(unit))  # a stranger, or a closed circle would stay closed
        _descend(unit, asked, found, found, cosines, met_by)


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
        _keep_best(scored, found[block], np.full(found[block].shape, -np.inf, table.dtype))
    return found


@kernel
def _keep_best(scores: Floats, found: Ints, bests: Floats) -> None:
    last, one = np.uint64(found.shape[1] - 1), np.uint64(1)  # unsigned, so never tested for a sign
    for i in range(len(scores)):
        best = bests[i]
        for start in range(0, scores.shape[1], _RUN):
            run = scores[i, start : start + _RUN]
            # Few runs hold a better score, and this test compiles to vector instructions.
            bar, better = best[last], False
            for j in range(len(run)):
                better |= run[j] > bar
            for j in range(len(run) if better else 0):
                if run[j] > best[last]:
                    at, score = last, run[j]
                    while at and best[at - one] < score:
                        best[at], found[i, at] = best[at - one], found[i, at - one]
                        at -= one
                    best[at], found[i, at] = score, start + j


@kernel(fastmath={"reassoc", "contract"})
def _descend(unit: Floats, asked: Ints, known: Ints, found: Ints, cosines: Floats, met_by: Ints) -> None:
    """Each word meets those that are `known` to the words that it has `asked`."""
    for i in range(len(unit)):
        met_by[i] = i
        for via in range(asked.shape[1]):
            for rank in range(known.shape[1]):
                j = known[asked[i, via], rank]
                if met_by[j] != i:
                    met_by[j], cosine = i, np.float32(0)
                    for d in range(unit.shape[1]):
                        cosine += unit[i, d] * unit[j, d]
                    if cosine > cosines[i, -1]:
                        _insert(found, cosines, i, j, cosine)
                    if cosine > cosines[j, -1]:
                        _insert(found, cosines, j, i, cosine)


@inner
def _insert(found: Ints, cosines: Floats, i: int, j: int, cosine: np.float32) -> None:
    at = found.shape[1] - 1
    for rank in range(at + 1):
        if found[i, rank] == j and cosines[i, rank] > -np.inf:
            return
    while at and cosines[i, at - 1] < cosine:
        cosines[i, at], found[i, at] = cosines[i, at - 1], found[i, at - 1]
        at -= 1
    cosines[i, at], found[i, at] = cosine, j
