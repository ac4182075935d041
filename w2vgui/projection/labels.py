"""Chooses the labels that fit, for the window and for figures alike."""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints

LEFT_OUT = -1
# Where a label may sit, as the direction from its point: above, below, right, left, then the corners.
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)], np.float32)
ALL_SIDES = len(_SIDES)
_LEVEL_SIDES = _SIDES[2:4]


def thinned(anchors: Floats, cell: float) -> Ints:
    """The first anchor in each square of a grid, in order. No other has much chance of a label."""
    if not len(anchors):
        return np.zeros(0, np.int64)
    columns, rows = ((anchors - anchors.min(axis=0)) / cell).astype(np.int64).T
    first = np.full((columns.max() + 1, rows.max() + 1), len(anchors))
    np.minimum.at(first.ravel(), columns * first.shape[1] + rows, np.arange(len(anchors)))
    return np.sort(first[first < len(anchors)])


def place_labels(
    anchors: Floats,
    sizes: Floats,
    area: tuple[float, float],
    *,
    gaps: Floats,
    margins: Floats,
    tries: Ints,
    first_sides: Ints | None = None,
    taken: Floats | None = None,
    level: bool = False,
) -> tuple[Ints, Floats]:
    """Places labels in order, each where it is inside `area` and touches no label before it nor `taken`.

    A label sits its gap away from its anchor (on it, if the gap is 0), keeps its margin free around it, and
    tries so many sides. y grows downwards. Returns each one's side or LEFT_OUT, and its top left corner.
    If `level`, the only sides are right and left.
    """
    boxes = np.zeros((0, 4)) if taken is None else taken  # left, top, right, bottom
    directions = _LEVEL_SIDES if level else _SIDES
    sides = np.zeros(len(anchors), np.int64) if first_sides is None else first_sides.astype(np.int64)
    sides %= len(directions)
    tries = np.minimum(tries, len(directions))
    labels = np.column_stack([anchors, sizes, gaps, margins, tries]).astype(np.float32, order="C")
    corners = np.zeros((len(anchors), 2), np.float32)
    room = np.vstack([boxes, np.zeros((len(anchors), 4))]).T.astype(np.float32, order="C")
    _place(labels, directions, float(area[0]), float(area[1]), room, len(boxes), sides, corners)
    return sides, corners


@kernel
def _place(
    labels: Floats,
    directions: Floats,
    right: float,
    bottom: float,
    boxes: Floats,
    count: int,
    sides: Ints,
    corners: Floats,
) -> None:
    for i in range(len(labels)):
        x, y, width, height, gap, margin, tries = labels[i]
        first, sides[i] = sides[i], LEFT_OUT
        for attempt in range(int(tries)):
            side = first if attempt == 0 else attempt - (attempt <= first)
            left = np.floor(x - width / 2 + (gap > 0) * directions[side, 0] * (width / 2 + gap))
            top = np.floor(y - height / 2 + (gap > 0) * directions[side, 1] * (height / 2 + gap))
            blocked = left < 0 or top < 0 or left + width > right or top + height > bottom
            for j in range(count):
                across = (left - margin < boxes[2, j]) & (boxes[0, j] < left + width + margin)
                down = (top - margin / 2 < boxes[3, j]) & (boxes[1, j] < top + height + margin / 2)
                blocked |= across & down
            if not blocked:
                sides[i], corners[i, 0], corners[i, 1] = side, left, top
                boxes[0, count], boxes[1, count] = left, top
                boxes[2, count], boxes[3, count] = left + width, top + height
                count += 1
                break
