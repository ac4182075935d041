"""Two sets of vectors turned to face the same way, so that a word can be compared with itself."""

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.embedding import unit_rows

# The turn is fitted on the most frequent words, whose vectors are the least noisy.
_ANCHORS_PER_DIMENSION = 10


def shared_ids(first: Vocabulary, second: Vocabulary, min_count: int = 0) -> Ints:
    """A row of ids for each vocabulary, of the words seen `min_count` times in both, the commonest first."""
    theirs = np.array([second.index.get(word, -1) for word in first.words], np.int64)
    ids = np.array([np.flatnonzero(theirs >= 0), theirs[theirs >= 0]])
    ids = ids[:, np.minimum(first.counts[ids[0]], second.counts[ids[1]]) >= min_count]
    return ids[:, np.argsort(ids.max(axis=0), kind="stable")]


def procrustes(first: Floats, second: Floats) -> Floats:
    """The rotation or reflection that brings the rows of `first` nearest to those of `second`."""
    left, _, right = np.linalg.svd(first.T @ second)
    return left @ right


def aligned(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Centred unit vectors, with `first` turned onto `second` by orthogonal Procrustes.

    Both hold the same words in the same order, most frequent first. The narrower is padded with zeros.
    """
    dim = max(first.shape[1], second.shape[1])
    first, second = (_centred(vectors, dim) for vectors in (first, second))
    anchors = slice(_ANCHORS_PER_DIMENSION * dim)
    turn = procrustes(first[anchors].astype(float), second[anchors].astype(float))
    return first @ turn.astype(first.dtype), second


def aligned_distances(first: Floats, second: Floats) -> Floats:
    """Each word's cosine distance from itself after alignment: 0 is the same use, 1 is unrelated."""
    first, second = aligned(first, second)
    return np.maximum(1 - np.einsum("wd,wd->w", first, second), 0)


def _centred(vectors: Floats, dim: int) -> Floats:
    unit = unit_rows(vectors)
    unit -= unit.mean(axis=0)
    return np.pad(unit_rows(unit), [(0, 0), (0, dim - vectors.shape[1])])
