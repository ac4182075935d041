"""How far apart two groups' uses of one word lie, and how far they would if the units were dealt at random.

Each unit that has the word gives one mean of its uses. The effect is the squared distance between the two
groups' weighted means of these. Products of a unit with itself are left out, so noise adds nothing to it.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Flags, Floats, Ints
from w2vgui.findings.jackknife import Mean, jackknife

SHUFFLES = 999
FEWEST_USES, FEWEST_UNITS = 10, 3  # of a word, in each group
_ALIKE = 0.1  # the correlation assumed among the uses in one unit, so that no unit counts as more than ten
_TIE = 1e-3  # scores this close are the same deal, summed in another order
_LEAST_NOISE = 1e-6  # uses that are all alike differ only by rounding


class Effect(NamedTuple):
    distance: float
    low: float
    high: float


class _Totals(NamedTuple):
    """Sums over the units of one group."""

    units: Floats
    weight: Floats
    squared_weights: Floats
    squares: Floats  # of the lengths of the units' terms
    fourths: Floats

    @property
    def pairs(self) -> Floats:
        """The weight of all pairs of different units."""
        return self.weight**2 - self.squared_weights


class UnitMeans:
    """One word's mean use in each unit that has it."""

    def __init__(self, units: Ints, counts: Ints, means: Floats) -> None:
        self.units, self.counts, self.means = units, counts, means
        self.weights = weights = (counts / (1 + _ALIKE * (counts - 1))).astype(means.dtype)
        # Weighted and centred, so that the two groups' sums are each other's opposites.
        self._terms = (means - weights @ means / max(weights.sum(), 1)) * weights[:, None]
        squares = np.vecdot(self._terms, self._terms)
        self._addends = np.array([np.ones_like(weights), weights, weights**2, squares, squares**2])  # _Totals

    def _second_length(self, chosen: Floats) -> Floats:
        """The squared length of the second group's sum, under each deal."""
        terms = self._terms
        if len(terms) < terms.shape[1]:
            return np.einsum("us,us->s", terms @ terms.T @ chosen, chosen)
        total = terms.T @ chosen
        return np.einsum("ds,ds->s", total, total)

    def effect(self, in_second: Flags) -> Effect:
        """With a 95% interval, from a jackknife over the units."""
        sides = [in_second[self.units] == side for side in (False, True)]
        weights = [self.weights[side].astype(float) for side in sides]
        groups = [(self._terms[side] / own[:, None], own) for side, own in zip(sides, weights, strict=True)]
        means, trials, errors = [Mean.of(*group) for group in groups], [], []
        for (centred, own), mean, other in zip(groups, means, means[::-1], strict=True):
            trials.append(Mean.of(centred, own, leaving_out=True).squared_distance(other))
            errors.append((centred - mean.vector) * (own / np.sqrt(own.sum() * (own.sum() - own)))[:, None])
        variance, t = jackknife(trials, list(map(len, weights)))
        distance, error = float(means[0].squared_distance(means[1])), np.vstack(errors)
        # The variance has a part that is there with no effect, and a part that grows with the effect.
        squares = [np.vecdot(each, each) for each in errors]
        # A group's residuals add up to nothing, so their products have a mean that is no part of the noise.
        known = sum(each @ each + each.sum() ** 2 / (len(each) * (len(each) - 1)) for each in squares)
        noise = max(2 * (np.square(error.T @ error).sum() - known), _LEAST_NOISE**2)
        # The jackknife holds the noise twice. Near no effect, the slope is taken along the whole difference.
        growth = max(
            (variance - 2 * noise) / max(distance, 2 * sqrt(noise)),
            variance / max(distance + np.square(error).sum(), _LEAST_NOISE),
        )
        return _interval(distance, noise, growth, t)


def _interval(distance: float, noise: float, growth: float, t: float) -> Effect:
    """Every effect e from which `distance` lies within t standard errors, if e gave it noise + growth × e.

    The variance at the estimate itself would cover a zero effect too often, and a small one too seldom.
    """
    shift = t**2 * growth / 2
    reach = sqrt(max(t**2 * (noise + growth * distance) + shift**2, 0))
    low, high = distance - t * sqrt(noise), distance + t * sqrt(noise)
    low, high = (end if end <= 0 else distance + shift + sign * reach for sign, end in ((-1, low), (1, high)))
    return Effect(distance, float(low), float(high))


def _distance(first: _Totals, second: _Totals, length: Floats) -> Floats:
    """`Mean.squared_distance` under many deals, from the squared length that the groups' sums share."""
    within = (length - first.squares) / first.pairs + (length - second.squares) / second.pairs
    return within + 2 * length / (first.weight * second.weight)


def deals(in_second: Flags) -> Floats:
    """A row for each unit, with 1 where it is in the second group. Only the first column is unshuffled."""
    dealt = np.tile(in_second, (SHUFFLES + 1, 1))
    dealt[1:] = np.random.default_rng(0).permuted(dealt[1:], axis=1)
    return np.ascontiguousarray(dealt.T, np.float32)


class Scores(NamedTuple):
    """Several words under every deal. Under the real deal, a score s is the effect origin + s * step."""

    scores: Floats  # with mean 0 and spread 1 for each word; NaN where a group has too few units with it
    possible: Floats  # how many deals leave each word a score
    origins: Floats
    steps: Floats

    @classmethod
    def of(cls, words: Sequence[UnitMeans], dealt: Floats) -> "Scores":
        sums = np.empty((len(_Totals._fields), len(words), dealt.shape[1]), np.float32)
        lengths = np.empty_like(sums[0])
        for row, word in enumerate(words):
            chosen = dealt[word.units]
            sums[:, row], lengths[row] = word._addends @ chosen, word._second_length(chosen)
        whole = np.array([word._addends.sum(axis=1) for word in words]).T[:, :, None]
        first, second = _Totals(*whole - sums), _Totals(*sums)
        with np.errstate(divide="ignore", invalid="ignore"):
            # Dividing by its noise keeps a word that is rare in one group from seeming to differ.
            variance = 2 * first.squares * second.squares / (first.weight * second.weight) ** 2
            variance += sum((each.squares**2 - each.fourths) / each.pairs**2 for each in (first, second))
            noise = np.sqrt(np.maximum(variance, _LEAST_NOISE**2))
            ratios = _distance(first, second, lengths) / noise
        is_possible = np.minimum(first.units, second.units) >= FEWEST_UNITS
        possible = is_possible.sum(axis=1, dtype=np.float32)
        ratios = np.where(is_possible, ratios, 0)
        mean = ratios.sum(axis=1) / possible
        spread = np.sqrt(np.maximum(np.vecdot(ratios, ratios) / possible - mean**2, 1e-4))
        scores = np.where(is_possible, (ratios - mean[:, None]) / spread[:, None], np.nan)
        return cls(scores, possible.astype(float), mean * noise[:, 0], spread * noise[:, 0])

    def p_values(self, deal: int = 0) -> Floats:
        as_large = (self.scores >= self.scores[:, deal, None] - _TIE).sum(axis=1, dtype=np.int16)
        return np.where(as_large, as_large / self.possible, 1)
