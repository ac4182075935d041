"""Which words of a scene get a label, and where. It remembers its last choice, so labels don't flicker."""

from collections.abc import Callable, Sequence

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.projection.colouring import NAME_JOINT, Groups
from w2vgui.projection.label_style import Box, Label, shortened
from w2vgui.projection.labels import ALL_SIDES, LEFT_OUT, place_labels, thinned
from w2vgui.projection.scene import FEW_WORDS, MARK_RADII, Scene
from w2vgui.projection.viewport import Pair, within

_LEADERS = (0, 14, 28, 44, 62, 90, 130)  # the lengths that a label may be moved off, when it must be shown
_MOST_TRIED = 700
_ROOMY = 600_000  # square pixels, below which clusters have shorter names


class Letterer:
    def __init__(self, measure: Callable[[str, str], Pair], spacing: float = 1.0) -> None:
        """`measure(text, style)` gives a label's width and height. More `spacing` gives fewer labels."""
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
            for row in self._place(items, pixels[list(wanted)], gaps, 2, ALL_SIDES, leader=leader > 0):
                del wanted[row]
        self._name_groups(scene, pixels)
        if len(scene.words) > FEW_WORDS:
            self._label_words(scene, pixels, scene.order[seen[scene.order]])
        return self._labels

    def _label_rows(self, scene: Scene, pixels: Floats, rows: Ints, reserved: Sequence[Box]) -> None:
        """Each label is level with its dot. Where the rows are crowded, a line joins the two."""
        is_crowded = (np.diff(np.sort(pixels[rows, 1])) < self._measure("x", "word")[1] + 1).any()
        rows = rows[thinned(pixels[rows], 4)[:_MOST_TRIED]]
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
        items, middles, is_roomy = [], [], self._size[0] * self._size[1] > _ROOMY
        for group, name in enumerate(groups.names):
            if len(members := pixels[:3000][groups.labels[:3000] == group]):
                text = NAME_JOINT.join(name.split(NAME_JOINT)[: 3 if is_roomy else 2])
                items.append((group, shortened(text, 64), "group"))
                middles.append(_name_place(members))
        for gap in (0, 2, 12):
            left = [i for i, item in enumerate(items) if (item[0], "group") not in self._sides]
            anchors = np.array([middles[i] for i in left]).reshape(-1, 2)
            self._place([items[i] for i in left], anchors, [gap] * len(left), 22, ALL_SIDES if gap else 1)

    def _label_words(self, scene: Scene, pixels: Floats, rows: Ints) -> None:
        # A word that has a label keeps it against all but far more important ones.
        labelled = np.zeros(len(pixels), bool)
        labelled[[row for row, style in self._before if style != "group" and row < len(pixels)]] = True
        rows = rows[~np.isin(rows, list(scene.marks))]
        kept = np.union1d(thinned(pixels[rows], 16), np.flatnonzero(labelled[rows]))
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
        before = np.array([self._before.get((row, style), LEFT_OUT) for row, _, style in items])
        sides, corners = place_labels(
            anchors,
            sizes,
            self._size,
            gaps=np.array(gaps),
            margins=np.where(before == LEFT_OUT, margin, 0.6 * margin),
            tries=np.full(len(items), tries),
            first_sides=np.maximum(before, 0),
            taken=np.array(self._taken).reshape(-1, 4),
            level=level,
        )
        placed = np.flatnonzero(sides != LEFT_OUT).tolist()
        for i, box in zip(placed, np.hstack([corners, corners + sizes])[placed].tolist(), strict=True):
            row, text, style = items[i]
            self._sides[row, style] = sides[i]
            self._taken.append(tuple(box))
            self._labels.append(Label(row, text, style, tuple(box), leader))
        return [items[i][0] for i in placed]


def _name_place(pixels: Floats) -> Floats:
    """The geometric median, which lies in the bulk of a group; above it, if the name would hide the group."""
    points = pixels[:, 0] + 1j * pixels[:, 1]
    middle = points.mean()
    for _ in range(4):
        pulls = 1 / (np.abs(points - middle) + 1)
        middle = (pulls * points).sum() / pulls.sum()
    return np.array([middle.real, middle.imag - max(0, 30 - 0.8 * np.abs(points - middle).mean())])
