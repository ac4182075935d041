"""Finds the word or the cluster that the pointer, or an arrow key, leads to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.maps.labels import Label
from w2vgui.maps.viewport import Pair
from w2vgui.qt.panels.map.motion import Motion

_REACH = 10  # pixels from a dot


class Target(NamedTuple):
    row: int  # of the word, or the number of the cluster
    text: str
    is_group: bool = False

    def label(self, labels: Sequence[Label]) -> Label | None:
        return next((it for it in labels if (it.row, it.style == "group") == (self.row, self.is_group)), None)

    def place(self, motion: Motion, labels: Sequence[Label]) -> Pair | None:
        """None if it has left the scene."""
        if self.is_group:
            return _middle(label) if (label := self.label(labels)) else None
        if list(motion.scene.words[self.row : self.row + 1]) != [self.text]:
            return None
        x, y = motion.view.pixels(motion.points[self.row]).tolist()
        return x, y


def target_at(motion: Motion, labels: Sequence[Label], pixel: Pair) -> Target | None:
    """A label hides the dots under it."""
    words = motion.scene.words
    for label in labels:
        left, top, right, bottom = label.box
        if left <= pixel[0] < right and top <= pixel[1] < bottom and label.row < len(words):
            return _target_of(label, words[label.row])
    x, y = motion.view.pixels(motion.points).T
    gaps = np.hypot(x - pixel[0], y - pixel[1])
    gaps[list(motion.scene.marks)] *= 0.5
    row = int(gaps.argmin())
    return Target(row, words[row]) if gaps[row] <= _REACH else None


def next_label(motion: Motion, labels: Sequence[Label], start: Target | None, heading: Pair) -> Target | None:
    """The nearest label in that direction, from `start` or else from the middle."""
    if not labels:
        return None
    here = start.label(labels) if start else None
    origin = _middle(here) if here else np.divide(motion.view.size, 2)
    ways = np.array([_middle(label) for label in labels]) - origin
    ahead, aside = ways @ heading, np.abs(ways @ heading[::-1])
    costs = np.where(ahead > 0, ahead + 3 * aside, np.inf) if here else np.hypot(*ways.T)
    label = labels[int(costs.argmin())]
    words = motion.scene.words
    return _target_of(label, words[label.row]) if costs.min() < np.inf and label.row < len(words) else start


def _target_of(label: Label, word: str) -> Target:
    return Target(label.row, label.text, True) if label.style == "group" else Target(label.row, word)


def _middle(label: Label) -> Pair:
    left, top, right, bottom = label.box
    return (left + right) / 2, (top + bottom) / 2
