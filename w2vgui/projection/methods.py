"""The three ways to flatten vectors. Loading this needs no Numba."""

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.projection.pca import pca, standardised
from w2vgui.projection.tsne import tsne
from w2vgui.vectors.embedding import Embedding, unit_rows

METHODS = {"live": "Live layout", "pca": "PCA", "tsne": "t-SNE"}
DEFAULT_WORDS = 5_000
MAX_WORDS = 100_000  # the neighbour search grows with the square of this


def project(unit: Floats, method: str, progress: Progress = silent) -> Floats:
    """A point for each vector of length 1."""
    if method == "live":
        from w2vgui.projection.live import lay_out

        return lay_out(unit, progress)
    if method == "pca":
        return standardised(pca(unit))
    if method == "tsne":
        return tsne(unit, progress)
    raise W2VError(f"The method (--method) must be {' or '.join(METHODS)}, not {method!r}.")


def unit_vectors(embedding: Embedding, ids: Ints) -> Floats:
    return unit_rows(embedding.vectors[ids].astype(np.float32, copy=False))


def place(vectors: Floats, unit: Floats, points: Floats) -> Floats:
    """Where more words belong on a finished map: among their nearest drawn neighbours."""
    near, cosines = closest(unit_rows(vectors) @ unit.T)
    return among(points[near], cosines)


def closest(cosines: Floats) -> tuple[Ints, Floats]:
    """The columns and values of the ten highest in each row."""
    n = min(10, cosines.shape[1])
    near = np.argpartition(cosines, -n, axis=1)[:, -n:]
    return near, np.take_along_axis(cosines, near, axis=1)


def among(places: Floats, cosines: Floats) -> Floats:
    """A point for each row of neighbours, from their places and cosines."""
    pulls = weights = np.exp(20 * (cosines - cosines.max(axis=1, keepdims=True)))[..., None]
    # Their mean could fall in the gap between two clusters; their geometric median falls in one.
    for _ in range(8):
        placed = (pulls * places).sum(axis=1) / pulls.sum(axis=1)
        pulls = weights / (np.linalg.norm(places - placed[:, None], axis=2, keepdims=True) + 0.05)
    return placed.astype(np.float32)
