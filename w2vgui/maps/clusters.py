"""Groups of similar words, named by their most central ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.maps.scene import NAME_JOINT
from w2vgui.vectors.embedding import unit_rows

MOST_CLUSTERS = 16
_NAME_WORDS = 3
_RARITY = 0.55  # how much less typical the rarest member counts than the most frequent
_COMMON_WORDS, _COMMONNESS = 100, 0.25  # the same, for the most frequent words of the whole map
_SIZE_WEIGHT = 0.5  # with Ward's 1, a large family is cut up before two small ones are told apart
_REGROUPING_GAIN, _ROUNDS_PER_REGROUPING = 1.1, 3
_PLACE_WEIGHT = 0.6  # how much the place on the map counts beside the vector; it keeps a cluster in one piece
_LOYALTY, _NAME_LOYALTY = 0.015, 0.04  # a word changes cluster, or a name its words, only for a greater gain


@dataclass(frozen=True, eq=False)
class Clusters:
    labels: Ints  # each word's cluster
    central: list[list[int]]  # the rows that name each cluster

    def names(self, words: Sequence[str]) -> list[str]:
        return [NAME_JOINT.join(words[row] for row in rows) for rows in self.central]

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.labels == cluster)

    def typical_first(self, cluster: int, unit: Floats) -> list[int]:
        """The members: those of the name, and then the others from the most typical to the least."""
        members, named = self.members(cluster), self.central[cluster]
        ranked = members[np.argsort(-_typicality(unit, members), kind="stable")].tolist()
        return [*named, *(row for row in ranked if row not in named)]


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
    for done in range(rounds):
        if done % _ROUNDS_PER_REGROUPING == 0:
            labels = _regrouped(labels, features, count)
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


def _regrouped(labels: Ints, features: Floats, count: int) -> Ints:
    """Joins the two clusters that are most alike, if another has halves that differ more, and splits that.

    Left alone, k-means cuts up a large family of words while small, unrelated ones share a name.
    """
    if count < 3:
        return labels
    centres, sizes = _centres(features, labels, count), np.bincount(labels, minlength=count)
    apart = _difference(centres[:, None], centres, sizes[:, None], sizes)
    apart[np.diag_indices(count)] = np.inf
    larger, smaller = sorted(divmod(int(apart.argmin()), count), key=lambda cluster: -sizes[cluster])
    others = [cluster for cluster in range(count) if cluster not in (larger, smaller) and sizes[cluster] > 1]
    splits = [_split(features, np.flatnonzero(labels == cluster)) for cluster in others]
    difference, leaving = max(splits, key=lambda split: split[0], default=(0, []))
    if difference <= _REGROUPING_GAIN * apart.min():
        return labels
    labels = np.where(labels == smaller, larger, labels)
    labels[leaving] = smaller
    return labels


def _split(features: Floats, members: Ints) -> tuple[float, Ints]:
    """How much the two halves of a cluster differ, and the smaller half."""
    centred = features[members] - features[members].mean(axis=0)
    along = centred[:, -1]
    for _ in range(4):  # towards the direction of most variance
        along = unit_rows(centred @ (along @ centred))
    for _ in range(3):
        side = (along > 0).astype(np.int64)
        first, second = _centres(centred, side, 2)
        along = centred @ (second - first) - (second @ second - first @ first) / 2
    sizes = np.bincount(side, minlength=2)
    return float(_difference(first, second, *sizes)), members[side == sizes.argmin()]


def _difference(centre: Floats, other: Floats, size: Ints, other_size: Ints) -> Floats:
    """Ward's distance between two groups, but with less weight on their sizes."""
    weight = size * other_size / np.maximum(size + other_size, 1)
    return ((centre - other) ** 2).sum(axis=-1) * weight**_SIZE_WEIGHT


def _typicality(unit: Floats, members: Ints) -> Floats:
    """Each member's cosine with their centre. It counts for less if the word is so rare that a reader may
    not know it, or so common that it says little."""
    vectors = unit[members]
    cosines = vectors @ unit_rows(vectors.sum(axis=0))
    rarity = np.sqrt(np.linspace(0, 1, len(members)))
    commonness = np.clip(2 - members / min(_COMMON_WORDS, len(unit) / 15), 0, 1)
    return cosines * (1 - _RARITY * rarity) * (1 - _COMMONNESS * commonness)


def _central(words: Sequence[str], unit: Floats, members: Ints, named: list[int]) -> list[int]:
    """The most typical members, with a preference for those that were `named` before."""
    if not len(members):
        return []
    scores = _typicality(unit, members) + _NAME_LOYALTY * np.isin(members, named)
    scores -= _COMMONNESS * np.array([words[row] in ENGLISH for row in members.tolist()])
    by_stem: dict[str, int] = {}  # so that a name is not three forms of one word
    for row in members[np.argsort(-scores, kind="stable")[:20]].tolist():
        by_stem.setdefault(words[row][:4], row)
    return sorted(list(by_stem.values())[:_NAME_WORDS])
