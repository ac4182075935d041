"""A widget that shows a scene, and keeps it moving until it has come to rest."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from w2vgui.maps.labels import Box, Label
from w2vgui.maps.scene import Scene
from w2vgui.maps.viewport import Pair
from w2vgui.qt.panels.map.motion import Motion
from w2vgui.qt.theme import theme

if TYPE_CHECKING:
    from w2vgui.qt.panels.map.renderer import Renderer

_FRAME_SECONDS = 1 / 60
_EAGER_SECONDS = 0.8  # after the user's last move, frames come at the full rate whatever they cost


class Canvas(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(220, 150)
        self.share: Callable[[], float] = lambda: 1  # of one core, that drawing may take
        self.motion: Motion | None = None
        self._renderer: Renderer | None = None
        self._magnification = 1.0
        self._is_stale = True
        self._eager_until = self._rested_at = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._redraw)
        theme.changed.connect(self._restyle)

    @property
    def scene(self) -> Scene | None:
        return self.motion.scene if self.motion else None

    @property
    def labels(self) -> list[Label]:
        """As last drawn."""
        return self._renderer.labels if self._renderer and self.motion else []

    def show_scene(self, scene: Scene | None) -> None:
        before = self.scene
        if scene is None:
            self.motion = None
        elif self.motion:
            self.motion.show(scene)
        else:
            self.motion = Motion(scene, self._size)
        if before is None or scene is None or before.words != scene.words:
            self._redraw()  # or a click would be looked up among the old words
        else:
            self._schedule()

    def magnify(self, factor: float) -> None:
        """Text, dots and lines alike."""
        self._magnification = factor
        if self.motion:
            self.motion.resize(self._size)
        self._restyle()

    def hurry(self) -> None:
        """The user has acted, and must not wait for a frame."""
        self._eager_until = time.perf_counter() + _EAGER_SECONDS
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.motion:
            self.motion.resize(self._size)
        self._is_stale = True

    def paintEvent(self, event: QPaintEvent) -> None:
        start, used = time.perf_counter(), time.thread_time()
        with QPainter(self) as painter:
            if self.motion is None:
                painter.fillRect(self.rect(), QColor(theme.colours.surface))
                self._is_stale = False
                return
            renderer, is_moving = self._current_renderer(), False
            was_stale, self._is_stale = self._is_stale, False
            if was_stale:
                is_moving = self.motion.advance() | renderer.render(self.motion, self._reserved())
            painter.scale(self._magnification, self._magnification)
            painter.drawImage(0, 0, renderer.image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(QApplication.font())
            self._paint_pointer(painter)
        if was_stale:
            share = 1 if start < self._eager_until else self.share()
            self._rested_at = start + max(_FRAME_SECONDS, (time.thread_time() - used) / min(share, 0.7))
        if is_moving:
            self._schedule()

    @property
    def _size(self) -> Pair:
        return self.width() / self._magnification, self.height() / self._magnification

    def _reserved(self) -> list[Box]:
        """The room of the buttons that float on the canvas."""
        boxes = (
            child.geometry() for child in self.children() if isinstance(child, QWidget) and child.isVisible()
        )
        scale = self._magnification
        return [(b.left() / scale, b.top() / scale, b.right() / scale, b.bottom() / scale) for b in boxes]

    def _paint_pointer(self, painter: QPainter) -> None:
        """For what follows the pointer, which is drawn over the finished picture."""

    def _current_renderer(self) -> "Renderer":
        from w2vgui.qt.panels.map.renderer import Renderer

        ratio = self.devicePixelRatioF() * self._magnification
        if self._renderer is None or self._renderer.ratio != ratio:
            self._renderer, self._is_stale = Renderer(QApplication.font(), theme.colours, ratio), True
        return self._renderer

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(max(0, round(1000 * min(self._rested_at - time.perf_counter(), 0.5))))

    def _redraw(self) -> None:
        self._timer.stop()
        self._is_stale = True
        self.update()

    def _restyle(self) -> None:
        self._renderer = None
        self._redraw()
