"""What every layout does with points on the plane. Loading this needs no Numba."""

import numpy as np

from w2vgui.analysis.alignment import procrustes
from w2vgui.core.arrays import Floats, Ints
from w2vgui.vectors.embedding import unit_rows

_EXACT_DIM = 512  # wider vectors are first narrowed, since the exact answer costs dim^3


def pca(vectors: Floats) -> Floats:
    """The first two principal components. Each one's longer tail points the positive way."""
    # scikit-learn's is no faster (3 ms for 5,000 words), and its import adds 1 s to the first map.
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
    return points @ procrustes(points, previous)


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
