"""Everything that a picture of words shows. The window and the figures draw the same scene."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from w2vgui.core import wording
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.colours import Colours
from w2vgui.maps.viewport import Box, Pair, Viewport

NO_GROUP = -1
NAME_JOINT = " · "  # between the words of a cluster's name
# Lightness changes one way along each ramp, so it reads without colour vision, and in grey print.
_RAMP_ON_LIGHT = ("#cfc795", "#7fbf98", "#2f9fb3", "#2a5fb0", "#35126b")
_RAMP_ON_DARK = ("#39335f", "#3763a8", "#23a3a8", "#86d474", "#fff07a")

Role = Literal["chosen", "answer", "near", "pinned"]
MARK_RADII = {"chosen": 5.5, "answer": 5.5, "near": 3.8, "pinned": 4.5}
FEW_WORDS = 60  # up to here, every word gets a label even if it needs a leader line
_STRAY = 0.25  # how far outside the bulk of the words one must be, to be left out of the whole view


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
    stops = rgb(*(_RAMP_ON_DARK if colours.is_dark else _RAMP_ON_LIGHT))
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(levels, places, channel) for channel in stops.T], axis=-1).astype(np.float32)


@lru_cache(4096)  # each frame asks for hundreds
def shortened(text: str, longest: int = 32) -> str:
    return wording.shortened(text, longest)


class Label(NamedTuple):
    row: int  # of the word, or the number of the group
    text: str
    style: str
    box: Box
    leader: bool  # whether it needs a line to its word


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


class Parallelogram(NamedTuple):
    """a, b, c and the answer to `a : b :: c : ?`, projected onto the plane through the first three."""

    words: Sequence[str]
    points: Floats


@dataclass(frozen=True, eq=False)
class Scene:
    """Words come most important first. Every other field names them by row."""

    words: Sequence[str]
    points: Floats
    colouring: Colouring
    marks: Mapping[int, Role] = field(default_factory=dict)
    links: Sequence[tuple[int, int, float]] = ()  # with a strength from 0 to 1
    arrows: Sequence[tuple[int, int]] = ()
    analogy: Parallelogram | None = None
    guests: Collection[int] = ()  # placed beside their neighbours after the layout, and drawn hollow
    trails: Mapping[int, Floats] = field(default_factory=dict)  # earlier places, oldest first
    front: Ints | None = None  # these words are drawn and labelled first, and the others fade
    axes: tuple[str, str] | None = None  # their titles, where coordinates mean something
    intervals: tuple[Floats, Floats] | None = None  # low and high ends, shaped like `points`
    stretch: float = 1.0  # how much more one direction may be magnified than the other, to fill the room
    caption: str = ""

    @cached_property
    def order(self) -> Ints:
        """The rows from front to back."""
        rows = np.arange(len(self.words))
        return rows if self.front is None else np.concatenate([self.front, np.delete(rows, self.front)])

    @property
    def has_rows(self) -> bool:
        """Along one axis each word has a row to itself, which its label must keep to."""
        return self.axes is not None and not self.axes[1]

    @property
    def legend(self) -> Sequence[str]:
        """The names of the groups, unless they are written on the map."""
        groups = self.colouring
        return groups.names if isinstance(groups, Groups) and not groups.named_in_place else ()

    @property
    def bars(self) -> Floats:
        """The two ends of each interval: a line across and a line up for each word."""
        ends = np.stack(self.intervals or (self.points, self.points), axis=1)
        return np.vstack([np.where(moves, ends, self.points[:, None]) for moves in np.eye(2, dtype=bool)])

    def dot_colours(self, colours: Colours) -> Floats:
        """Red, green, blue and opacity, from front to back."""
        is_many = len(self.words) > FEW_WORDS
        opacity = np.full(len(self.words), 0.72 if is_many else 1, np.float32)
        if self.front is not None:
            opacity[:], opacity[self.front] = 0.14, 0.92
        elif isinstance(self.colouring, Groups) and "chosen" in self.marks.values() and is_many:
            opacity[:] = 0.5
        return np.column_stack([self.colouring.rgb(colours), opacity])[self.order]

    def dot_radii(self, size: Pair, zoom: float = 1.0) -> Floats:
        """Frequent words are larger, and all grow as there is more room for each. From front to back."""
        room = np.sqrt(size[0] * size[1] / len(self.words))
        radius = np.clip(0.155 * room * zoom**0.55, 0.75, 4.2)
        return np.float32(radius) * self._prominence

    @cached_property
    def _prominence(self) -> Floats:
        count = len(self.words)
        return (1 + 0.7 * (count > FEW_WORDS) * (1 - self.order / count) ** 6).astype(np.float32)

    def whole_view(self, size: Pair) -> Viewport:
        shown = np.vstack([self.points, *(self.intervals or ())])
        if len(shown) > 1000 and not self.axes:
            # A few strays mustn't shrink all the rest.
            low, high = np.quantile(shown[:: len(shown) // 1000], [0.01, 0.99], axis=0)
            reach = _STRAY * (high - low)
            shown = np.vstack([shown.clip(low - reach, high + reach), shown[list(self.marks)]])
        margin = (64, 40) if len(self.words) <= FEW_WORDS else (36, 22)
        return Viewport.around(shown, size, self.stretch, margin)
