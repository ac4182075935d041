"""Eases the dots and the view towards where they should be, so that nothing on the map jumps."""

import math
import time
from dataclasses import replace

import numpy as np

from w2vgui.maps.scene import Scene
from w2vgui.maps.viewport import Pair, Viewport

_DRIFT_SECONDS = 0.2  # in which a dot covers two thirds of its way
_ZOOM_SECONDS = 0.07
_LONGEST_FRAME = 0.2  # after a stall, motion carries on from where it was
_STILL = 0.3  # pixels
_ZOOMS = (0.5, 400)


class Motion:
    def __init__(self, scene: Scene, size: Pair) -> None:
        self.scene, self.points = scene, scene.points
        self.view = self.whole = scene.whole_view(size)
        self.aim: Viewport | None = None  # None until the user moves: the view then follows the whole scene
        self._time: float | None = None

    @property
    def zoom(self) -> float:
        return float(self.view.scale[0] / self.whole.scale[0])

    def show(self, scene: Scene) -> None:
        """Words that were already there set off from where they are."""
        before, points = self.scene.words, scene.points.copy()
        # Mostly the words differ only at the end, where searched words come and go.
        common = max(0, min(len(before), len(scene.words)) - 64)
        if before[:common] != scene.words[:common]:
            common = 0
        points[:common] = self.points[:common]
        rows = dict(zip(before[common:], range(common, len(before)), strict=True))
        sources = np.array([rows.get(word, -1) for word in scene.words[common:]], np.int64)
        points[common:][sources >= 0] = self.points[sources[sources >= 0]]
        self.scene, self.points, self.whole = scene, points, scene.whole_view(self.view.size)

    def resize(self, size: Pair) -> None:
        whole = self.scene.whole_view(size)
        if self.aim:
            self.aim = replace(self.aim, size=size)
        self.whole, self.view = whole, self.aim or whole

    def pan(self, right: float, down: float, at_once: bool = False) -> None:
        self.aim = (self.view if at_once else self.aim or self.view).panned(right, down)
        self.view = self.aim if at_once else self.view

    def zoom_by(self, factor: float, pixel: Pair) -> None:
        aim = self.aim or self.view
        zoom = aim.scale[0] / self.whole.scale[0]
        self.aim = aim.zoomed(float(np.clip(zoom * factor, *_ZOOMS) / zoom), pixel)

    def frame(self, rows: list[int], closest: float = 12) -> None:
        """Moves in on these words."""
        width, height = size = self.view.size
        around = Viewport.around(self.scene.points[rows], size, math.inf, (width / 5, height / 5))
        zoom = np.clip((around.scale / self.whole.scale).min(), 1, closest) if len(rows) > 1 else closest / 2
        self.aim = Viewport(around.centre, self.whole.scale * zoom, size)

    def advance(self) -> bool:
        """Moves on to the present. Returns whether there is farther to go."""
        now = time.perf_counter()
        seconds, self._time = min(now - (self._time or now - 0.016), _LONGEST_FRAME), now
        drift = 1 - math.exp(-seconds / _DRIFT_SECONDS)
        target, aim = self.scene.points, self.aim or self.whole
        way = None if self.points is target else target - self.points
        has_arrived = way is None or np.abs(way).max() * self.view.scale.max() < _STILL
        self.points = target if way is None or has_arrived else self.points + drift * way
        share = 1 - math.exp(-seconds / _ZOOM_SECONDS) if self.aim else drift
        self.view = aim if self.view.pixels_from(aim) < _STILL else self.view.towards(aim, share)
        is_moving = not has_arrived or self.view is not aim
        self._time = now if is_moving else None
        return is_moving
