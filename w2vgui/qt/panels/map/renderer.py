"""Turns a scene into pixels. It needs the compiled kernels, so it is loaded with the first scene."""

import math
import time
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.colours import Colours
from w2vgui.maps.labels import Box, Label, Letterer, leader_end
from w2vgui.maps.raster import CELL, draw_dots, glow
from w2vgui.maps.scene import FEW_WORDS, Scene, rgb
from w2vgui.qt.panels.map import overlays
from w2vgui.qt.panels.map.inset import draw_inset
from w2vgui.qt.panels.map.motion import Motion
from w2vgui.qt.panels.map.stamps import Stamps

_FADE_SECONDS = 0.25
_STAMPING_SECONDS = 0.008  # of one frame; labels that are not ready by then wait for the next


class Renderer:
    def __init__(self, font: QFont, colours: Colours, ratio: float) -> None:
        """`ratio` is the screen's pixels to one of the scene's."""
        self._font, self._colours, self.ratio = font, colours, ratio
        self._stamps = Stamps(font, colours, ratio)
        self._letterer = Letterer(self._stamps.measure)
        self._buffer = np.zeros((0, 0), np.uint32)
        self._coloured: Scene | None = None
        self._lettered: tuple[object, ...] = ()
        self._born: dict[str, float] = {}
        self.image = QImage()
        self.labels: list[Label] = []
        self.pixels: Floats = np.zeros((0, 2), np.float32)

    def render(self, motion: Motion, reserved: Sequence[Box]) -> bool:
        """Redraws `image`. Returns whether labels are still appearing."""
        scene, view, colours = motion.scene, motion.view, self._colours
        shape = max(1, math.ceil(view.size[1] * self.ratio)), max(1, math.ceil(view.size[0] * self.ratio))
        if shape != self._buffer.shape:
            self._buffer = np.zeros(shape, np.uint32)
            self.image = _as_image(self._buffer)
            self.image.setDevicePixelRatio(self.ratio)
        if scene is not self._coloured:
            self._coloured, self._dot_colours = scene, scene.dot_colours(colours)[scene.order]
        pixels = self.pixels = view.pixels(motion.points)
        ordered = pixels.take(scene.order, axis=0)
        with QPainter(self.image) as painter:
            painter.setFont(self._font)
            self._draw_ground(painter, scene, ordered, view.size)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            taken = [
                *reserved,
                *(overlays.draw_axes(painter, scene.axes, view, colours) if scene.axes else ()),
            ]
            overlays.draw_lines(painter, scene, pixels, view, colours)
            radii = scene.dot_radii(view.size, motion.zoom)[scene.order]
            ratio = np.float32(self.ratio)
            draw_dots(self._buffer, ordered * ratio, radii * ratio, self._dot_colours)
            overlays.draw_marks(painter, scene, pixels, view, colours)
            taken += overlays.draw_legend(painter, scene, view.size, colours)
            if scene.analogy:
                taken.append(draw_inset(painter, scene.analogy, view.size, colours))
            # Labels that are only fading in must stay put, or a still map would never come to rest.
            lettered = scene, motion.points, view
            if not self._lettered or any(
                now is not then for now, then in zip(lettered, self._lettered, strict=True)
            ):
                self.labels, self._lettered = (
                    self._letterer.arrange(scene, pixels, view.size, taken),
                    lettered,
                )
            return self._draw_labels(painter)

    def _draw_ground(
        self, painter: QPainter, scene: Scene, pixels: Floats, size: tuple[float, float]
    ) -> None:
        colours = self._colours
        if scene.axes or len(pixels) <= FEW_WORDS:
            self.image.fill(QColor(colours.surface))
            return
        wash = glow(
            pixels, self._dot_colours, size, rgb(colours.surface)[0], 0.3 if colours.is_dark else 0.24
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, wash.shape[1] * CELL, wash.shape[0] * CELL), _as_image(wash))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def _draw_labels(self, painter: QPainter) -> bool:
        painter.setPen(overlays.pen(self._colours.muted, 0.8, 0.7))
        for label in self.labels:
            if label.leader:
                dot = self.pixels[label.row]
                painter.drawLine(QLineF(*dot.tolist(), *leader_end(label, dot).tolist()))
        now, before, self._born, is_appearing = time.perf_counter(), self._born, {}, False
        for label in self.labels:
            fades = label.style in ("word", "faded")
            if fades and not self._stamps.has(label) and time.perf_counter() > now + _STAMPING_SECONDS:
                is_appearing = True
                continue
            born = self._born[label.text] = before.get(label.text, now)
            opacity = min(1, 0.25 + (now - born) / _FADE_SECONDS) if fades else 1
            is_appearing |= opacity < 1
            painter.setOpacity(opacity)
            painter.drawImage(QPointF(*label.box[:2]), self._stamps.image(label))
        return is_appearing


def _as_image(pixels: Ints) -> QImage:
    """It shares the array's memory."""
    return QImage(
        pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], QImage.Format.Format_RGB32
    )
