"""The live layout: t-SNE's objective over a short list of neighbours, in steps cheap enough to animate.

The points are carried from one set of vectors to the next, so the picture drifts and never flips.
"""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.maps.layout.geometry import pca, spread, standardised
from w2vgui.maps.layout.neighbours import nearest
from w2vgui.maps.layout.repulsion import repel

NEAR = 15  # neighbours that attract a word
FADE = 0.92  # each pulls this much of the one before it
STEPS = 300  # from the last change of the vectors to rest
FIRST_PULL = 5.0  # t-SNE's exaggeration: strong attraction gathers the clusters
GATHERING = 0.3  # the share of the steps in which it falls to 1
MOMENTUM = 0.85
_TRAINING_AGE = 83  # a layout stays this young while it follows a training, which keeps its clusters apart
_FASTEST = 0.05  # of the map's size, that a word may move in one step while it follows a training
_LEAST_SIZE = 7  # in which untrained words make an even cloud
_CALM_STEPS = 60  # after which a layout rests while it waits for more training


class LiveLayout:
    """Call `follow` when the vectors change, and `search` and `step` until it is `settled`."""

    def __init__(self, unit: Floats, start: Floats | None = None, progress: Progress = silent) -> None:
        self._unit = unit
        self._neighbours = nearest(unit, NEAR, progress=progress)
        pulls = FADE ** np.arange(self._neighbours.shape[1])
        self._pulls = (pulls / (2 * pulls.sum())).astype(np.float32)
        self._points = standardised(pca(unit) if start is None else start)
        # Words with one vector would otherwise share one point for ever.
        self._points += 0.01 * np.random.default_rng(0).standard_normal((len(unit), 2), np.float32)
        self._speeds, self._gains = np.zeros_like(self._points), np.ones_like(self._points)
        self._next_row = self._stale_rows = self._age = self._calm = 0
        self._oldest, self._is_watched = STEPS, False

    @property
    def points(self) -> Floats:
        return standardised(self._points)

    @property
    def share_done(self) -> float:
        return self._age / STEPS

    @property
    def settled(self) -> bool:
        return self._age >= self._oldest and self._calm >= _CALM_STEPS

    def follow(self, unit: Floats, maturity: float = 1.0) -> None:
        """Takes new vectors for the same words, from a training of which the share `maturity` is done."""
        if unit is not self._unit:
            self._unit, self._stale_rows, self._calm = unit, len(unit), 0
            self._age = min(self._age, _TRAINING_AGE)
        self._oldest = STEPS if maturity >= 1 else _TRAINING_AGE
        self._age = self._age if maturity >= 1 else _TRAINING_AGE
        self._is_watched |= maturity < 1

    def search(self, rows: int, progress: Progress = silent) -> None:
        """Finds the neighbours of up to `rows` words afresh, those that have waited longest."""
        chosen = (self._next_row + np.arange(min(rows, self._stale_rows))) % len(self._unit)
        self._neighbours[chosen] = nearest(self._unit, NEAR, chosen, progress)
        self._next_row += len(chosen)
        self._stale_rows -= len(chosen)

    def step(self) -> None:
        pull = 1 + (FIRST_PULL - 1) * max(0.0, 1 - self._age / (GATHERING * STEPS))
        size = spread(self._points[:1000])
        # Untrained words have neighbours all over the map, which would draw it into one point.
        if pull > 1 and 0 < size < (least := _LEAST_SIZE if self._is_watched else 1):
            self._points *= least / size
            size = least
        fastest = np.float32(_FASTEST * max(size, 1) if self._is_watched else 1e9)
        if len(self._points) > 1:
            state = self._points, self._speeds, self._gains
            _step(*state, self._neighbours, self._pulls, np.float32(pull), fastest)
        self._age = min(self._age + 1, self._oldest)
        self._calm += not self._stale_rows


def lay_out(unit: Floats, progress: Progress = silent) -> Floats:
    """The settled layout of vectors of length 1."""
    layout = LiveLayout(unit, progress=part_of(progress, 0, 0.4))
    for done in range(STEPS):
        progress("Laying out the words", 0.4 + 0.6 * done / STEPS)
        layout.step()
    return layout.points


@kernel(fastmath=True)
def _step(
    points: Floats,
    speeds: Floats,
    gains: Floats,
    neighbours: Ints,
    pulls: Floats,
    pull: np.float32,
    fastest: np.float32,
) -> None:
    force = np.empty_like(points)
    push = np.float32(len(points) / (pull * max(repel(points, force), 1e-9)))
    for i in range(len(points)):
        force[i, 0] *= push
        force[i, 1] *= push
    for i in range(len(points)):
        x, y = points[i, 0], points[i, 1]
        fx = fy = np.float32(0)
        for rank in range(len(pulls)):
            j = neighbours[i, rank]
            dx, dy = points[j, 0] - x, points[j, 1] - y
            w = pulls[rank] / (np.float32(1) + dx * dx + dy * dy)
            fx += w * dx
            fy += w * dy
            force[j, 0] -= w * dx
            force[j, 1] -= w * dy
        force[i, 0] += fx
        force[i, 1] += fy
    for i in range(len(points)):
        for axis in range(2):
            # A point speeds up while its force keeps one direction, and brakes when the force turns.
            steady = force[i, axis] * speeds[i, axis] > 0
            gain = gains[i, axis] + 0.2 if steady else max(0.01, gains[i, axis] * 0.8)
            gains[i, axis] = gain
            speeds[i, axis] = MOMENTUM * speeds[i, axis] + gain * force[i, axis]
        brake = fastest / max(np.sqrt(speeds[i, 0] ** 2 + speeds[i, 1] ** 2), fastest)
        for axis in range(2):
            speeds[i, axis] *= brake
            points[i, axis] += speeds[i, axis]
