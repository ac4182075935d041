"""A plot that is redrawn at each change, with points that can be dragged, and the marks drawn on it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
    QWheelEvent,
)

from w2vgui.core.arrays import Floats
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.plot import Plot

# A category's number, or the name of one of the theme's colours.
Colour = int | str
_FAR = 30_000  # pixels; Qt takes very long over a line that runs much further off the screen
_NUDGES = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ENDLESS = 1e30


def _qcolour(colour: Colour) -> QColor:
    colours = theme.colours
    return QColor(colours.category(colour) if isinstance(colour, int) else getattr(colours, colour))


@dataclass(frozen=True, eq=False)
class Mark:
    kind: str  # line, arrow, dots or handles
    points: Floats
    colour: Colour
    label: str = ""  # beside the last point
    weight: float = 1.0
    dashed: bool = False


class _Pencil:
    def __init__(self, painter: QPainter, to_pixels: QTransform, area: QRectF) -> None:
        self._painter, self._to_pixels, self._area = painter, to_pixels, area
        self._unit = painter.fontMetrics().height() / 8
        self._taken: list[QRectF] = []

    def draw(self, mark: Mark) -> None:
        painter, points, colour = self._painter, self._pixels(mark), _qcolour(mark.colour)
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
        ground = _qcolour("surface")
        ground.setAlphaF(0.7)
        self._painter.fillRect(box.adjusted(0, 2, 0, -2), ground)
        self._painter.setPen(_qcolour(colour))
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


class Diagram(Plot):
    """From the keyboard, Space picks the next handle and the arrows move it."""

    dragged = Signal(int, float, float)  # which handle, and where to

    def __init__(self, name: str, x_label: str = "", y_label: str = "", *, square: bool = False) -> None:
        super().__init__(name, x_label, y_label)
        self.marks: list[Mark] = []
        self.key: list[tuple[str, Colour]] = []
        self.nudge = (0.1, 0.1)  # how far an arrow key moves a handle
        self._picked, self._held = 0, False
        self._view = self.plotItem.vb
        self._view.setMouseEnabled(False, False)
        self._view.setAspectLocked(square)
        self._fit_font()

    def begin(self, x: tuple[float, float], y: tuple[float, float], *key: tuple[str, Colour]) -> None:
        """Wipes the diagram and sets what it shows."""
        self.marks, self.key = [], list(key)
        self._view.setRange(xRange=x, yRange=y, padding=0)
        self.viewport().update()

    def begin_around(self, points: Any, *key: tuple[str, Colour], margin: float = 0.2) -> None:
        low, high = np.min(points, axis=0), np.max(points, axis=0)
        room = margin * max((high - low).max(), 0.01)
        self.begin((low[0] - room, high[0] + room), (low[1] - room, high[1] + room), *key)

    def line(self, points: Any, colour: Colour, label: str = "", **style: Any) -> None:
        self._add("line", points, colour, label, style)

    def curve(self, x: Any, y: Any, colour: Colour, label: str = "", **style: Any) -> None:
        self.line(np.column_stack([x, y]), colour, label, **style)

    def arrow(self, tip: Any, colour: Colour, label: str = "", tail: Any = (0, 0), **style: Any) -> None:
        self._add("arrow", [tail, tip], colour, label, style)

    def dots(self, points: Any, colour: Colour, label: str = "", **style: Any) -> None:
        self._add("dots", points, colour, label, style)

    def handles(self, points: Any, colour: Colour) -> None:
        self._add("handles", points, colour, "", {})

    def cross_hairs(self) -> None:
        for ends in ([(-_ENDLESS, 0), (_ENDLESS, 0)], [(0, -_ENDLESS), (0, _ENDLESS)]):
            self.line(ends, "border", weight=0.5)

    def pixel_of(self, point: Floats) -> QPointF:
        return self._to_pixels().map(QPointF(*point))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            area = self.viewportTransform().mapRect(self._view.sceneBoundingRect())
            painter.setClipRect(area)
            painter.setFont(self.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pencil = _Pencil(painter, self._to_pixels(), area)
            for mark in self.marks:
                pencil.draw(mark)
            if self.hasFocus() and len(handles := self._handles()) > self._picked:
                pencil.draw(Mark("handles", handles[[self._picked]], "text"))
            pencil.key(self.key)
            for mark in reversed(self.marks):  # what is drawn on top matters most
                if mark.label:
                    pencil.label(mark)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (handle := self._handle_at(event.position())) is not None:
            self._picked, self._held = handle, True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            point = self._to_pixels().inverted()[0].map(event.position())
            self._move_to(np.array([point.x(), point.y()]))
        elif self._handle_at(event.position()) is None:
            self.viewport().unsetCursor()
        else:
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # so that the page scrolls

    def keyPressEvent(self, event: QKeyEvent) -> None:
        handles, key = self._handles(), Qt.Key(event.key())
        if len(handles) and key == Qt.Key.Key_Space:
            self._picked = (self._picked + 1) % len(handles)
            self.viewport().update()
        elif len(handles) > self._picked and key in _NUDGES:
            self._move_to(handles[self._picked] + np.multiply(self.nudge, _NUDGES[key]))
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and "_view" in vars(self):
            self._fit_font()

    def _fit_font(self) -> None:
        line = self.fontMetrics().height()
        self.setMinimumSize(9 * line, 8 * line)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setStyle(
                tickFont=self.font(), maxTickLevel=1, tickTextHeight=line, hideOverlappingLabels=True
            )
            axis.label.setFont(self.font())

    def _add(self, kind: str, points: Any, colour: Colour, label: str, style: dict[str, Any]) -> None:
        self.marks.append(Mark(kind, np.reshape(points, (-1, 2)).astype(float), colour, label, **style))

    def _to_pixels(self) -> QTransform:
        self._view.updateMatrix()
        return self._view.childGroup.sceneTransform() * self.viewportTransform()

    def _handles(self) -> Floats:
        return np.vstack([np.zeros((0, 2)), *(mark.points for mark in self.marks if mark.kind == "handles")])

    def _handle_at(self, pixel: QPointF) -> int | None:
        distances = [(self.pixel_of(point) - pixel).manhattanLength() for point in self._handles()]
        is_near = distances and min(distances) <= 1.2 * self.fontMetrics().height()
        return int(np.argmin(distances)) if is_near else None

    def _move_to(self, point: Floats) -> None:
        low, high = np.transpose(self._view.viewRange())
        self.dragged.emit(self._picked, *np.clip(point, low, high).round(1).tolist())
