"""Which words of a scene get a label, and where it goes. It needs Numba, so the window loads it late."""

from collections.abc import Sequence

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.maps.drawing import Measure
from w2vgui.maps.scene import FEW_WORDS, MARK_RADII, NAME_JOINT, Groups, Label, Scene, shortened
from w2vgui.maps.viewport import Box, Pair, within

_LEFT_OUT = -1
# Where a label may sit, as the direction from its point: above, below, right, left, then the corners.
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)], np.float32)
_ALL_SIDES = len(_SIDES)
_LEVEL_SIDES = _SIDES[2:4]

_LEADERS = (0, 14, 28, 44, 62, 90, 130)  # the lengths that a label may be moved off, when it must be shown
_MOST_TRIED = 700
_ROOMY = 600_000  # square pixels, below which clusters have shorter names


def _thinned(anchors: Floats, cell: float) -> Ints:
    """The first anchor in each square of a grid, in order. No other has much chance of a label."""
    if not len(anchors):
        return np.zeros(0, np.int64)
    # Along a column is far faster than across the rows.
    columns, rows = (((along - along.min()) / cell).astype(np.int64) for along in anchors.T)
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
    tries so many sides. y grows downwards. Returns each one's side or _LEFT_OUT, and its top left corner.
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
        first, sides[i] = sides[i], _LEFT_OUT
        for attempt in range(np.int64(tries)):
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


class Letterer:
    def __init__(self, measure: Measure, spacing: float = 1.0) -> None:
        """More `spacing` gives fewer labels."""
        self._measure, self._spacing = measure, spacing
        self._sides: dict[tuple[int, str], int] = {}

    def arrange(self, scene: Scene, pixels: Floats, size: Pair, reserved: Sequence[Box] = ()) -> list[Label]:
        """Labels that touch neither each other, the marked dots nor the `reserved` boxes."""
        self._before, self._sides, self._size = self._sides, {}, size
        self._labels: list[Label] = []
        seen = within(pixels, size)
        if scene.has_rows:
            self._label_rows(scene, pixels, np.flatnonzero(seen), reserved)
            return self._labels
        wanted: dict[int, str] = dict(scene.marks)
        if len(scene.words) <= FEW_WORDS:
            wanted |= {row: "word" for row in range(len(scene.words)) if row not in wanted}
        wanted = {row: style for row, style in wanted.items() if seen[row]}
        self._taken = [*reserved, *((*(pixels[row] - 4), *(pixels[row] + 4)) for row in wanted)]
        for leader in _LEADERS:
            items = [(row, shortened(scene.words[row]), style) for row, style in wanted.items()]
            gaps = [max(MARK_RADII.get(style, 0), 4) + 2 + leader for style in wanted.values()]
            for row in self._place(items, pixels[list(wanted)], gaps, 2, _ALL_SIDES, leader=leader > 0):
                del wanted[row]
        self._name_groups(scene, pixels)
        if len(scene.words) > FEW_WORDS:
            self._label_words(scene, pixels, scene.order[seen[scene.order]])
        return self._labels

    def _label_rows(self, scene: Scene, pixels: Floats, rows: Ints, reserved: Sequence[Box]) -> None:
        """Each label is level with its dot. Where the rows are crowded, a line joins the two."""
        is_crowded = (np.diff(np.sort(pixels[rows, 1])) < self._measure("x", "word")[1] + 1).any()
        rows = rows[_thinned(pixels[rows], 4)[:_MOST_TRIED]]
        self._taken = [*reserved, *((*(pixels[row] - 3), *(pixels[row] + 3)) for row in rows)]
        wanted = rows.tolist()
        for leader in _LEADERS[int(is_crowded) :]:
            items = [(row, shortened(scene.words[row]), "word") for row in wanted]
            placed = self._place(
                items, pixels[wanted], [7 + leader] * len(items), 2, 2, leader > 0, level=True
            )
            wanted = [row for row in wanted if row not in placed]

    def _name_groups(self, scene: Scene, pixels: Floats) -> None:
        groups = scene.colouring
        if not (isinstance(groups, Groups) and groups.named_in_place):
            return
        words = 3 if self._size[0] * self._size[1] > _ROOMY else 2
        names = [shortened(NAME_JOINT.join(name.split(NAME_JOINT)[:words]), 64) for name in groups.names]
        present, middles = _name_places(pixels[:3000], groups.labels[:3000])
        items = [(group, names[group], "group") for group in present.tolist() if 0 <= group < len(names)]
        for gap in (0, 2, 12):
            left = [i for i, item in enumerate(items) if (item[0], "group") not in self._sides]
            anchors = middles[np.searchsorted(present, [items[i][0] for i in left])]
            self._place([items[i] for i in left], anchors, [gap] * len(left), 22, _ALL_SIDES if gap else 1)

    def _label_words(self, scene: Scene, pixels: Floats, rows: Ints) -> None:
        # A word that has a label keeps it against all but far more important ones.
        labelled = np.zeros(len(pixels), bool)
        labelled[[row for row, style in self._before if style != "group" and row < len(pixels)]] = True
        rows = rows[~np.isin(rows, list(scene.marks))]
        is_tried = labelled[rows]
        is_tried[_thinned(pixels.take(rows, axis=0), 16)] = True
        kept = np.flatnonzero(is_tried)
        faded = np.zeros(len(pixels), bool)
        if scene.front is not None:
            faded[scene.order[len(scene.front) :]] = True
        ranks = kept * np.where(labelled[rows[kept]], 0.2, 1) + len(pixels) * faded[rows[kept]]
        rows = rows[kept[np.argsort(ranks, kind="stable")[:_MOST_TRIED]]]
        items = [
            (row, shortened(scene.words[row]), "faded" if faded[row] else "word") for row in rows.tolist()
        ]
        self._place(items, pixels[rows], [3] * len(items), 14 * self._spacing, 2)

    def _place(
        self,
        items: Sequence[tuple[int, str, str]],
        anchors: Floats,
        gaps: Sequence[float],
        margin: float,
        tries: int,
        leader: bool = False,
        level: bool = False,
    ) -> list[int]:
        """Adds those of the (row, text, style) that fit, and returns their rows."""
        if not items:
            return []
        sizes = np.array([self._measure(text, style) for _, text, style in items])
        before = np.array([self._before.get((row, style), _LEFT_OUT) for row, _, style in items])
        sides, corners = place_labels(
            anchors,
            sizes,
            self._size,
            gaps=np.array(gaps),
            margins=np.where(before == _LEFT_OUT, margin, 0.6 * margin),
            tries=np.full(len(items), tries),
            first_sides=np.maximum(before, 0),
            taken=np.array(self._taken).reshape(-1, 4),
            level=level,
        )
        placed = np.flatnonzero(sides != _LEFT_OUT).tolist()
        for i, box in zip(placed, np.hstack([corners, corners + sizes])[placed].tolist(), strict=True):
            row, text, style = items[i]
            self._sides[row, style] = sides[i]
            self._taken.append(tuple(box))
            self._labels.append(Label(row, text, style, tuple(box), leader))
        return [items[i][0] for i in placed]


def _name_places(pixels: Floats, labels: Ints) -> tuple[Ints, Floats]:
    """Each group, and its geometric median, which lies in its bulk; above it, if the name would hide it."""
    groups, members, counts = np.unique(labels, return_inverse=True, return_counts=True)
    (across, down), pulls = pixels.T.astype(np.float64, order="C"), np.ones(len(pixels))
    for _ in range(5):
        x, y = (np.bincount(members, pulls * along) / np.bincount(members, pulls) for along in (across, down))
        gaps = np.sqrt((across - x[members]) ** 2 + (down - y[members]) ** 2)
        pulls = 1 / (gaps + 1)
    return groups, np.column_stack([x, y - np.maximum(0, 30 - 0.8 * np.bincount(members, gaps) / counts)])
