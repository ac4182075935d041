"""A view box that eases its range and its scene's points to where they should be, so that nothing jumps."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

from w2vgui.core.arrays import Floats
from w2vgui.maps.drawing import INSET
from w2vgui.maps.scene import Scene
from w2vgui.maps.viewport import Pair, Viewport, within

_DRIFT_SECONDS = 0.07  # in which a dot covers two thirds of its way
_ZOOM_SECONDS = 0.07
_LONGEST_FRAME = 0.2  # after a stall, motion carries on from where it was
_STILL = 0.3  # pixels
_ARRIVED = 2  # pixels, for the dot that has farthest to go; the others are long there
_ZOOMS = (0.5, 400)
_CLOSEST_ANALOGY = 100


class EasedViewBox(pg.ViewBox):
    aimed = Signal()  # the view has somewhere new to go
    clicked = Signal(QPointF)
    lasso_moved = Signal()
    lassoed = Signal(object)  # the outline, in pixels

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.disableAutoRange()
        self.shown: Scene | None = None
        self.points: Floats = np.zeros((0, 2), np.float32)  # on their way to the scene's
        self.view = self._whole = Viewport(np.zeros(2), np.ones(2), (1, 1))
        self.aim: Viewport | None = None  # None until the user moves: the view then follows the whole scene
        self._is_framing = False  # the aim keeps to the scene's arrows, until the user moves
        self.can_lasso = self.is_lasso_armed = False  # Shift and drag draws one; once armed, any drag does
        self._is_lasso = False
        self.outline: list[Pair] = []
        self._time: float | None = None
        self.sigResized.connect(self._fit)

    @property
    def pixels(self) -> Floats:
        return self.view.pixels(self.points)

    @property
    def zoom(self) -> float:
        return float(self.view.scale[0] / self._whole.scale[0])

    def show_scene(self, scene: Scene | None) -> None:
        """Words that were already there set off from where they are."""
        before, self.shown = self.shown, scene
        if scene is None or before is None:
            self._is_framing = False
            self.aim, self.points = None, scene.points if scene else self.points[:0]
            self._fit()
            return
        self._whole = scene.whole_view(self.view.size)
        self._follow_arrows()
        if before.words == scene.words:
            return
        # Mostly the words differ only at the end, where searched words come and go.
        common = max(0, min(len(before.words), len(scene.words)) - 64)
        if before.words[:common] != scene.words[:common]:
            common = 0
        rows = {word: row for row, word in enumerate(before.words[common:], common)}
        sources = np.array([rows.get(word, -1) for word in scene.words[common:]], np.int64)
        points = scene.points.copy()
        points[:common] = self.points[:common]
        points[common:][sources >= 0] = self.points[sources[sources >= 0]]
        self.points = points

    def advance(self) -> bool:
        """Moves on to the present. Returns whether there is farther to go."""
        if self.shown is None:
            return False
        now = time.perf_counter()
        seconds = min(now - (self._time or now - 0.016), _LONGEST_FRAME)
        drift = 1 - math.exp(-seconds / _DRIFT_SECONDS)
        target, aim = self.shown.points, self.aim or self._whole
        if self.points is not target:
            way = target - self.points
            has_arrived = np.abs(way).max() * self.view.scale.max() < _ARRIVED
            self.points = target if has_arrived else self.points + drift * way
        share = 1 - math.exp(-seconds / _ZOOM_SECONDS) if self.aim else drift
        self._look_at(aim if self.view.pixels_from(aim) < _STILL else self.view.towards(aim, share))
        is_moving = self.points is not target or self.view is not aim
        self._time = now if is_moving else None
        return is_moving

    def show_all(self) -> None:
        self._aim_at(None)

    def show_rows(self, rows: list[int], closest: float = 12) -> None:
        """Moves in on these words."""
        if self.shown and rows:
            self._aim_at(self._around(self.shown.points[rows], closest))

    def frame_arrows(self) -> None:
        """Moves in on an analogy and stays with it. When the arrows go, the whole scene returns."""
        self._is_framing = True
        self._follow_arrows()
        self.aimed.emit()

    def _follow_arrows(self) -> None:
        if self._is_framing and self.shown:
            rows = [row for arrow in self.shown.arrows for row in arrow]
            self.aim = self._around(self.shown.points[rows], _CLOSEST_ANALOGY, INSET[0]) if rows else None
            self._is_framing = bool(rows)

    def _around(self, points: Floats, closest: float, covered: float = 0) -> Viewport:
        """`covered` pixels on the right are kept clear of the points."""
        (width, height), whole = self._whole.size, self._whole.scale
        width -= min(covered, width / 2)
        around = Viewport.around(points, (width, height), math.inf, (width / 5, height / 5))
        farthest = _ZOOMS[0] if covered else 1
        zoom = np.clip((around.scale / whole).min(), farthest, closest) if len(points) > 1 else closest / 2
        aside = np.subtract(self._whole.size, around.size) / 2 / (whole * zoom)
        return Viewport(around.centre + aside, whole * zoom, self._whole.size)

    def reveal(self, rows: list[int]) -> None:
        """Moves only if one of these words lies outside the view."""
        aim, points = self.aim, (self.shown.points if self.shown else self.points)[rows]
        if aim is None or within(aim.pixels(points), aim.size).all():
            self.aimed.emit()
        elif len(rows) == 1:
            self._aim_at(replace(aim, centre=points[0].astype(float)))
        else:
            self.show_rows(rows, closest=max(self.zoom, 1))

    def pan(self, right: float, down: float) -> None:
        """In pixels."""
        step = np.array([right, -down]) / (self.aim or self.view).scale
        self._ease(lambda: self.translateBy(step.tolist()))

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """The point under the pixel `at` stays there."""
        zoom = (self.aim or self.view).scale[0] / self._whole.scale[0]
        scale = float(zoom / np.clip(zoom * factor, *_ZOOMS))
        centre = None if at is None else self.mapToView(at)
        self._ease(lambda: self.scaleBy((scale, scale), centre))

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        self.zoom_by(1.3 ** np.clip(event.delta() / 120, -8, 8), self.mapFromScene(event.scenePos()))
        event.accept()

    def mousePressEvent(self, event: Any) -> None:
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._is_lasso = self.can_lasso and (self.is_lasso_armed or is_shifted)
        event.ignore()  # which lets pyqtgraph make a click or a drag of it

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            if event.double():
                self.zoom_by(2.5, event.pos())
            else:
                self.clicked.emit(event.pos())

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        event.accept()
        if event.isStart() and self._is_lasso:
            self.outline = [tuple(event.buttonDownPos())]
        if self.outline:
            self.outline.append(tuple(event.pos()))
            if event.isFinish():
                outline, self.outline = self.outline, []
                self.lassoed.emit(np.array(outline))
            self.lasso_moved.emit()
        else:
            super().mouseDragEvent(event)
            self.view = self._range()
            self._aim_at(self.view)

    def _ease(self, move: Callable[[], object]) -> None:
        """Makes one of pyqtgraph's moves from where the view is heading, and heads for its end."""
        view = self.view
        self._look_at(self.aim or view)
        move()
        aim = self._range()
        self._look_at(view)
        self._aim_at(aim)

    def _range(self) -> Viewport:
        limits = np.array(self.viewRange())
        return Viewport(limits.mean(axis=1), self.view.size / np.ptp(limits, axis=1), self.view.size)

    def _aim_at(self, aim: Viewport | None) -> None:
        self.aim, self._is_framing = aim, False
        self.aimed.emit()

    def _look_at(self, view: Viewport) -> None:
        self.view, (across, up) = view, view.limits
        self.setRange(xRange=across, yRange=up, padding=0)

    def _fit(self) -> None:
        if self.shown:
            size = max(self.width(), 1), max(self.height(), 1)
            self._whole, self.aim = self.shown.whole_view(size), self.aim and replace(self.aim, size=size)
            self._follow_arrows()
            self._look_at(self.aim or self._whole)
