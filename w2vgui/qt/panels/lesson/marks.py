"""Lines, arrows, dots and labels, drawn in pixels. Their weight follows the size of the font."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from w2vgui.core.arrays import Floats
from w2vgui.qt.theme import theme

# A category's number, or the name of one of the theme's colours.
Colour = int | str
_FAR = 30_000  # pixels; Qt takes very long over a line that runs much further off the screen


def colour_of(colour: Colour) -> QColor:
    return QColor(
        theme.colours.category(colour) if isinstance(colour, int) else getattr(theme.colours, colour)
    )


@dataclass(frozen=True, eq=False)
class Mark:
    kind: str  # line, arrow, dots or handles
    points: Floats
    colour: Colour
    label: str = ""  # beside the last point
    weight: float = 1.0
    dashed: bool = False


class Pencil:
    def __init__(self, painter: QPainter, to_pixels: QTransform, area: QRectF) -> None:
        self._painter, self._to_pixels, self._area = painter, to_pixels, area
        self._unit = painter.fontMetrics().height() / 8
        self._taken: list[QRectF] = []

    def draw(self, mark: Mark) -> None:
        painter, points, colour = self._painter, self._pixels(mark), colour_of(mark.colour)
        width = self._unit * mark.weight
        style = Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(colour)
        if mark.kind == "line":
            painter.drawPolyline(QPolygonF(points))
        elif mark.kind == "arrow":
            self._arrow(points[0], points[1], width)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            halo = QColor(colour)
            halo.setAlphaF(0.22)
            for point in points:
                if mark.kind == "handles":
                    painter.setBrush(halo)
                    painter.drawEllipse(point, 5 * width, 5 * width)
                    painter.setBrush(colour)
                painter.drawEllipse(point, 2 * width, 2 * width)

    def label(self, mark: Mark) -> None:
        """On the side that the mark points to, or the nearest free side. With none, it is left out."""
        points, metrics = self._pixels(mark), self._painter.fontMetrics()
        tip = points[-1]
        if not self._area.contains(tip):
            return
        away = tip - points[0]
        heading = math.atan2(away.y(), away.x()) if mark.kind == "arrow" else -math.pi / 2
        text = metrics.elidedText(mark.label, Qt.TextElideMode.ElideRight, int(self._area.width() * 0.7))
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
        for gap in (3 * self._unit, 9 * self._unit):
            for turn in (0, 1, -1, 2, -2, 3, -3, 4):
                angle = heading + turn * math.pi / 4
                reach = (box.width() / 2 + gap) * math.cos(angle), (box.height() / 2 + gap) * math.sin(angle)
                box.moveCenter(tip + QPointF(*reach))
                if self._area.contains(box) and not any(box.intersects(other) for other in self._taken):
                    self._write(box, text, "muted" if mark.colour == "faint" else mark.colour)
                    return

    def key(self, entries: list[tuple[str, Colour]]) -> None:
        """Coloured names in the top left corner."""
        metrics = self._painter.fontMetrics()
        for i, (text, colour) in enumerate(entries):
            left, top = self._area.left() + 8, self._area.top() + i * metrics.height()
            self._write(
                QRectF(left, top, metrics.horizontalAdvance(text) + 4, metrics.height()), text, colour
            )

    def _write(self, box: QRectF, text: str, colour: Colour) -> None:
        self._taken.append(box)
        ground = colour_of("surface")
        ground.setAlphaF(0.7)
        self._painter.fillRect(box.adjusted(0, 2, 0, -2), ground)
        self._painter.setPen(colour_of(colour))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _arrow(self, tail: QPointF, tip: QPointF, width: float) -> None:
        length = math.hypot((tip - tail).x(), (tip - tail).y())
        if length < 1 or not width:
            return
        along = (tip - tail) * (min(length, 3 * width + 2 * self._unit) / length)
        across, neck = QPointF(-along.y(), along.x()) * 0.42, tip - along
        self._painter.drawLine(tail, neck)
        self._painter.setPen(Qt.PenStyle.NoPen)
        head = QPolygonF([tip, neck + across, neck - across])
        self._painter.drawPolygon(head)
        self._taken.append(head.boundingRect())

    def _pixels(self, mark: Mark) -> list[QPointF]:
        to = self._to_pixels
        pixels = mark.points * (to.m11(), to.m22()) + (to.dx(), to.dy())
        return [QPointF(x, y) for x, y in pixels.clip(-_FAR, _FAR).tolist()]
