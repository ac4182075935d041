"""Everything that a picture of words shows. The window and the figures draw the same scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.colours import Colours
from w2vgui.projection.colouring import Colouring, Groups
from w2vgui.projection.viewport import Pair, Viewport

Role = Literal["chosen", "answer", "near", "pinned"]
MARK_RADII = {"chosen": 5.5, "answer": 5.5, "near": 3.8, "pinned": 4.5}
FEW_WORDS = 60  # up to here, every word gets a label even if it needs a leader line
_BEND = 0.14  # of an arrow, so that it clears the labels at its ends


@dataclass(frozen=True, eq=False)
class Scene:
    """Words come most important first. Every other field names them by row."""

    words: Sequence[str]
    points: Floats
    colouring: Colouring
    marks: Mapping[int, Role] = field(default_factory=dict)
    links: Sequence[tuple[int, int, float]] = ()  # with a strength from 0 to 1
    arrows: Sequence[tuple[int, int]] = ()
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
    def legend(self) -> Sequence[str]:
        """The names of the groups, unless they are written on the map."""
        groups = self.colouring
        return groups.names if isinstance(groups, Groups) and not groups.named_in_place else ()

    @property
    def bars(self) -> Floats:
        """The two ends of each interval: a line across and a line up for each word."""
        if not self.intervals:
            return np.zeros((0, 2, 2), np.float32)
        ends = np.stack(self.intervals, axis=1)
        return np.vstack([np.where(moves, ends, self.points[:, None]) for moves in np.eye(2, dtype=bool)])

    def dot_colours(self, colours: Colours) -> Floats:
        """Red, green, blue and opacity."""
        opacity = np.full(len(self.words), 0.82 if len(self.words) > FEW_WORDS else 1, np.float32)
        if self.front is not None:
            opacity[self.order[len(self.front) :]] = 0.22
        elif "chosen" in self.marks.values() and len(self.words) > FEW_WORDS:
            opacity[:] = 0.55
        return np.column_stack([self.colouring.rgb(colours), opacity])

    def dot_radii(self, size: Pair, zoom: float = 1.0) -> Floats:
        """Frequent words are larger, and all grow as there is more room for each."""
        room = np.sqrt(size[0] * size[1] / len(self.words))
        radius = np.clip(0.17 * room * zoom**0.55, 0.75, 4.2)
        return (radius * self._prominence).astype(np.float32)

    @cached_property
    def _prominence(self) -> Floats:
        count = len(self.words)
        return 1 + (0.7 * (1 - np.arange(count) / count) ** 6 if count > FEW_WORDS else np.zeros(count))

    def whole_view(self, size: Pair, points: Floats | None = None) -> Viewport:
        shown = self.points if points is None else points
        shown = np.vstack([shown, *self.intervals]) if self.intervals else shown
        margin = (64, 40) if len(self.words) <= FEW_WORDS else (36, 22)
        return Viewport.around(shown, size, self.stretch, margin)


def mark_colour(role: str, colours: Colours) -> str:
    return {"chosen": colours.text, "pinned": colours.warning}.get(role, colours.accent)


def arrow_shape(start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """The shaft and the head of an arrow between two marks, in pixels."""
    along, t = end - start, np.linspace(0, 1, 200)[:, None]
    curve = start + t * along + 2 * t * (1 - t) * _BEND * np.array([along[1], -along[0]])
    clearance = min(MARK_RADII["chosen"] + 3, float(np.hypot(*along)) / 4)
    curve = curve[(np.hypot(*(curve - start).T) >= clearance) & (np.hypot(*(curve - end).T) >= clearance)]
    tip, heading = curve[-1], curve[-1] - curve[-2]
    heading = heading / (np.hypot(*heading) or 1) * min(11, float(np.hypot(*along)) / 2)
    side = 0.42 * np.array([heading[1], -heading[0]])
    shaft = curve[np.hypot(*(curve - tip).T) >= 0.7 * np.hypot(*heading)]
    return shaft, np.array([tip, tip - heading + side, tip - heading - side])
