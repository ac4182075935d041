"""Finds the word or the cluster that the pointer, or an arrow key, leads to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.maps.scene import Label, Scene
from w2vgui.maps.viewport import Pair

_REACH = 10  # pixels from a dot


class Target(NamedTuple):
    row: int  # of the word, or the number of the cluster
    text: str
    is_group: bool = False


class Picker(NamedTuple):
    """A scene as it was last drawn."""

    scene: Scene
    pixels: Floats
    labels: Sequence[Label]

    def at(self, x: float, y: float) -> Target | None:
        """A label hides the dots under it."""
        for label in self.labels:
            left, top, right, bottom = label.box
            if left <= x < right and top <= y < bottom:
                return self._target(label)
        gaps = np.hypot(self.pixels[:, 0] - x, self.pixels[:, 1] - y)
        gaps[list(self.scene.marks)] *= 0.5
        row = int(gaps.argmin())
        return Target(row, self.scene.words[row]) if gaps[row] <= _REACH else None

    def next_label(self, start: Target | None, heading: Pair, size: Pair) -> Target | None:
        """The nearest label in that direction, from `start` or else from the middle."""
        if not self.labels:
            return None
        here = self._label_place(start)
        ways = np.array([_middle(label) for label in self.labels]) - (here or np.divide(size, 2))
        ahead, aside = ways @ heading, np.abs(ways @ heading[::-1])
        costs = np.where(ahead > 0, ahead + 3 * aside, np.inf) if here else np.hypot(*ways.T)
        return self._target(self.labels[int(costs.argmin())]) if costs.min() < np.inf else start

    def place(self, target: Target) -> Pair | None:
        """None if it has left the scene."""
        if target.is_group:
            return self._label_place(target)
        is_there = target.text in self.scene.words[target.row : target.row + 1]
        return tuple(self.pixels[target.row].tolist()) if is_there else None

    def _label_place(self, target: Target | None) -> Pair | None:
        return next((_middle(label) for label in self.labels if self._target(label) == target), None)

    def _target(self, label: Label) -> Target:
        is_group = label.style == "group"
        return Target(label.row, label.text if is_group else self.scene.words[label.row], is_group)


def _middle(label: Label) -> Pair:
    left, top, right, bottom = label.box
    return (left + right) / 2, (top + bottom) / 2
