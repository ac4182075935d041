"""A word, its neighbours and their neighbours, with a line between each pair that is near."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.maps.layout.geometry import pca, standardised, turned_like
from w2vgui.maps.scene import Groups, Scene
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import candidates

_FIRST_RING = 10
_NEAR = 5  # a neighbour's own nearest words, which it is joined to
_NEW_FOR_EACH = 3
_ROUNDS = 150


@dataclass(frozen=True, eq=False)
class Graph:
    words: list[str]  # the centre, its neighbours, then theirs
    edges: list[tuple[int, int, float]]  # with their cosines
    points: Floats

    header = ("word", "neighbour", "cosine")

    @property
    def rows(self) -> list[tuple[str, str, float]]:
        return [(self.words[a], self.words[b], round(cosine, 6)) for a, b, cosine in self.edges]

    @cached_property
    def scene(self) -> Scene:
        cosines = [cosine for *_, cosine in self.edges] or [0]
        low, span = min(cosines), max(cosines) - min(cosines)
        return Scene(
            self.words,
            self.points,
            Groups(self._branches()),
            marks={0: "chosen"},
            links=[(a, b, (cosine - low) / (span or 1)) for a, b, cosine in self.edges],
            stretch=1.9,
            caption="Stronger lines join nearer words. Branches that meet share a colour.",
        )

    def _branches(self) -> Ints:
        """The parts that the graph falls into without its centre."""
        labels = np.arange(len(self.words))
        for a, b, _ in self.edges:
            if a and b:
                labels[np.isin(labels, labels[[a, b]])] = labels[[a, b]].min()
        return np.unique(labels, return_inverse=True)[1] - 1


def neighbour_graph(
    embedding: Embedding,
    word: str,
    previous: Graph | None = None,
    *,
    within: Iterable[str] | None = None,
    min_count: int = 0,
    rank: str = "careful",
) -> Graph:
    """Its words are chosen as a query's answers are. It is drawn as much like `previous` as it can be."""
    centre, allowed = embedding.resolve(word)[0], candidates(embedding, within, min_count)[0]
    if allowed is not None and (own := embedding.find(centre)) is not None:
        allowed[own] = True
    ring = embedding.neighbours(centre, _FIRST_RING, allowed, rank)
    if not ring and allowed is not None:
        raise W2VError("No word is left to draw: choose another list or a lower minimum count.")
    rows = {each: row for row, each in enumerate([centre, *dict(ring)])}
    edges = {(0, rows[each]): cosine for each, cosine in ring}
    for each, _ in ring:
        room = len(rows) + _NEW_FOR_EACH
        for other, cosine in embedding.neighbours(each, _NEAR, allowed, rank):
            if other in rows or len(rows) < room:
                pair = rows[each], rows.setdefault(other, len(rows))
                edges[min(pair), max(pair)] = cosine
    words = list(rows)
    points: Floats = standardised(pca(embedding.units_of(words))) + 0.05 * np.random.default_rng(0).normal(
        size=(len(words), 2)
    )
    before = dict(zip(previous.words, previous.points, strict=True)) if previous else {}
    if len(shared := [row for row, each in enumerate(words) if each in before]) > 2:
        places = np.array([before[words[row]] for row in shared])
        points = turned_like(points, _spread_over(places, shared, len(words)))
        points[shared] = places
    points = _stretched(points, _path_lengths(len(words), list(edges)))
    return Graph(words, [(a, b, cosine) for (a, b), cosine in edges.items()], points.astype(np.float32))


def _spread_over(places: Floats, rows: list[int], count: int) -> Floats:
    spread = np.zeros((count, 2))
    spread[rows] = places
    return spread


def _path_lengths(count: int, edges: list[tuple[int, int]]) -> Floats:
    lengths = np.where(np.eye(count, dtype=bool), 0, np.inf)
    for a, b in edges:
        lengths[a, b] = lengths[b, a] = 1.3 if a == 0 else 1
    for via in range(count):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    return lengths


def _stretched(points: Floats, lengths: Floats) -> Floats:
    """Stress majorisation: distances on the page approach those along the lines."""
    weights = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(_ROUNDS):
        gaps = points[:, None] - points
        pulls = weights * lengths / (np.linalg.norm(gaps, axis=2) + 1e-9)
        points = inverse @ (pulls[..., None] * gaps).sum(axis=1)
    return points
