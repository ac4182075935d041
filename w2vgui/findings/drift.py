"""Where a word stands in each period, and where words of like frequency go from the same start."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.tokens import stretches
from w2vgui.findings.differences import FEWEST_UNITS, FEWEST_USES, UnitMeans
from w2vgui.findings.jackknife import Mean, jackknife
from w2vgui.findings.styles import Styles
from w2vgui.findings.units import Units
from w2vgui.findings.uses import UseSpace

PEERS = 100  # words of like frequency
FEWEST_PEERS = 20
BAND = (5, 50, 95)  # percentiles
_STYLE_ERRORS = 4  # a squared error passes this multiple of its mean at most one time in twenty
_FAINT = 0.01  # added to the squared lengths, or a word with no company of its own would be all noise


@dataclass(frozen=True, eq=False)
class Course:
    """Each array has a value for each period, which is NaN where there are too few uses."""

    uses: Ints
    start: int | None  # the first period with enough uses; None unless a later one has enough too
    position: Floats
    low: Floats
    high: Floats
    band: Floats  # a row for each of BAND
    outdone: Floats  # the share of the words of like frequency that lie below it

    @property
    def standing(self) -> Ints:
        """1 where the whole interval lies above the band, -1 where it lies below, and otherwise 0."""
        return (self.low > self.band[-1]).astype(np.int64) - (self.high < self.band[0])


def distance(first: Mean, second: Mean) -> Floats:
    """0 for the same company, and about 1 for unrelated company, however marked the word's is."""
    return first.squared_distance(second) / _scale(first, second)


def _scale(first: Mean, second: Mean) -> Floats:
    return np.maximum(first.square + second.square, 0) + _FAINT


def _mean(own: UnitMeans, *, leaving_out: bool = False) -> Mean:
    return Mean.of(own.means, own.weights, leaving_out=leaving_out)


@dataclass(frozen=True, eq=False)
class Drift:
    """The units' groups are the periods. Without a `direction`, a position is a distance from the start."""

    space: UseSpace
    units: Units
    direction: Floats | None = None
    no_peers: Collection[int] = ()  # the ids of the words that were asked about

    def course(self, word: int, progress: Progress = silent) -> Course:
        own = self._by_period(np.flatnonzero(self.space.corpus.tokens.ids == word))
        uses = np.array([means.counts.sum() for means in own])
        (position, reach, outdone), band = np.full((2, 3, len(own)), np.nan)
        if len(usable := np.flatnonzero(list(map(_is_enough, own))).tolist()) < 2:
            return Course(uses, None, position, position, position, band, outdone)
        start = usable[0]
        position[usable] = self._positions([own[period] for period in usable])
        reach[usable] = [self._reach(own[start], own[period]) for period in usable]
        ends = np.full((PEERS, len(own)), np.nan)
        for row, positions in enumerate(self._peers(word)):
            progress("Following words of like frequency", row / PEERS)
            peer = self._by_period(positions)
            if (shared := [period for period in usable if _is_enough(peer[period])])[:1] == [start]:
                path = self._positions([peer[period] for period in shared])
                ends[row, shared] = position[start] + (path - path[0])
        for period in usable:
            if len(known := ends[np.isfinite(ends[:, period]), period]) >= FEWEST_PEERS:
                band[:, period], outdone[period] = (
                    np.percentile(known, BAND),
                    np.mean(known < position[period]),
                )
        # The band hangs from the word's start, so any doubt about that is doubt about the band.
        band[[0, 2]] = band[1] + [[-1], [1]] * np.hypot(band[[0, 2]] - band[1], reach[start])
        return Course(uses, start, position, position - reach, position + reach, band, outdone)

    @cached_property
    def styles(self) -> Styles:
        return Styles.of(self.space, self.units)

    def _by_period(self, positions: Ints) -> list[UnitMeans]:
        units = self.units.at(positions)
        present, rows, counts = np.unique(units[units >= 0], return_inverse=True, return_counts=True)
        means = self.space.sums(positions[units >= 0], rows, len(present)) / counts[:, None]
        if self.direction is None:
            means -= self.styles.of_units(present)
        edges = np.searchsorted(self.units.groups[present], np.arange(len(self.styles.errors) + 1))
        return [UnitMeans(present[part], counts[part], means[part]) for part in map(slice, edges, edges[1:])]

    def _positions(self, periods: list[UnitMeans]) -> Floats:
        first, *later = means = list(map(_mean, periods))
        if self.direction is None:
            return np.array([0, *(distance(first, each) for each in later)])
        # The mean of the uses' cosines. The cosine of their mean would shrink where they are few.
        return np.array([each.vector @ self.direction for each in means])

    def _reach(self, first: UnitMeans, own: UnitMeans) -> float:
        """Half of a 95% interval, from a jackknife over the units of the periods that enter the position."""
        slack = 0.0
        trials: list[tuple[UnitMeans, Floats]]
        if self.direction is not None:
            trials = [(own, _mean(own, leaving_out=True).vector @ self.direction)]
        elif own is not first:
            pairs = (own, first), (first, own)
            trials = [(a, distance(_mean(a, leaving_out=True), _mean(b))) for a, b in pairs]
            errors = self.styles.errors[self.units.groups[[first.units[0], own.units[0]]]]
            slack = float(_STYLE_ERRORS * errors.sum() / _scale(_mean(first), _mean(own)))
        else:
            return 0
        # Kish's effective numbers of units.
        sizes = [each.weights.sum() ** 2 / (each.weights @ each.weights) for each, _ in trials]
        variance, t = jackknife([values for _, values in trials], sizes)
        return t * variance**0.5 + slack

    def _peers(self, word: int) -> Iterator[Ints]:
        """The uses of each of the words whose counts, within the periods, are nearest to this word's."""
        counts, ids = self._counts, self.space.corpus.tokens.ids
        others = np.setdiff1d(np.flatnonzero(counts >= 2 * FEWEST_USES), [word, *self.no_peers])
        peers = others[np.argsort(abs(np.log(counts[others] / counts[word])), kind="stable")[:PEERS]]
        is_peer = np.isin(np.arange(len(counts)), peers)
        positions = np.concatenate(
            [part.start + np.flatnonzero(is_peer.take(ids[part])) for part in stretches(len(ids))]
        )
        found = ids[positions]
        return (positions[found == peer] for peer in peers)

    @cached_property
    def _counts(self) -> Ints:
        corpus, units = self.space.corpus, self.units
        if units.of_stretch.min() >= 0:
            return corpus.vocabulary.counts
        ids, kept = corpus.tokens.ids, np.repeat(units.of_stretch >= 0, np.diff(units.edges))
        counts = np.zeros(len(corpus.vocabulary), np.int64)
        for part in stretches(len(ids)):
            counts += np.bincount(ids[part][kept[part]], minlength=len(counts))
        return counts


def _is_enough(means: UnitMeans) -> bool:
    return len(means.units) >= FEWEST_UNITS and int(means.counts.sum()) >= FEWEST_USES
