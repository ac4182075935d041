"""A scene as plain shapes, in pixels and from back to front. The window and the figures only paint these."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.colours import Colours
from w2vgui.maps.scene import (
    MARK_RADII,
    Label,
    Parallelogram,
    Scale,
    Scene,
    group_colours,
    ramp,
    rgb,
    shortened,
)
from w2vgui.maps.viewport import Box, Pair, Viewport

_BENDS = (0.2, -0.2)  # of an analogy's two arrows, which often start and end side by side
_TRAIL_PIECES = 8
INSET = (168, 104)

Measure = Callable[[str, str], Pair]  # the width and height of a text in a style


class TextStyle(NamedTuple):
    size: float  # beside ordinary text
    is_bold: bool = False
    padding: Pair = (4, 0)


STYLES = {
    "chosen": TextStyle(1.15, True, (12, 3)),
    "answer": TextStyle(1.15, True, (12, 3)),
    "near": TextStyle(0.98, False, (9, 0)),
    "pinned": TextStyle(0.98, True, (9, 0)),
    "group": TextStyle(0.95, True, (12, 2)),
    "word": TextStyle(0.9),
    "faded": TextStyle(0.9),
    "plain": TextStyle(1),
    "title": TextStyle(1, True),
}


class Lines(NamedTuple):
    paths: Sequence[Floats] | Floats
    colour: str
    width: float = 1
    opacity: float = 1
    is_dashed: bool = False


class Polygon(NamedTuple):
    corners: Floats
    colour: str
    opacity: float = 1


class Disc(NamedTuple):
    centre: Floats | Pair
    radius: float
    colour: str
    rim: str | None = None


class Dots(NamedTuple):
    """The first is on top."""

    centres: Floats
    radii: Floats
    colours: Floats  # red, green, blue and opacity


class Card(NamedTuple):
    box: Box
    colour: str
    rim: str


class Text(NamedTuple):
    box: Box
    text: str
    style: str
    colour: str
    plate: str | None = None  # with none, a halo keeps it clear of what lies behind
    plate_opacity: float = 1


Shape = Lines | Polygon | Disc | Dots | Card | Text


def scene_shapes(
    scene: Scene, pixels: Floats, view: Viewport, dots: Dots, colours: Colours
) -> Iterator[Shape]:
    """All but the text. `pixels` are the words' places, which lag behind the scene's while they glide."""
    if scene.intervals:
        bars, own = scene.bars, np.vstack([scene.points] * 2)
        # A bar misses its dot if the word's place was a fluke, so a thin line joins the two.
        tethers = np.stack([own, own.clip(bars[:, 0], bars[:, 1])], axis=1)
        yield Lines(view.pixels(bars), colours.category(0), 2.4, 0.4)
        yield Lines(view.pixels(tethers), colours.category(0), 0.7, 0.22)
    for a, b, strength in scene.links:
        yield Lines([pixels[[a, b]]], colours.accent, 0.8 + strength, 0.35 + 0.4 * strength)
    yield dots
    for row, trail in scene.trails.items():
        path = np.vstack([view.pixels(trail), pixels[row]])
        for piece, rows in enumerate(np.array_split(np.arange(len(path) - 1), _TRAIL_PIECES), start=1):
            if len(rows):
                age, part = piece / _TRAIL_PIECES, path[rows[0] : rows[-1] + 2]
                yield Lines([part], _mark_colour("pinned", colours), 1 + 1.4 * age, 0.25 + 0.65 * age)
    for (a, b), bend in zip(scene.arrows, _BENDS, strict=False):
        yield from _arrow(pixels[a], pixels[b], bend, colours.accent)
    for row, role in reversed(list(scene.marks.items())):
        inks = _mark_colour(role, colours), colours.surface
        yield Disc(pixels[row], MARK_RADII[role], *(inks[::-1] if row in scene.guests else inks))


def label_shapes(labels: Sequence[Label], pixels: Floats, colours: Colours) -> Iterator[Shape]:
    led = [(pixels[label.row], label.box) for label in labels if label.leader]
    yield Lines([np.array([dot, dot.clip(box[:2], box[2:])]) for dot, box in led], colours.muted, 0.8, 0.7)
    for row, text, style, box, _ in labels:
        yield Text(box, text, style, *_label_colours(style, row if style == "group" else 0, colours))


def legend(
    scene: Scene, bottom: float, measure: Measure, colours: Colours, most: int | None = None
) -> list[Shape]:
    """On a card at the left, which is the first shape. It names at `most` so many groups."""
    scale, line = scene.colouring, measure("x", "plain")[1]
    shapes: list[Shape] = []
    if isinstance(scale, Scale):
        title, top = shortened(scale.title), bottom - 14 - 2.8 * line
        right, level = 16 + max(130, measure(title, "plain")[0]), top + 1.4 * line
        steps = np.linspace(0, 1, 48, endpoint=False)
        for x, shade in zip(16 + steps * (right - 16), ramp(steps, colours), strict=True):
            shapes.append(Lines([np.array([(x, level), (right, level)])], _hex(shade), line / 2))
        shapes.append(_text(title, (16, top), measure, colours.text))
        for end, x in ((scale.low, 16), (scale.high, right - measure(scale.high, "plain")[0])):
            shapes.append(_text(end, (x, top + 1.8 * line), measure, colours.muted))
    elif scene.legend:
        names = [shortened(name) for name in scene.legend[:most]]
        shades, more = group_colours(len(names), colours), len(scene.legend) - len(names)
        names += [f"and {more} more"] * bool(more)
        right, top = 32 + max(measure(name, "plain")[0] for name in names), bottom - 14 - len(names) * line
        shapes += [_text(name, (32, top + i * line), measure, colours.text) for i, name in enumerate(names)]
        shapes += [Disc((21, top + (i + 0.5) * line), 4, _hex(shade)) for i, shade in enumerate(shades)]
    else:
        return []
    return [_card((8, top - 6, right + 8, bottom - 8), colours), *shapes]


def inset(analogy: Parallelogram, size: Pair, measure: Measure, colours: Colours) -> Iterator[Shape]:
    """An analogy in the plane of its own words, where the parallelogram that the map bends can be seen."""
    left, top = corner = np.subtract(size, INSET) - 8
    yield _card((left, top, size[0] - 8, size[1] - 8), colours)
    a, b, c, _ = analogy.points
    view = Viewport.around(np.vstack([analogy.points, b - a + c]), INSET, 2, (30, 26))
    a, b, c, d = pixels = view.pixels(analogy.points) + corner
    yield Lines([np.array([a, c, b - a + c, b])], colours.faint, is_dashed=True)
    yield from (*_arrow(a, b, 0, colours.accent), *_arrow(c, d, 0, colours.accent))
    for i, (word, (x, y)) in enumerate(zip(analogy.words, pixels.tolist(), strict=True)):
        colour, text = colours.accent if i == 3 else colours.text, shortened(word, 12)
        width, line = measure(text, "plain")
        is_below = i < 2 or (i == 3 and y > c[1] + line / 2)  # on the side away from its arrow
        at = min(max(x - width / 2, left + 4), size[0] - 12 - width), y + 4 if is_below else y - 4 - line
        yield from (Disc((x, y), 3, colour), _text(text, at, measure, colour))


def hover_card(
    at: Pair, title: str, detail: str, size: Pair, measure: Measure, colours: Colours
) -> list[Shape]:
    """Beside `at`, and inside `size`."""
    across, line = measure(title, "title")
    width, height = max(across, measure(detail, "plain")[0]) + 16, line * (1 + bool(detail)) + 12
    left = at[0] + 12 if at[0] + 12 + width < size[0] else max(0, at[0] - 12 - width)
    top = at[1] + 12 if at[1] + 12 + height < size[1] else at[1] - 12 - height
    return [
        _card((left, top, left + width, top + height), colours),
        _text(title, (left + 8, top + 6), measure, colours.text, "title"),
        _text(detail, (left + 8, top + 6 + line), measure, colours.muted),
    ]


def _card(box: Box, colours: Colours) -> Card:
    return Card(box, colours.surface, colours.border)


def _text(text: str, corner: Pair, measure: Measure, colour: str, style: str = "plain") -> Text:
    (left, top), (width, height) = map(round, corner), measure(text, style)
    return Text((left, top, left + width, top + height), text, style, colour)


def _arrow(start: Floats, end: Floats, bend: float, colour: str) -> tuple[Lines, Polygon]:
    """Between two marks, which it keeps clear of."""
    along, t = end - start, np.linspace(0, 1, 200)[:, None]
    curve = start + t * along + 2 * t * (1 - t) * bend * np.array([along[1], -along[0]])
    clearance = min(MARK_RADII["chosen"] + 3, float(np.hypot(*along)) / 4)
    curve = curve[(np.hypot(*(curve - start).T) >= clearance) & (np.hypot(*(curve - end).T) >= clearance)]
    tip, heading = curve[-1], curve[-1] - curve[-2]
    heading = heading / (np.hypot(*heading) or 1) * min(11, float(np.hypot(*along)) / 2)
    side = 0.42 * np.array([heading[1], -heading[0]])
    shaft = np.vstack([curve[np.hypot(*(curve - tip).T) >= np.hypot(*heading)][::5], tip - 0.7 * heading])
    head = np.array([tip, tip - heading + side, tip - heading - side])
    return Lines([shaft], colour, 2), Polygon(head, colour)


def _mark_colour(role: str, colours: Colours) -> str:
    return {"chosen": colours.text, "pinned": colours.warning}.get(role, colours.accent)


@cache
def _label_colours(style: str, group: int, colours: Colours) -> tuple[str, str | None, float]:
    """Those of the text and of its plate, and the plate's opacity."""
    own = group_colours(group + 1, colours)[-1]
    return {
        "word": (_hex(rgb(colours.muted, colours.text).mean(axis=0)), None, 1),
        "faded": (colours.faint, None, 1),
        "group": (_hex(own + 0.3 * (rgb(colours.text)[0] - own)), colours.surface, 0.8),
        "near": (colours.text, colours.accent_soft, 1),
    }.get(style, (colours.surface, _mark_colour(style, colours), 1))


def _hex(colour: Floats) -> str:
    return "#" + (colour * 255).astype(np.uint8).tobytes().hex()
