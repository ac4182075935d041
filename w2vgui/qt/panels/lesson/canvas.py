"""A plot that is redrawn from scratch at each change, with points that can be dragged."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform, QWheelEvent

from w2vgui.core.arrays import Floats
from w2vgui.qt.panels.lesson.marks import Colour, Mark, Pencil
from w2vgui.qt.widgets.plot import Plot

_NUDGES = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ENDLESS = 1e30


class Canvas(Plot):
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
        """Wipes the canvas and sets what it shows."""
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
            pencil = Pencil(painter, self._to_pixels(), area)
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
