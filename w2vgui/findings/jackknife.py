"""A word's mean use in a group or a period, and the error of whatever is worked out from such means."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats

LEVEL = 0.05
_LEAST_VARIANCE = 1e-12  # uses that are all alike differ only by rounding


class Mean(NamedTuple):
    """The weighted mean of some units' vectors; or a stack of those, each with one unit left out."""

    vector: Floats
    square: Floats  # of its length, from pairs of different units, so that noise adds nothing to it

    @classmethod
    def of(cls, means: Floats, weights: Floats, *, leaving_out: bool = False) -> "Mean":
        terms = means * weights[:, None]
        addends = terms, np.vecdot(terms, terms), weights, weights**2
        total, squares, weight, own_pairs = (
            each.sum(axis=0) - each if leaving_out else each.sum(axis=0) for each in addends
        )
        return cls(total / weight[..., None], (np.vecdot(total, total) - squares) / (weight**2 - own_pairs))

    def squared_distance(self, other: "Mean") -> Floats:
        return self.square + other.square - 2 * np.vecdot(self.vector, other.vector)


def jackknife(trials: Sequence[Floats], sizes: Sequence[float]) -> tuple[float, float]:
    """An estimate's variance, and the standard errors that a 95% interval reaches, by Welch's t.

    Each of `trials` has the estimate with every unit of one group left out in turn. `sizes` count the units.
    """
    from scipy.special import stdtrit

    variances = np.array([(len(values) - 1) * values.var() + _LEAST_VARIANCE for values in trials])
    freedom = variances.sum() ** 2 / (variances**2 / np.maximum(np.subtract(sizes, 1), 1)).sum()
    return float(variances.sum()), float(stdtrit(freedom, 1 - LEVEL / 2))
