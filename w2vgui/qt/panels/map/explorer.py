"""A canvas that answers the mouse and the keyboard: hover, click, pan, zoom and lasso."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from w2vgui.core.arrays import Floats
from w2vgui.maps.viewport import Pair, enclosed, within
from w2vgui.qt.panels.map.canvas import Canvas
from w2vgui.qt.panels.map.overlays import draw_hover, pen, polygon, tinted
from w2vgui.qt.panels.map.picking import Target, next_label, target_at
from w2vgui.qt.theme import theme

KEYS = (
    "Drag or use the arrow keys to move, scroll or use + and − to zoom. Home shows everything, "
    "F the marked words. Shift with an arrow key steps from label to label, and Enter chooses one."
)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_LONGEST_CLICK = 4  # pixels


class Explorer(Canvas):
    word_clicked = Signal(str)
    group_clicked = Signal(int)
    words_lassoed = Signal(object)  # a list, which is empty on Esc

    def __init__(self, name: str, describe: Callable[[str], str], can_lasso: bool = False) -> None:
        """`describe(word)` gives the second line of the hover card."""
        super().__init__(name)
        self.setAccessibleDescription(KEYS)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._describe, self._can_lasso = describe, can_lasso
        self.lassoing = False  # whether a plain drag draws a lasso
        self.hovered: Target | None = None
        self._drag: list[Pair] = []
        self._is_lasso = self._has_dragged = False

    def zoom(self, factor: float, at: Pair | None = None) -> None:
        if self.motion:
            self.motion.zoom_by(factor, at or (self._size[0] / 2, self._size[1] / 2))
            self.hurry()

    def show_all(self) -> None:
        if self.motion:
            self.motion.aim = None
            self.hurry()

    def show_marked(self) -> None:
        if (motion := self.motion) is None:
            return
        front = motion.scene.front
        if rows := list(motion.scene.marks) or ([] if front is None else front.tolist()):
            motion.frame(rows)
            self.hurry()

    def lasso_all_in_view(self) -> None:
        self._lasso(lambda pixels: within(pixels, self._size))

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), self._pixel(event.position()))
            return True
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._hover(None)
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._hover(None)
        self.zoom(1.3 ** np.clip(event.angleDelta().y() / 120, -8, 8), self._pixel(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag, self._has_dragged = [self._pixel(event.position())], False
            self._is_lasso = self._can_lasso and (self.lassoing or bool(event.modifiers() & _SHIFT))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = pixel = self._pixel(event.position())
        if not (self._drag and self.motion):
            self._hover(target_at(self.motion, self.labels, pixel) if self.motion else None)
        elif self._has_dragged or np.hypot(*np.subtract(pixel, self._drag[0])) > _LONGEST_CLICK:
            self._has_dragged, self.hovered = True, None
            if not self._is_lasso:
                self.motion.pan(x - self._drag[-1][0], y - self._drag[-1][1], at_once=True)
                self.hurry()
            self._drag.append(pixel)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, []
        if drag and self.motion and not self._has_dragged:
            self._choose(target_at(self.motion, self.labels, drag[0]))
        elif drag and self._is_lasso:
            self._lasso(lambda pixels: enclosed(pixels, np.array(drag)))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(2.5, self._pixel(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        commands: dict[Qt.Key, Callable[[], object]] = {
            Qt.Key.Key_Home: self.show_all,
            Qt.Key.Key_F: self.show_marked,
            Qt.Key.Key_Escape: lambda: self.words_lassoed.emit([]),
        } | dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter), lambda: self._choose(self.hovered))
        if key in ARROWS and self.motion and event.modifiers() & _SHIFT:
            self._hover(next_label(self.motion, self.labels, self.hovered, ARROWS[key]))
        elif key in ARROWS and self.motion:
            self.motion.pan(-60 * ARROWS[key][0], -60 * ARROWS[key][1])
            self.hurry()
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.lasso_all_in_view()
        else:
            commands.get(key, event.ignore)()

    def _pixel(self, position: QPointF) -> Pair:
        return position.x() / self._magnification, position.y() / self._magnification

    def _hover(self, target: Target | None) -> None:
        shapes = Qt.CursorShape
        self.setCursor(
            shapes.CrossCursor
            if self.lassoing
            else shapes.PointingHandCursor
            if target
            else shapes.ArrowCursor
        )
        if target != self.hovered:
            self.hovered = target
            self.update()

    def _choose(self, target: Target | None) -> None:
        if target and target.is_group:
            self.group_clicked.emit(target.row)
        elif target:
            self.word_clicked.emit(target.text)

    def _lasso(self, test: Callable[[Floats], np.ndarray]) -> None:
        if motion := self.motion:
            rows = np.flatnonzero(test(motion.view.pixels(motion.points)))
            self.words_lassoed.emit([motion.scene.words[row] for row in rows.tolist()])

    def _paint_pointer(self, painter: QPainter) -> None:
        colours = theme.colours
        if self._is_lasso and len(self._drag) > 1:
            painter.setPen(pen(colours.accent, 1.5))
            painter.setBrush(tinted(colours.accent, 0.12))
            painter.drawPolygon(polygon(np.array(self._drag)))
        if self.hovered and self.motion and (at := self.hovered.place(self.motion, self.labels)):
            if not self.hovered.is_group:
                painter.setPen(pen(colours.text, 1.5))
                painter.drawEllipse(QPointF(*at), 7, 7)
            detail = (
                "Click to list this cluster" if self.hovered.is_group else self._describe(self.hovered.text)
            )
            draw_hover(painter, at, self.hovered.text, detail, self._size, colours)
