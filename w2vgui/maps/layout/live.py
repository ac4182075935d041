"""The live layout: t-SNE's objective over a short list of neighbours, in steps cheap enough to animate.

The points are carried from one set of vectors to the next, so the picture drifts and never flips.
"""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.maps.layout.geometry import pca, spread, standardised
from w2vgui.maps.layout.neighbours import nearest, refine
from w2vgui.maps.layout.repulsion import repel

NEAR = 15  # neighbours that attract a word
FADE = 0.92  # each pulls this much of the one before it
STEPS = 300  # of a fresh layout
FIRST_PULL = 5.0  # t-SNE's exaggeration: strong attraction gathers the clusters
GATHERING = 90  # steps in which it falls to 1
MOMENTUM = 0.85
# While a training runs, a layout has less time.
_WATCHED_STEPS = 60  # for each set of vectors
_WATCHED_FADE = 0.85  # only the nearest of the neighbours are more than the noise of the last few updates
_FORMED = 0.055  # of a training; until then words change regions, so clusters gather anew as it triples
_EXACT_EFFORT = 1e9  # multiplications, above which the neighbours are refined and not searched for
_FASTEST = 0.2  # of the map's size, that a word may move in one step
_MOST_STRAYS = 0.07  # of the words, that are moved to their new neighbours at one time
_LEAST_GAIN = 0.15  # for which one is moved: its neighbours come about a quarter nearer


class LiveLayout:
    """Call `follow` whenever the vectors change, and then `step` until it is `settled`."""

    def __init__(self, start: Floats) -> None:
        random, count = np.random.default_rng(0), len(start)
        # Words with one vector would otherwise share one point for ever.
        self._points = standardised(start) + 0.01 * random.standard_normal((count, 2), np.float32)
        self._speeds, self._gains = np.zeros_like(self._points), np.ones_like(self._points)
        offsets = 1 + random.permutation(count - 1)[:NEAR]
        self._neighbours: Ints = ((np.arange(count)[:, None] + offsets) % count).astype(np.int32)
        self._age = self._steps = self._steps_left = 0
        self._maturity = self._gathered_at = 0.0

    @property
    def points(self) -> Floats:
        return standardised(self._points)

    @property
    def share_done(self) -> float:
        return 1 - self._steps_left / self._steps

    @property
    def settled(self) -> bool:
        return not self._steps_left

    def follow(self, unit: Floats, maturity: float = 1.0, progress: Progress = silent) -> None:
        """Takes vectors of length 1, from a training of which the share `maturity` is done."""
        is_watched, gathered = maturity < 1, self._gathered_at
        gathers = gathered < _FORMED and maturity >= min(3 * gathered, _FORMED)
        if is_watched and len(unit) * unit.size > _EXACT_EFFORT:
            refine(unit, self._neighbours, passes=3 if gathers else 2)
        else:
            self._neighbours = nearest(unit, NEAR, progress=progress)
        pulls = (_WATCHED_FADE if is_watched else FADE) ** np.arange(self._neighbours.shape[1])
        self._pulls = (pulls / (2 * pulls.sum())).astype(np.float32)
        if gathers:
            self._points = self.points if self._age else self._points
            self._speeds[:], self._gains[:], self._age, self._gathered_at = 0, 1, 0, maturity
        elif len(unit) > 1:
            self._rescue_strays()
        steps = _WATCHED_STEPS if is_watched else STEPS - GATHERING
        self._steps = self._steps_left = steps + max(0, GATHERING - self._age)
        self._maturity = maturity

    def step(self) -> None:
        pull = 1 + (FIRST_PULL - 1) * max(0.0, 1 - self._age / GATHERING)
        size = spread(self._points[:1000])
        # Untrained words have neighbours all over the map, which would draw it into one point.
        if pull > 1 and 0 < size < 1:
            self._points /= size
        fastest = np.float32(_FASTEST * max(size, 1) if self._maturity < 1 else 1e9)
        if len(self._points) > 1:
            state = self._points, self._speeds, self._gains
            force = np.empty_like(self._points)
            force *= np.float32(len(force) / (pull * max(repel(self._points, force), 1e-9)))
            _step(*state, self._neighbours, self._pulls, force, fastest)
        self._age, self._steps_left = self._age + 1, self._steps_left - 1

    def _rescue_strays(self) -> None:
        """Attraction fades with distance, so a word whose neighbours are now elsewhere is put among them."""
        places = self._points.view(np.complex64)[:, 0]
        near = places[self._neighbours]
        options = np.column_stack([places, near[:, :4]])
        costs = np.log(np.abs(options[:, :, None] - near[:, None]) + 2) @ self._pulls
        best, gains = costs.argmin(axis=1), costs[:, 0] - costs.min(axis=1)
        strays = np.flatnonzero(gains > max(_LEAST_GAIN, np.quantile(gains, 1 - _MOST_STRAYS)))
        places[strays] += 0.98 * (options[strays, best[strays]] - places[strays])


def lay_out(unit: Floats, progress: Progress = silent) -> Floats:
    """The settled layout of vectors of length 1."""
    layout = LiveLayout(pca(unit))
    layout.follow(unit, progress=part_of(progress, 0, 0.4))
    while not layout.settled:
        progress("Laying out the words", 0.4 + 0.6 * layout.share_done)
        layout.step()
    return layout.points


@kernel(fastmath=True)
def _step(
    points: Floats,
    speeds: Floats,
    gains: Floats,
    neighbours: Ints,
    pulls: Floats,
    force: Floats,
    fastest: np.float32,
) -> None:
    """Adds the neighbours' pulls to `force`, which holds the pushes, and moves the points."""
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
        brake = fastest / max(np.sqrt(speeds[i, 0] * speeds[i, 0] + speeds[i, 1] * speeds[i, 1]), fastest)
        for axis in range(2):
            speeds[i, axis] *= brake
            points[i, axis] += speeds[i, axis]
