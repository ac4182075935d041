"""The style of each period: its mean use of any word. Left in, it would be most of every distance."""

from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.evidence.uses import spread
from w2vgui.core.arrays import Floats, Ints, concatenated_ranges
from w2vgui.findings.units import Units
from w2vgui.findings.uses import UseSpace

_SAMPLE = 20_000  # uses in each period
_HALF_TRUSTED = 200  # sampled uses; a shorter unit's mean is more its subject than its style


def text_of(units: Units, period: int) -> Ints:
    """Every position in it."""
    own = np.flatnonzero((units.of_stretch >= 0) & (units.groups[units.of_stretch] == period))
    return concatenated_ranges(units.edges[own], units.edges[own + 1])


@dataclass(frozen=True, eq=False)
class Styles:
    """A period of few units owes its style partly to chance, so a long unit has a style of its own."""

    table: Floats  # a row for each period, then one for each long unit
    rows: Ints  # of each unit
    errors: Floats  # for each period, the squared error that its short units still leave

    @classmethod
    def of(cls, space: UseSpace, units: Units) -> "Styles":
        rows, count = units.groups.copy(), int(units.groups.max()) + 1
        table, errors = [np.zeros(0)] * count, np.zeros(count)
        for period in range(count):
            sample = spread(text_of(units, period), _SAMPLE)
            present, targets, sizes = np.unique(units.at(sample), return_inverse=True, return_counts=True)
            sums = space.sums(sample, targets, len(present))
            table[period] = sums.sum(axis=0) / len(sample)
            departures = sums / sizes[:, None] - table[period]
            trust = np.where(is_long := sizes >= _HALF_TRUSTED / 10, sizes / (sizes + _HALF_TRUSTED), 0)
            rows[present[is_long]] = len(table) + np.arange(is_long.sum())
            table += list(table[period] + trust[is_long, None] * departures[is_long])
            errors[period] = np.square((1 - trust) * sizes / len(sample)) @ np.vecdot(departures, departures)
        return cls(np.array(table), rows, errors)
