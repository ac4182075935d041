"""A group's or a unit's style: its mean use of any word. Left in, it would be most of every distance."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.findings.units import Units
from w2vgui.findings.uses import UseSpace

_SAMPLE = 20_000  # uses in each group
_HALF_TRUSTED = 200  # sampled uses; a shorter unit's mean is more its subject than its style


@dataclass(frozen=True, eq=False)
class Styles:
    """A group of few units owes its style partly to chance, so a long unit has a style of its own."""

    table: Floats  # a row for each group, then one for each long unit
    rows: Ints  # of each unit
    errors: Floats  # for each group, the squared error that its short units still leave

    @classmethod
    def of(cls, space: UseSpace, units: Units, sampled: int = _SAMPLE) -> "Styles":
        rows, count = units.groups.copy(), int(units.groups.max()) + 1
        table, errors = [np.zeros(0)] * count, np.zeros(count)
        for group in range(count):
            sample = units.sample(group, sampled)
            present, targets, sizes = np.unique(units.at(sample), return_inverse=True, return_counts=True)
            sums = space.sums(sample, targets, len(present))
            table[group] = sums.sum(axis=0) / len(sample)
            departures = sums / sizes[:, None] - table[group]
            trust = np.where(is_long := sizes >= _HALF_TRUSTED / 10, sizes / (sizes + _HALF_TRUSTED), 0)
            rows[present[is_long]] = len(table) + np.arange(is_long.sum())
            table += list(table[group] + trust[is_long, None] * departures[is_long])
            errors[group] = np.square((1 - trust) * sizes / len(sample)) @ np.vecdot(departures, departures)
        return cls(np.array(table), rows, errors)

    def of_units(self, units: Ints) -> Floats:
        return self.table[self.rows[units]]
