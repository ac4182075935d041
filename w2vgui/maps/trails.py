"""Trails for the part of a training that a map did not watch, as after a change of method or size."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress
from w2vgui.maps.layout.geometry import among, closest
from w2vgui.vectors.embedding import unit_rows


@dataclass(frozen=True, eq=False)
class PastNeighbours:
    """A word's nearest words, with a row for each of some steps of a training."""

    steps: Ints
    ids: Ints
    cosines: Floats

    def places(self, points: Floats) -> dict[int, Floats]:
        """By step, where they are drawn now on a map of the most frequent words."""
        return dict(zip(self.steps.tolist(), among(points[self.ids], self.cosines), strict=True))


def past_neighbours(
    words: Mapping[str, int], moments: Iterable[tuple[int, Ints, Floats]], top: int, progress: Progress
) -> dict[str, PastNeighbours]:
    """Among the `top` most frequent words. A moment is a step, ascending word ids, and their vectors."""
    found: dict[str, list[tuple[int, Ints, Floats]]] = {}
    for step, ids, vectors in moments:
        progress("", 0)
        unit = unit_rows(vectors[ids < top].astype(np.float32))
        for word, word_id in words.items():
            others = np.flatnonzero(ids[: len(unit)] != word_id)
            if len(others) >= 10 and len(vector := vectors[ids == word_id]):
                (rows,), (cosines,) = closest((unit_rows(vector.astype(np.float32)) @ unit.T)[:, others])
                found.setdefault(word, []).append((step, ids[others[rows]], cosines))
    return {word: PastNeighbours(*map(np.array, zip(*rows, strict=True))) for word, rows in found.items()}
