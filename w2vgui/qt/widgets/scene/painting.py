"""Paints the shapes of `maps.drawing` with Qt."""

import math
from collections.abc import Callable
from functools import lru_cache

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsWidget

from w2vgui.core.arrays import Floats
from w2vgui.maps.drawing import STYLES, Card, Disc, Lines, Polygon, Shape, Text
from w2vgui.maps.viewport import Pair
from w2vgui.qt.theme import theme

_MOST_STAMPS = 4000
_HALO = [QPointF(1.4 * math.cos(k * math.pi / 4), 1.4 * math.sin(k * math.pi / 4)) for k in range(8)]


class PixelItem(QGraphicsWidget):
    """Covers a view box, and is painted in its pixels."""

    def __init__(self, box: pg.ViewBox, paint: Callable[[QPainter], None]) -> None:
        super().__init__(box)
        self._paint = paint
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        box.sigResized.connect(self._cover)

    def paint(self, painter: QPainter, *_: object) -> None:
        self._paint(painter)

    def _cover(self, box: pg.ViewBox) -> None:
        self.setGeometry(box.rect())


class ShapePainter:
    """For one theme. Text is slow to draw, so each is drawn once, as a small picture: a stamp."""

    def __init__(self, ratio: float) -> None:
        """`ratio` is the screen's pixels to one of the scene's."""
        self.ratio, self.colours = ratio, theme.colours
        self._fonts = {name: _font(style.size, style.is_bold) for name, style in STYLES.items()}
        self._metrics = {name: QFontMetricsF(font) for name, font in self._fonts.items()}
        self._stamps: dict[tuple[object, ...], QImage] = {}
        self.measure = lru_cache(20 * _MOST_STAMPS)(self._measure)

    def has_stamp(self, text: Text) -> bool:
        return text[1:] in self._stamps

    def paint(self, painter: QPainter, *shapes: Shape) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape in shapes:
            match shape:
                case Text():
                    if not self.has_stamp(shape):
                        if len(self._stamps) > _MOST_STAMPS:
                            self._stamps.clear()
                        self._stamps[shape[1:]] = self._stamp(shape)
                    painter.drawImage(QPointF(*shape.box[:2]), self._stamps[shape[1:]])
                case Lines(paths, colour, width, opacity, is_dashed):
                    dashes = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
                    ends = Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin
                    painter.setPen(QPen(_tinted(colour, opacity), width, dashes, *ends))
                    for path in paths:
                        painter.drawPolyline(_polygon(path))
                case Polygon(corners, colour, opacity):
                    _fill_with(painter, colour, opacity)
                    painter.drawPolygon(_polygon(corners))
                case Disc(centre, radius, colour, rim):
                    _fill_with(painter, colour, 1, rim, 1.4)
                    painter.drawEllipse(QPointF(*map(float, centre)), radius, radius)
                case Card((left, top, right, bottom), colour, rim):
                    _fill_with(painter, colour, 0.95, rim)
                    painter.drawRoundedRect(QRectF(left, top, right - left, bottom - top), 6, 6)

    def _measure(self, text: str, style: str) -> Pair:
        metrics, (across, down) = self._metrics[style], STYLES[style].padding
        return math.ceil(metrics.horizontalAdvance(text)) + across, math.ceil(metrics.height()) + down

    def _stamp(self, text: Text) -> QImage:
        width, height = self.measure(text.text, text.style)
        pixels = math.ceil(width * self.ratio), math.ceil(height * self.ratio)
        image, box = QImage(*pixels, QImage.Format.Format_ARGB32_Premultiplied), QRectF(0, 0, width, height)
        image.setDevicePixelRatio(self.ratio)
        image.fill(0)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._fonts[text.style])
            if text.plate:
                _fill_with(painter, text.plate, text.plate_opacity)
                painter.drawRoundedRect(box, 6, 6)
            else:
                painter.setPen(_tinted(self.colours.surface, 0.9))
                for shift in _HALO:
                    painter.drawText(box.translated(shift), centred, text.text)
            painter.setPen(QColor(text.colour))
            painter.drawText(box, centred, text.text)
        return image


def _font(size: float, is_bold: bool) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(is_bold)
    return font


def _tinted(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def _fill_with(
    painter: QPainter, colour: str, opacity: float, rim: str | None = None, width: float = 1
) -> None:
    painter.setPen(QPen(QColor(rim), width) if rim else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(_tinted(colour, opacity))


def _polygon(pixels: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in pixels.tolist()])
