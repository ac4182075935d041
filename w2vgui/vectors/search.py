"""The arithmetic of a search: lengths, scores and the best few."""

import numpy as np

from w2vgui.core.arrays import Floats, Ints

# BLAS's threads wait for one another while a training has the cores, so only a larger table is worth them.
_THREADED_VALUES = 30_000_000
# 3CosMul divides by a product that can be zero.
_MUL_EPSILON = 1e-6


def inverse_lengths(vectors: Floats) -> Floats:
    """One over each vector's length; 1 for a zero vector, so that it stays zero."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    return 1 / np.where(lengths > 0, lengths, 1)


def dots_with(vectors: Floats, direction: Floats) -> Floats:
    return vectors @ direction if vectors.size > _THREADED_VALUES else np.vecdot(vectors, direction)


def dots_with_each(vectors: Floats, directions: Floats) -> Floats:
    """directions @ vectors.T for a few directions, reading the table from memory once."""
    return np.vecdot(vectors[:, None], directions).T


def multiplied(cosines: Floats, weights: list[float]) -> Floats:
    """3CosMul from a row of cosines for each term. A weight is the power of its term."""
    above, below = np.ones((2, cosines.shape[1]), np.float32)
    for row, weight in zip(cosines, weights, strict=True):
        side = above if weight > 0 else below
        side *= np.clip((1 + row) / 2, 0, 1) ** abs(weight)
    return above / (below + _MUL_EPSILON)


def best(scores: Floats, n: int) -> Ints:
    """The positions of the n highest scores above -inf, best first; the earlier wins a tie."""
    n = min(n, len(scores))
    if n < 1:
        return np.empty(0, np.intp)
    # The n-th best of a sample is a bar that few of the rest pass.
    sample = scores[: max(len(scores) // 16, 16 * n)].copy()
    sample.partition(-n)
    chosen = (scores >= sample[-n] if sample[-n] > -np.inf else scores > -np.inf).nonzero()[0]
    if len(chosen) > 16 * n:
        passed = scores[chosen]
        chosen = chosen[passed >= np.partition(passed, -n)[-n]]
    return chosen[(-scores[chosen]).argsort(kind="stable")[:n]]
