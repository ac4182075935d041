"""How far a word moves between two sides by chance alone, judged from shuffled controls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints

_WORDS_PER_BIN = 60
_MOST_BINS = 30
# A word's own spread rests on a few controls, so that of equally frequent words counts as this many more.
_PRIOR_CONTROLS = 10
_LEAST_SPREAD = 1e-4


@dataclass(frozen=True, eq=False)
class Shift:
    """One division of the text into two sides. Each array has a place for every word of the pooled text."""

    distances: Floats  # NaN for a word that is too rare on one side
    counts: Ints  # a row for each side

    @property
    def evidence(self) -> Floats:
        """The log of the lower count: a distance is as noisy as its rarer side."""
        return np.log(np.maximum(self.counts.min(axis=0), 1))


def chance_limits(real: Shift, controls: Sequence[Shift]) -> Floats:
    """A distance for each word, so placed that about one word in the whole ranking passes it by chance.

    Each control is scored against the others just as the real division is, so no distribution is assumed.
    """
    scores = []
    for position, control in enumerate(controls):
        expected, spread = _expectation(control, [*controls[:position], *controls[position + 1 :]])
        scores.append((control.distances - expected) / spread)
    ranked = np.sort(np.concatenate([each[np.isfinite(each)] for each in scores]))
    cut = max(0.0, ranked[-min(len(controls), len(ranked))])
    expected, spread = _expectation(real, controls)
    return expected + cut * spread


def _expectation(shift: Shift, controls: Sequence[Shift]) -> tuple[Floats, Floats]:
    """The mean and spread of each word's distance, for its counts in `shift`, if the sides don't differ.

    Shuffling evens out a word's counts, and so steadies it. A word that is rare on one real side must be held
    against words as rare as that, or it would seem to have moved.
    """
    distances = np.array([control.distances for control in controls])
    evidence = np.array([control.evidence for control in controls])
    seen = np.isfinite(distances)
    runs = seen.sum(axis=0)
    typical = _Trend(evidence[seen], distances[seen])
    residuals = np.where(seen, distances - typical(evidence), 0)
    own = residuals.sum(axis=0) / np.maximum(runs, 1)
    squares = np.where(seen, residuals - own, 0) ** 2
    # The scatter of words about their own means, by frequency.
    usable = seen & (runs > 1)
    scatter = _Trend(evidence[usable], (squares * runs / np.maximum(runs - 1, 1))[usable])
    usual = np.maximum(scatter(evidence), _LEAST_SPREAD**2)
    factor = ((squares / usual).sum(axis=0) + _PRIOR_CONTROLS) / (np.maximum(runs - 1, 0) + _PRIOR_CONTROLS)
    variance = factor * scatter(shift.evidence) * (1 + 1 / np.maximum(runs, 1))
    return typical(shift.evidence) + own, np.maximum(np.sqrt(variance), _LEAST_SPREAD)


def usual_limits(rarity: Floats, distances: Floats) -> Floats:
    """With no control: about two standard deviations above the mean distance of equally rare words."""
    mean = _Trend(rarity, distances)(rarity)
    # From the mean deviation, which the few words that really moved inflate less.
    return mean + 2.5 * _Trend(rarity, np.abs(distances - mean))(rarity)


class _Trend:
    """y as a function of x: a line through the means of bins that hold equally many points."""

    def __init__(self, x: Floats, y: Floats) -> None:
        bins = np.array_split(np.argsort(x, kind="stable"), np.clip(len(x) // _WORDS_PER_BIN, 1, _MOST_BINS))
        # Frequent words are few and far apart, so the last bin is halved until it is small.
        while len(bins[-1]) >= 2 * _WORDS_PER_BIN:
            bins[-1:] = np.array_split(bins[-1], 2)
        self._x = [x[members].mean() for members in bins]
        self._y = [y[members].mean() for members in bins]

    def __call__(self, x: Floats) -> Floats:
        return np.interp(x, self._x, self._y)
