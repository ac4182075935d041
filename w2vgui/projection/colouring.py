"""What the colour of a dot stands for. The colours themselves come from the theme."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.colours import Colours

NO_GROUP = -1
NAME_JOINT = " · "  # between the words of a cluster's name
# Lightness changes one way along each ramp, so it reads without colour vision, and in grey print.
_RAMP_ON_LIGHT = ("#cfc795", "#7fbf98", "#2f9fb3", "#2a5fb0", "#35126b")
_RAMP_ON_DARK = ("#39335f", "#3763a8", "#23a3a8", "#86d474", "#fff07a")


def rgb(*names: str) -> Floats:
    """A row of red, green and blue from 0 to 1 for each "#rrggbb"."""
    return np.array([list(bytes.fromhex(name[1:])) for name in names], np.float32) / 255


def group_colours(count: int, colours: Colours) -> Floats:
    """When the theme's colours run out, they come round again, nearer to the colour of text."""
    table = rgb(*map(colours.category, range(count))).reshape(-1, 3)
    again = np.arange(count) // len(colours.categories) % 2 == 1
    table[again] += 0.4 * (rgb(colours.text) - table[again])
    return table


def ramp(levels: Floats, colours: Colours) -> Floats:
    return _blend(levels, rgb(*(_RAMP_ON_DARK if colours.is_dark else _RAMP_ON_LIGHT)))


def signed_ramp(values: Floats, colours: Colours) -> Floats:
    """Orange at -1, the background at 0 and blue at 1."""
    return _blend((values + 1) / 2, rgb(colours.category(1), colours.surface, colours.category(0)))


def _blend(levels: Floats, stops: Floats) -> Floats:
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(levels, places, channel) for channel in stops.T], axis=-1).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Groups:
    labels: Ints  # each word's group, or NO_GROUP
    names: Sequence[str] = ()
    named_in_place: bool = False  # the names go on the map, and not in a legend

    def rgb(self, colours: Colours) -> Floats:
        count = int(self.labels.max()) + 1
        return np.vstack([group_colours(count, colours), rgb(colours.faint)])[self.labels]

    def followed_by(self, more: int) -> "Groups":
        return Groups(np.append(self.labels, np.full(more, NO_GROUP)), self.names, self.named_in_place)


@dataclass(frozen=True, eq=False)
class Scale:
    levels: Floats  # from 0 to 1
    title: str
    low: str
    high: str

    def rgb(self, colours: Colours) -> Floats:
        return ramp(self.levels, colours)

    def followed_by(self, more: int) -> "Scale":
        return Scale(np.append(self.levels, np.zeros(more)), self.title, self.low, self.high)


Colouring = Groups | Scale
