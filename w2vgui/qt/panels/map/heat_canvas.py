"""Draws a heat map, and says which pair is under the pointer or the keyboard's cursor."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from w2vgui.maps.labels import shortened
from w2vgui.maps.scene import signed_ramp
from w2vgui.maps.views.heat import HeatMap, cell_text
from w2vgui.qt.panels.map.explorer import ARROWS
from w2vgui.qt.panels.map.overlays import draw_hover, pen
from w2vgui.qt.theme import theme

_ALIGN = Qt.AlignmentFlag
_MARGIN, _KEY_WIDTH, _LARGEST_CELL = 8, 60, 64


class HeatCanvas(QWidget):
    pair_clicked = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Heat map of cosines")
        self.setAccessibleDescription(
            "The arrow keys move from cell to cell, and Enter asks about that pair."
        )
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.heat: HeatMap | None = None
        self.cell: tuple[int, int] | None = None  # column and row
        self._names: list[str] = []
        theme.changed.connect(self.update)

    def show_heat(self, heat: HeatMap) -> None:
        self.cell = self.cell if self.heat and self.heat.words == heat.words else None
        self.heat, self._names = heat, [shortened(word, 20) for word in heat.words]
        side, names = round(0.85 * self.fontMetrics().height()) * len(heat.words), self._name_width
        self.setMinimumSize(
            round(side + names + _KEY_WIDTH + 2 * _MARGIN), round(side + 0.8 * names + 2 * _MARGIN)
        )
        self.update()

    def box_of(self, column: int, row: int) -> QRectF:
        count, names = len(self._names), self._name_width
        room = self.width() - names - _KEY_WIDTH - 2 * _MARGIN, self.height() - 0.8 * names - 2 * _MARGIN
        side = max(1, int(min(*room, _LARGEST_CELL * count) / count))
        left = _MARGIN + names + (room[0] - side * count) / 2
        top = _MARGIN + 0.8 * names + (room[1] - side * count) / 2
        return QRectF(round(left) + column * side, round(top) + row * side, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colours = theme.colours
            painter.fillRect(self.rect(), QColor(colours.surface))
            if not self.heat:
                return
            self._draw_cells(painter, self.heat.cosines)
            self._draw_names(painter)
            if self.cell:
                box, (column, row) = self.box_of(*self.cell), self.cell
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(colours.text, 1.5))
                painter.drawRect(box)
                pair = f"{self.heat.words[row]} · {self.heat.words[column]}"
                detail, size = f"cosine {self.heat.cosines[row, column]:.3f}", (self.width(), self.height())
                draw_hover(painter, (box.center().x(), box.center().y()), pair, detail, size, colours)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.heat:
            first = self.box_of(0, 0)
            offset = (event.position() - first.topLeft()) / first.width()
            is_inside = min(offset.x(), offset.y()) >= 0 and max(offset.x(), offset.y()) < len(self._names)
            self._point_at((int(offset.x()), int(offset.y())) if is_inside else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._choose()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS and self.heat:
            column, row = (
                np.add(self.cell, ARROWS[key]).clip(0, len(self._names) - 1) if self.cell else (0, 0)
            )
            self._point_at((int(column), int(row)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            event.ignore()

    @property
    def _name_width(self) -> float:
        return max(map(QFontMetricsF(self.font()).horizontalAdvance, self._names)) + 8

    def _point_at(self, cell: tuple[int, int] | None) -> None:
        if cell != self.cell:
            self.cell = cell
            self.update()

    def _choose(self) -> None:
        if self.heat and self.cell:
            self.pair_clicked.emit(self.heat.words[self.cell[1]], self.heat.words[self.cell[0]])

    def _draw_cells(self, painter: QPainter, cosines: np.ndarray) -> None:
        colours, first = theme.colours, self.box_of(0, 0)
        side, grid = first.width(), first.united(self.box_of(len(cosines) - 1, len(cosines) - 1))
        key = QRectF(grid.right() + 18, grid.top(), 10, min(grid.height(), 160))
        for box, values in ((grid, cosines), (key, np.linspace(1, -1, 160)[:, None])):
            shades = np.ascontiguousarray(255 * signed_ramp(values, colours) + 0.5, np.uint8)
            painter.drawImage(
                box,
                QImage(
                    shades.data, values.shape[1], len(values), shades.strides[0], QImage.Format.Format_RGB888
                ),
            )
        painter.setPen(QColor(colours.muted))
        for text, alignment in (
            ("1", _ALIGN.AlignTop),
            ("0", _ALIGN.AlignVCenter),
            ("−1", _ALIGN.AlignBottom),
        ):
            painter.drawText(key.adjusted(15, 0, 40, 0), alignment, text)
        for i in range(1, len(cosines)):
            painter.fillRect(
                QRectF(grid.left() + i * side, grid.top(), 1, grid.height()), QColor(colours.surface)
            )
            painter.fillRect(
                QRectF(grid.left(), grid.top() + i * side, grid.width(), 1), QColor(colours.surface)
            )
        if side >= self.fontMetrics().horizontalAdvance(".00") + 6:
            for (row, column), cosine in np.ndenumerate(cosines):
                painter.setPen(QColor(colours.surface if abs(cosine) > 0.7 else colours.text))
                painter.drawText(
                    first.translated(column * side, row * side), _ALIGN.AlignCenter, cell_text(float(cosine))
                )

    def _draw_names(self, painter: QPainter) -> None:
        first, width = self.box_of(0, 0), self._name_width
        side, flags = first.width(), _ALIGN.AlignVCenter | Qt.TextFlag.TextDontClip
        painter.setPen(QColor(theme.colours.text))
        for i, name in enumerate(self._names):
            painter.drawText(
                QRectF(first.left() - width, first.top() + i * side, width - 6, side),
                flags | _ALIGN.AlignRight,
                name,
            )
            painter.save()
            painter.translate(first.topLeft() + QPointF((i + 0.5) * side, -5))
            painter.rotate(-55)
            painter.drawText(QRectF(0, -side / 2, width, side), flags | _ALIGN.AlignLeft, name)
            painter.restore()
