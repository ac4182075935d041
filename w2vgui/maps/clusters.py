"""Groups of similar words, named by their most central ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.maps.scene import NAME_JOINT

MOST_CLUSTERS = 16
_NAME_WORDS = 3
_COHERENCE = 0.3
_PLACE_WEIGHT = 0.6  # how much the place on the map counts beside the vector; it keeps a cluster in one piece
_LOYALTY = 0.015  # a word changes cluster, or a name its words, only for a gain above this


@dataclass(frozen=True, eq=False)
class Clusters:
    labels: Ints  # each word's cluster
    central: list[list[int]]  # the rows that name each cluster

    def names(self, words: Sequence[str]) -> list[str]:
        return [NAME_JOINT.join(words[row] for row in rows) for rows in self.central]

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.labels == cluster)


def find_clusters(
    words: Sequence[str],
    unit: Floats,
    points: Floats | None,
    previous: Clusters | None = None,
    rounds: int = 30,
) -> Clusters:
    """k-means on vectors in order of frequency. Clusters keep the numbers that they had in `previous`.

    Give `points` only for a map that keeps neighbours together.
    """
    count = int(np.clip(np.sqrt(len(unit) / 6), 1, MOST_CLUSTERS))
    features = unit if points is None else np.hstack([unit, _PLACE_WEIGHT * points])
    labels = previous.labels if previous else _seeded(features, count)
    for _ in range(rounds):
        labels = _balanced(labels, features, count)
        centres = _centres(features, labels, count)
        closeness = features @ centres.T - (centres**2).sum(axis=1) / 2
        closeness[np.arange(len(labels)), labels] += _LOYALTY / rounds
        labels = closeness.argmax(axis=1)
    names = previous.central if previous else [[]] * count
    return Clusters(
        labels, [_central(words, unit, np.flatnonzero(labels == c), names[c]) for c in range(count)]
    )


def _seeded(features: Floats, count: int) -> Ints:
    """Labels from k-means++: each seed is drawn by its squared distance from the seeds before it."""
    # scikit-learn's takes 1 s to import, and then 16 ms for 5,000 words where this takes 9.
    random = np.random.default_rng(0)
    labels, gaps = np.zeros(len(features), np.int64), np.full(len(features), 1e9)
    for cluster in range(count):
        seed = features[random.choice(len(gaps), p=gaps / gaps.sum())]
        new_gaps = ((features - seed) ** 2).sum(axis=1) + 1e-9
        labels[new_gaps < gaps] = cluster
        gaps = np.minimum(gaps, new_gaps)
    return labels


def _centres(features: Floats, labels: Ints, count: int) -> Floats:
    belongs = (labels == np.arange(count)[:, None]).astype(features.dtype)
    return belongs @ features / np.maximum(belongs.sum(axis=1, keepdims=True), 1)


def _balanced(labels: Ints, features: Floats, count: int) -> Ints:
    """A cluster that has nearly emptied takes half of the largest."""
    sizes = np.bincount(labels, minlength=count)
    if sizes.min() * 20 * count >= len(labels):
        return labels
    largest = np.flatnonzero(labels == sizes.argmax())
    centred = features[largest] - features[largest].mean(axis=0)
    labels = labels.copy()
    labels[largest[centred @ centred[(centred**2).sum(axis=1).argmax()] > 0]] = sizes.argmin()
    return labels


def _central(words: Sequence[str], unit: Floats, members: Ints, named: list[int]) -> list[int]:
    """The most central of the more frequent members, which a reader is likelier to know."""
    if not len(members):
        return []
    known = members[: np.clip(len(members) // 4, 12, 90)]
    loyalty = _LOYALTY * np.isin(known, named)
    scores = unit[known] @ unit[members].mean(axis=0) + loyalty
    # Words that go with the first read as one name, even where a cluster holds several families.
    scores += _COHERENCE * (unit[known] @ unit[known[scores.argmax()]]) + loyalty
    by_stem: dict[str, int] = {}  # so that a name is not three forms of one word
    for row in known[np.argsort(-scores, kind="stable")[:20]].tolist():
        by_stem.setdefault(words[row][:4], row)
    return sorted(list(by_stem.values())[:_NAME_WORDS])
