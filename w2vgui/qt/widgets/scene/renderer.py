"""Turns a scene into an image. It needs the compiled kernels, so it is loaded with the first scene."""

import math
import time
from collections.abc import Sequence

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from w2vgui.core.arrays import Floats
from w2vgui.maps import drawing
from w2vgui.maps.labels import Letterer
from w2vgui.maps.raster import CELL, draw_dots, glow
from w2vgui.maps.scene import FEW_WORDS, Label, Scene, rgb
from w2vgui.maps.viewport import Box, Viewport
from w2vgui.qt.widgets.scene.painting import ShapePainter

_FADE_SECONDS = 0.25
_STAMPING_SECONDS = 0.008  # of one frame; labels that are not ready by then wait for the next
_MOST_IN_LEGEND = 8


class Renderer(ShapePainter):
    def __init__(self, ratio: float) -> None:
        super().__init__(ratio)
        self._letterer = Letterer(self.measure)
        self._buffer = np.zeros((0, 0), np.uint32)
        self._scene: Scene | None = None
        self._pixels: Floats = np.zeros((0, 2), np.float32)
        self._born: dict[str, float] = {}
        self.labels: list[Label] = []

    def render(
        self, scene: Scene, pixels: Floats, view: Viewport, zoom: float, reserved: Sequence[Box]
    ) -> bool:
        """Redraws `image`. Returns whether labels are still appearing."""
        colours, size, ratio = self.colours, view.size, np.float32(self.ratio)
        shape = math.ceil(size[1] * self.ratio), math.ceil(size[0] * self.ratio)
        if shape != self._buffer.shape:
            self._buffer, self._scene = np.zeros(shape, np.uint32), None
        if scene is not self._scene:
            self._dot_colours = scene.dot_colours(colours)
        dots = drawing.Dots(pixels.take(scene.order, axis=0), scene.dot_radii(size, zoom), self._dot_colours)
        cards = drawing.legend(scene, size[1], self.measure, colours, _MOST_IN_LEGEND)
        cards += drawing.inset(scene.analogy, size, self.measure, colours) if scene.analogy else ()
        # Labels that are only fading in must stay put, or a still map would never come to rest.
        if scene is not self._scene or not np.array_equal(pixels, self._pixels):
            taken = [*reserved, *(card.box for card in cards if isinstance(card, drawing.Card))]
            self.labels = self._letterer.arrange(scene, pixels, size, taken)
        self._scene, self._pixels = scene, pixels

        # Without a glow the image is clear, so that the axes' grid shows through.
        has_glow, formats = not scene.axes and len(pixels) > FEW_WORDS, QImage.Format
        self.image = ndarray_to_qimage(
            self._buffer, formats.Format_RGB32 if has_glow else formats.Format_ARGB32_Premultiplied
        )
        self.image.setDevicePixelRatio(self.ratio)
        with QPainter(self.image) as painter:
            if has_glow:
                self._paint_glow(painter, dots, view)
            else:
                self._buffer[:] = 0
            for each in (*drawing.scene_shapes(scene, pixels, view, dots, colours), *cards):
                if each is dots:
                    draw_dots(self._buffer, dots.centres * ratio, dots.radii * ratio, dots.colours)
                else:
                    self.paint(painter, each)
            return self._paint_labels(painter)

    def _paint_glow(self, painter: QPainter, dots: drawing.Dots, view: Viewport) -> None:
        strength = 0.3 if self.colours.is_dark else 0.24
        wash = glow(dots.centres, dots.colours, view.size, rgb(self.colours.surface)[0], strength)
        area = QRectF(0, 0, wash.shape[1] * CELL, wash.shape[0] * CELL)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, ndarray_to_qimage(wash, QImage.Format.Format_RGB32))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def _paint_labels(self, painter: QPainter) -> bool:
        now, before, self._born, is_appearing = time.perf_counter(), self._born, {}, False
        for shape in drawing.label_shapes(self.labels, self._pixels, self.colours):
            opacity = 1.0
            if isinstance(shape, drawing.Text) and not shape.plate:
                if not self.has_stamp(shape) and time.perf_counter() > now + _STAMPING_SECONDS:
                    is_appearing = True
                    continue
                born = self._born[shape.text] = before.get(shape.text, now)
                opacity = min(1, 0.25 + (now - born) / _FADE_SECONDS)
            is_appearing |= opacity < 1
            painter.setOpacity(opacity)
            self.paint(painter, shape)
        return is_appearing
