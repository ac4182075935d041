"""Carries a map from one set of vectors to the next, a little work at a time."""

import time

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.child import run_in_child
from w2vgui.core.progress import Progress, part_of
from w2vgui.maps.clusters import Clusters, find_clusters
from w2vgui.maps.frames import SHAPELESS, Drawn, Frame, LayoutChoice
from w2vgui.maps.layout.geometry import pca, spread, standardised, turned_like
from w2vgui.maps.layout.live import LiveLayout
from w2vgui.maps.layout.methods import tsne
from w2vgui.maps.layout.neighbours import share_kept
from w2vgui.vectors.embedding import Embedding

_SEARCH_EFFORT = 4e8  # multiplications spent on neighbours for one frame of a training
_TRAINING_STEPS, _SETTLING_STEPS = 4, 12  # at most, in one frame
_FRAME_SECONDS = 0.08
_FRAMES_PER_SURVEY = 5  # of the clusters and the share kept
_LANDMARKS = 2000
_LONGEST_MOVE = 0.25  # of the average word in one frame, on a map whose spread is 1


class Animator:
    """Makes the frames of one layout. One thread at a time may use it."""

    def __init__(self, choice: LayoutChoice, previous: Frame | None = None) -> None:
        """The first frame will resemble `previous`."""
        self._choice, self._method, self._frame = choice, choice.method, previous
        self._layout: LiveLayout | None = None
        self._frames, self._maturity = 0, 1.0

    def advance(self, embedding: Embedding, maturity: float, progress: Progress) -> Frame | None:
        """The next frame, if there are words to draw. `maturity` is the share of the training done."""
        previous = self._frame
        if self._frames and previous and previous.drawn.embedding is embedding:
            drawn = previous.drawn  # with the unit vectors that the layout already follows
        elif not len(drawn := self._choice.drawn(embedding)):
            return None
        same = previous if previous and previous.drawn.words == drawn.words else None
        clusters = same.clusters if same else None
        if self._method == "live":
            layout = self._layout_for(drawn, same, maturity, part_of(progress, 0, 0.4))
            points, settled = _stepped(layout, drawn.unit, maturity, progress), layout.settled
            if same and (move := spread(points - same.points)) > _LONGEST_MOVE:
                points, settled = same.points + _LONGEST_MOVE / move * (points - same.points), False
        else:
            is_pca = self._method == "pca"
            points = (
                standardised(pca(drawn.unit)) if is_pca else run_in_child(tsne, drawn.unit, progress=progress)
            )
            points, settled = turned_like(points, same.points) if same else points, True
        if settled and maturity >= 1:
            self._frame = Frame.at(drawn, self._method, points, clusters)
        elif same and self._frames % _FRAMES_PER_SURVEY:
            self._frame = Frame(drawn, self._method, points, same.clusters, same.kept, settled)
        else:
            self._frame = Frame(drawn, self._method, points, *self._survey(drawn, points, clusters), settled)
        self._frames, self._maturity = self._frames + 1, maturity
        return self._frame

    def _layout_for(
        self, drawn: Drawn, same: Frame | None, maturity: float, progress: Progress
    ) -> LiveLayout:
        previous = self._frame
        if same and self._maturity < maturity == 1 and (same.kept or 0) < SHAPELESS:
            # The training ended before the map had formed, and PCA is a better start than a cloud.
            self._layout = LiveLayout(drawn.unit, turned_like(pca(drawn.unit), same.points), progress)
        elif self._layout is None or same is None:
            self._layout = LiveLayout(drawn.unit, _carried(previous, drawn) if previous else None, progress)
        return self._layout

    def _survey(
        self, drawn: Drawn, points: Floats, previous: Clusters | None
    ) -> tuple[Clusters, float | None]:
        places = None if self._method == "pca" else points
        clusters = find_clusters(drawn.words, drawn.unit, places, previous, rounds=2 if previous else 6)
        return clusters, share_kept(drawn.unit, points, sample=150)


def _stepped(layout: LiveLayout, unit: Floats, maturity: float, progress: Progress) -> Floats:
    layout.follow(unit, maturity)
    rows = len(unit) if maturity >= 1 else max(32, int(_SEARCH_EFFORT / unit.size))
    layout.search(rows, part_of(progress, 0, 0.4))
    deadline = time.monotonic() + _FRAME_SECONDS
    for _ in range(_SETTLING_STEPS if maturity >= 1 else _TRAINING_STEPS):
        layout.step()
        if layout.settled or time.monotonic() > deadline:
            break
    progress("Laying out the words", 0.4 + 0.6 * layout.share_done)
    return layout.points


def _carried(previous: Frame, drawn: Drawn) -> Floats | None:
    """Words start where they were, and new words at the nearest word that was there."""
    before = dict(zip(previous.drawn.words, range(len(previous.drawn)), strict=True))
    rows = np.array([before.get(word, -1) for word in drawn.words])
    landmarks, new = np.flatnonzero(rows >= 0)[:_LANDMARKS], np.flatnonzero(rows < 0)
    if len(landmarks) * 60 < min(len(drawn), 60 * _LANDMARKS):
        return None
    for block in np.array_split(new, len(new) // 1000 + 1):
        rows[block] = rows[landmarks[(drawn.unit[block] @ drawn.unit[landmarks].T).argmax(axis=1)]]
    return previous.points[rows]
