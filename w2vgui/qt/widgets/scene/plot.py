"""A plot of a scene that answers the mouse and the keyboard, and keeps moving until it has come to rest."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QIcon,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QToolButton

from w2vgui.core.arrays import Flags
from w2vgui.core.resources import RESOURCES
from w2vgui.maps.drawing import Lines, Polygon, hover_card
from w2vgui.maps.picking import Picker, Target
from w2vgui.maps.scene import Scene
from w2vgui.maps.viewport import enclosed, within
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, column, frame, row
from w2vgui.qt.widgets.labels import tooltip
from w2vgui.qt.widgets.plot import Plot
from w2vgui.qt.widgets.scene.painting import PixelItem
from w2vgui.qt.widgets.scene.view_box import EasedViewBox

if TYPE_CHECKING:
    from w2vgui.qt.widgets.scene.renderer import Renderer

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_Minus: 1 / 1.5}
_KEYS = (
    "Drag or use the arrow keys to move, scroll or use + and − to zoom. Home shows everything, "
    "F the marked words. Shift with an arrow key steps from label to label, and Enter chooses one."
)
_FRAME_SECONDS = 1 / 60
_EAGER_SECONDS = 0.8  # after the user's last move, frames come at the full rate whatever they cost
_RING = 7 * np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 25)])


class ScenePlot(Plot):
    """Show a scene only once the map's kernels are loaded, or they would compile on the window's thread."""

    point_clicked = Signal(int, str)  # its row and its word
    group_clicked = Signal(int)
    words_lassoed = Signal(object)  # a list, which is empty on Esc
    _magnification = 1.0

    def __init__(self, name: str, describe: Callable[[int, str], str]) -> None:
        """`describe(row, word)` gives the second line of the hover card."""
        box = EasedViewBox()
        super().__init__(name, viewBox=box)
        self.box, self._describe = box, describe
        self.share: Callable[[], float] = lambda: 1  # of one core, that drawing may take
        self.drawn: Picker | None = None
        self.hovered: Target | None = None
        self._renderer: Renderer | None = None
        self._is_stale = self._is_moving = False
        self._eager_until = self._rested_at = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._item = PixelItem(box, self._paint)
        self.setAccessibleDescription(_KEYS)
        self.setMinimumSize(220, 90)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self._show_axes(("", ""))

        self._buttons = column(margin=1, spacing=0)
        self._tools = frame("card", self._buttons)
        self.setLayout(column(row(STRETCH, self._tools), STRETCH, margin=6))
        self.add_tool("zoom-in", "Zoom in", "+, or scroll", lambda: box.zoom_by(1.6))
        self.add_tool("zoom-out", "Zoom out", "−, or scroll", lambda: box.zoom_by(1 / 1.6))
        self.add_tool("show-all", "Show everything", "Home", box.show_all)

        self._timer.timeout.connect(self._next_frame)
        theme.changed.connect(self._next_frame)
        box.sigResized.connect(self._next_frame)
        box.aimed.connect(self._hurry)
        box.clicked.connect(self._click)
        box.lasso_moved.connect(self._item.update)
        box.lassoed.connect(lambda outline: self._lasso(enclosed(box.pixels, outline)))

    def add_tool(self, icon: str, name: str, keys: str, clicked: Callable[[], object]) -> QToolButton:
        """A small button that floats in the corner."""
        tool = QToolButton()
        tool.setIcon(QIcon(str(RESOURCES / "icons" / f"{icon}.svg")))
        tool.setAccessibleName(name)
        tool.setToolTip(tooltip(f"{name} ({keys})"))
        tool.setStyleSheet("padding: 3px")
        tool.clicked.connect(lambda: clicked())
        self._buttons.addWidget(tool)
        return tool

    def show_scene(self, scene: Scene | None) -> None:
        before = self.box.shown
        if scene and before and before.axes != scene.axes:
            before = None  # the units may differ, so there is nothing to glide from
            self.box.show_scene(None)
        if scene and not before:
            self._show_axes(scene.axes or ("", ""))
        self.box.show_scene(scene)
        if before and scene and before.words == scene.words:
            self._schedule()
        else:
            self.drawn = None  # or a click would be looked up among the old words
            self._next_frame()

    def show_marked(self) -> None:
        if scene := self.box.shown:
            self.box.show_rows(list(scene.marks) or ([] if scene.front is None else scene.front.tolist()))

    def magnify(self, factor: float) -> None:
        """Text, dots and lines alike."""
        self._magnification = factor
        self.resizeEvent(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        factor = self._magnification
        self.range = QRectF(0, 0, self.width() / factor, self.height() / factor)
        self.setSceneRect(self.range)
        self.setTransform(QTransform.fromScale(factor, factor))
        self.centralWidget.setGeometry(self.range)

    def paintEvent(self, event: QPaintEvent) -> None:
        start, used = time.perf_counter(), time.thread_time()
        was_stale, self._is_stale = self._is_stale, False
        if was_stale and self.box.shown:
            self._is_moving |= self._render(self.box.shown)
        super().paintEvent(event)
        if was_stale:
            share = 1 if start < self._eager_until else self.share()
            self._rested_at = start + max(_FRAME_SECONDS, (time.thread_time() - used) / min(share, 0.7))
            if self._is_moving:
                self._schedule()

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.box.zoom_by(1 + event.value(), self._in_box(event.position()))
            return True
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Wheel):
            self._hover(None)
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QEvent) -> None:
        self._hover(None)
        super().focusOutEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = self._in_box(event.position())
        self._hover(self.drawn.at(at.x(), at.y()) if self.drawn and not event.buttons() else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, box = Qt.Key(event.key()), self.box
        commands: dict[Qt.Key, Callable[[], object]] = {
            Qt.Key.Key_Home: box.show_all,
            Qt.Key.Key_F: self.show_marked,
            Qt.Key.Key_Escape: lambda: self.words_lassoed.emit([]),
        } | dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter), lambda: self._choose(self.hovered))
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._hover(
                self.drawn.next_label(self.hovered, ARROWS[key], box.view.size) if self.drawn else None
            )
        elif key in ARROWS:
            box.pan(60 * ARROWS[key][0], 60 * ARROWS[key][1])
        elif key in _ZOOM_KEYS:
            box.zoom_by(_ZOOM_KEYS[key])
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._lasso(within(box.pixels, box.view.size))
        else:
            commands.get(key, event.ignore)()

    def _show_axes(self, titles: tuple[str, str]) -> None:
        self.set_labels(*(title.replace(" ", "\N{NO-BREAK SPACE}") for title in titles))  # HTML drops spaces
        self.plotItem.layout.setContentsMargins(8 * bool(titles[1]), 0, 0, 6 * bool(titles[0]))
        for side, title in zip(("bottom", "left"), titles, strict=True):
            axis = self.plotItem.getAxis(side)
            axis.setStyle(maxTickLevel=0)
            axis.setTickDensity(1.6)
            axis.setGrid(70)
            axis.setZValue(self.box.zValue() - 1)
            self.plotItem.showAxis(side, bool(title))
            axis.unlinkFromView()  # even a hidden axis works on each move
            if title:
                axis.linkToView(self.box)
                axis.linkedViewChanged(self.box)
        self.plotItem.layout.activate()

    def _hurry(self) -> None:
        """The user has acted, and must not wait for a frame."""
        self._eager_until = time.perf_counter() + _EAGER_SECONDS
        self._next_frame()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(max(0, round(1000 * min(self._rested_at - time.perf_counter(), 0.5))))

    def _next_frame(self) -> None:
        self._timer.stop()
        self._is_stale, self._is_moving = True, self.box.advance()
        self.viewport().update()

    def _render(self, scene: Scene) -> bool:
        from w2vgui.qt.widgets.scene.renderer import Renderer

        ratio, renderer, box = self.devicePixelRatioF() * self._magnification, self._renderer, self.box
        if renderer is None or (renderer.ratio, renderer.colours) != (ratio, theme.colours):
            renderer = self._renderer = Renderer(ratio)
        pixels, tools = (
            box.pixels,
            box.mapRectFromScene(self.mapToScene(self._tools.geometry()).boundingRect()),
        )
        is_appearing = renderer.render(scene, pixels, box.view, box.zoom, [tools.getCoords()])
        self.drawn = Picker(scene, pixels, renderer.labels)
        return is_appearing

    def _paint(self, painter: QPainter) -> None:
        """The finished picture, then what follows the pointer."""
        renderer, target, colours = self._renderer, self.hovered, theme.colours
        if not (renderer and self.drawn):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(0, 0, renderer.image)
        if self.box.outline:
            loop = np.array([*self.box.outline, self.box.outline[0]])
            renderer.paint(painter, Polygon(loop, colours.accent, 0.12), Lines([loop], colours.accent, 1.5))
        if target and (at := self.drawn.place(target)):
            detail = (
                "Click to list this cluster" if target.is_group else self._describe(target.row, target.text)
            )
            card = hover_card(at, target.text, detail, self.box.view.size, renderer.measure, colours)
            renderer.paint(painter, Lines([] if target.is_group else [_RING + at], colours.text, 1.5), *card)

    def _in_box(self, position: QPointF) -> QPointF:
        return self.box.mapFromScene(position / self._magnification)

    def _hover(self, target: Target | None) -> None:
        shape = Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if self.box.is_lasso_armed else shape)
        if target != self.hovered:
            self.hovered = target
            self._item.update()

    def _click(self, at: QPointF) -> None:
        self._choose(self.drawn.at(at.x(), at.y()) if self.drawn else None)

    def _choose(self, target: Target | None) -> None:
        if target and target.is_group:
            self.group_clicked.emit(target.row)
        elif target:
            self.point_clicked.emit(target.row, target.text)

    def _lasso(self, is_inside: Flags) -> None:
        if scene := self.box.shown:
            self.words_lassoed.emit([scene.words[row] for row in np.flatnonzero(is_inside).tolist()])
