"""How a label looks. Loading this needs no Numba."""

from typing import NamedTuple

import numpy as np

from w2vgui.core import wording
from w2vgui.core.arrays import Floats
from w2vgui.core.colours import Colours
from w2vgui.projection.colouring import group_colours, rgb
from w2vgui.projection.scene import mark_colour

Box = tuple[float, float, float, float]  # left, top, right, bottom
# For each style, its size beside ordinary text and whether it is bold.
STYLES = {
    "chosen": (1.15, True),
    "answer": (1.15, True),
    "near": (0.98, False),
    "pinned": (0.98, True),
    "group": (0.95, True),
    "word": (0.9, False),
    "faded": (0.9, False),
}
_LONGEST = 32  # characters


class Label(NamedTuple):
    row: int  # of the word, or the number of the group
    text: str
    style: str
    box: Box
    leader: bool  # whether it needs a line to its word


def shortened(text: str, longest: int = _LONGEST) -> str:
    return wording.shortened(text, longest)


def ink(label: Label, colours: Colours) -> str:
    """The colour of a label's text."""
    if label.style in ("word", "faded"):
        return _hex(rgb(colours.muted, colours.text).mean(axis=0)) if label.style == "word" else colours.faint
    if label.style != "group":
        return mark_colour(label.style, colours)
    own = group_colours(label.row + 1, colours)[-1]
    return _hex(own + 0.3 * (rgb(colours.text)[0] - own))


def _hex(colour: Floats) -> str:
    return "#" + (colour * 255).astype(np.uint8).tobytes().hex()


def leader_end(label: Label, pixel: Floats) -> Floats:
    return np.clip(pixel, label.box[:2], label.box[2:])
