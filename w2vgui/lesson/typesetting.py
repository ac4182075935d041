"""TeX as the outlines of its glyphs, which stay sharp at any size. Matplotlib does the typesetting."""

import threading
from collections.abc import Sequence
from functools import cache

from w2vgui.core.progress import Progress, silent

# Matplotlib's path codes.
MOVE, LINE, QUADRATIC, CUBIC = 1, 2, 3, 4
# Each stroke's code and coordinates, for type of size 1, with y growing downwards.
Outline = list[tuple[int, list[float]]]

_one_at_a_time = threading.Lock()  # the parser is shared


def typeset(formulas: Sequence[str], progress: Progress = silent) -> list[Outline]:
    outlines = []
    for i, tex in enumerate(formulas):
        progress("Typesetting", i / len(formulas))
        with _one_at_a_time:
            outlines.append(_outline(tex))
    return outlines


@cache
def _outline(tex: str) -> Outline:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    font = FontProperties(family="DejaVu Sans", math_fontfamily="cm")
    path = TextPath((0, 0), f"${tex}$", size=1, prop=font, usetex=False)
    return [
        (int(code), (points.reshape(-1, 2) * (1, -1)).ravel().tolist())
        for points, code in path.iter_segments(simplify=False)
        if code in (MOVE, LINE, QUADRATIC, CUBIC)
    ]
