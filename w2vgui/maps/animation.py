"""Carries a map from one set of vectors to the next, a little work at a time."""

import time

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.child import run_in_child
from w2vgui.core.progress import Progress, part_of
from w2vgui.maps.clusters import Clusters, find_clusters
from w2vgui.maps.frames import Drawn, Frame, LayoutChoice
from w2vgui.maps.layout.geometry import pca, standardised, turned_like
from w2vgui.maps.layout.live import LiveLayout
from w2vgui.maps.layout.methods import tsne
from w2vgui.maps.layout.neighbours import share_kept
from w2vgui.vectors.embedding import Embedding

_SETTLING_STEPS = 24  # at most, in one frame of a finished model
_FRAME_SECONDS = 0.08
_KEPT_SAMPLE = 300  # words, while the map moves
_LANDMARKS = 2000
_LONGEST_MOVE = 0.25  # of the average word in one frame, on a map whose spread is 1


class Animator:
    """Makes the frames of one layout. One thread at a time may use it."""

    def __init__(self, choice: LayoutChoice, previous: Frame | None = None) -> None:
        """The first frame will resemble `previous`."""
        self._choice, self._method, self._frame = choice, choice.method, previous
        self._layout: LiveLayout | None = None
        self._followed: tuple[Drawn, bool] | None = None  # by the layout, and whether its training was over

    def advance(self, embedding: Embedding, maturity: float, progress: Progress) -> Frame | None:
        """The next frame, if there are words to draw. `maturity` is the share of the training done."""
        previous = self._frame
        if self._followed and self._followed[0].embedding is embedding:
            drawn = self._followed[0]
        elif not len(drawn := self._choice.drawn(embedding)):
            return None
        same = previous if previous and previous.drawn.words == drawn.words else None
        clusters = same.clusters if same else None
        if self._method == "live" and maturity:
            points, settled = _stepped(self._layout_for(drawn, same, maturity, progress), maturity, progress)
        elif self._method != "tsne":  # random vectors stay a cloud, since any clusters would be chance
            self._layout = None
            points, settled = standardised(pca(drawn.unit)), True
        else:
            points, settled = run_in_child(tsne, drawn.unit, progress=progress), True
        if same:
            points = turned_like(points, same.points)
            if self._method == "live" and (move := _mean_move(points, same.points)) > _LONGEST_MOVE:
                points, settled = same.points + _LONGEST_MOVE / move * (points - same.points), False
        if settled and maturity >= 1:
            self._frame = Frame.at(drawn, self._method, points, clusters)
        else:
            places = None if self._method == "pca" else points
            clusters = find_clusters(drawn.words, drawn.unit, places, clusters, rounds=2 if clusters else 6)
            if not maturity:
                clusters = Clusters(clusters.labels, [[] for _ in clusters.central])
            kept = share_kept(drawn.unit, points, sample=_KEPT_SAMPLE)
            self._frame = Frame(drawn, self._method, points, clusters, kept, settled)
        return self._frame

    def _layout_for(
        self, drawn: Drawn, same: Frame | None, maturity: float, progress: Progress
    ) -> LiveLayout:
        if self._layout is None or same is None:
            start = _carried(self._frame, drawn) if self._frame else None
            self._layout, self._followed = LiveLayout(pca(drawn.unit) if start is None else start), None
        # While a blend waits for its next run, its snapshots have the same vectors.
        before, was_finished = self._followed or (None, False)
        if not before or was_finished != (maturity >= 1) or not np.array_equal(before.unit, drawn.unit):
            self._layout.follow(drawn.unit, maturity, part_of(progress, 0, 0.4))
        self._followed = drawn, maturity >= 1
        return self._layout


def _stepped(layout: LiveLayout, maturity: float, progress: Progress) -> tuple[Floats, bool]:
    """The points, and whether they are at rest. A training's next vectors may come at any time, so its
    frame takes all of its few steps; a finished model is seen to settle."""
    deadline, steps = time.monotonic() + _FRAME_SECONDS, 0
    while not layout.settled and (maturity < 1 or (steps < _SETTLING_STEPS and time.monotonic() < deadline)):
        progress("Laying out the words", 0.4 + 0.6 * layout.share_done)
        layout.step()
        steps += 1
    return layout.points, layout.settled


def _mean_move(points: Floats, previous: Floats) -> float:
    return float(np.linalg.norm(points - previous, axis=1).mean())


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
