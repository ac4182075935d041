"""The three ways to flatten vectors, and where more words belong on a map. Loading this needs no Numba."""

import contextlib
import io
import re

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.vectors.embedding import Embedding, unit_rows

_EXACT_DIM = 512  # wider vectors are first narrowed, since the exact answer costs dim^3

_ITERATIONS = 1000
_FEW_WORDS = 3000  # below this, threads on a busy computer spend their time waiting for each other


def pca(vectors: Floats) -> Floats:
    """The first two principal components. Each one's longer tail points the positive way."""
    centred = vectors - vectors.mean(axis=0)
    if centred.shape[1] > _EXACT_DIM:
        basis = np.random.default_rng(0).standard_normal((centred.shape[1], 64), np.float32)
        for _ in range(4):
            basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
        centred = centred @ basis
    directions = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :2]
    points = np.zeros((len(vectors), 2), np.float32)
    points[:, : directions.shape[1]] = centred @ directions
    return np.where((points**3).sum(axis=0) < 0, -points, points)


def spread(points: Floats) -> float:
    """The root mean square distance from the middle."""
    return float(np.sqrt(points.var(axis=0).sum()))


def standardised(points: Floats) -> Floats:
    """Centred and with a spread of 1, so that one map can follow another in the same view."""
    return ((points - points.mean(axis=0)) / (spread(points) or 1)).astype(np.float32, order="C")


def turned_like(points: Floats, previous: Floats) -> Floats:
    """`points`, rotated or mirrored to lie as near to `previous` as they can."""
    left, _, right = np.linalg.svd(points.T @ previous)
    return points @ (left @ right)


def tsne(unit: Floats, progress: Progress = silent) -> Floats:
    """t-SNE with scikit-learn's defaults, as far as the number of words allows."""
    flat = standardised(pca(unit))
    if len(unit) < 4 or not np.ptp(flat[:, 0]):  # scikit-learn crashes on a start with no spread
        return flat
    progress("Running t-SNE", 0)
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    method = TSNE(
        perplexity=min(30, (len(unit) - 1) / 3),
        init=flat * (1e-4 / flat[:, 0].std()),  # its own start, which it can't make from one dimension
        max_iter=_ITERATIONS,
        random_state=0,
        verbose=2,
    )
    threads = 1 if len(unit) < _FEW_WORDS else None
    with contextlib.redirect_stdout(_Log(progress)), threadpool_limits(threads, "openmp"):
        return standardised(method.fit_transform(unit))


class _Log(io.StringIO):
    """Turns what t-SNE prints into progress, which it reports in no other way."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, text: str) -> int:
        if reached := re.search(r"Iteration (\d+): error", text):
            self._progress("Running t-SNE", int(reached[1]) / _ITERATIONS)
        return len(text)


METHODS = {"live": "Live layout", "pca": "PCA", "tsne": "t-SNE"}
DEFAULT_WORDS = 5_000
MAX_WORDS = 100_000  # the neighbour search grows with the square of this


def project(unit: Floats, method: str, progress: Progress = silent) -> Floats:
    """A point for each vector of length 1."""
    if method == "live":
        from w2vgui.maps.layout.live import lay_out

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
