"""The flat view that keeps the most variance, and the frame in which all maps are handed out."""

import numpy as np

from w2vgui.core.arrays import Floats

_EXACT_DIM = 512  # wider vectors are first narrowed, since the exact answer costs dim^3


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
