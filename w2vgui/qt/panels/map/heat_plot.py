"""Draws a heat map, and says which pair is under the pointer or the keyboard's cursor."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from w2vgui.maps.drawing import Lines, hover_card
from w2vgui.maps.scene import shortened
from w2vgui.maps.views.heat import HeatMap, cell_colours
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.plot import Plot
from w2vgui.qt.widgets.scene.painting import ShapePainter
from w2vgui.qt.widgets.scene.plot import ARROWS

_MARGIN, _BAR_WIDTH, _LARGEST_CELL = 8, 72, 64


class _SlantedAxis(pg.AxisItem):
    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out a name that would cross this if it lay level."""
        return super().boundingRect().adjusted(-300, 0, 300, 0)

    def drawPicture(self, painter: QPainter, line: Any, ticks: Any, texts: Any) -> None:
        painter.setPen(self.textPen())
        for box, _, text in texts:
            painter.save()
            painter.translate(box.center().x(), box.bottom() - 2)
            painter.rotate(-55)
            painter.drawText(QPointF(0, box.height() / 4), text)
            painter.restore()


class HeatPlot(Plot):
    pair_clicked = Signal(str, str)
    heat: HeatMap | None = None

    def __init__(self) -> None:
        super().__init__("Heat map of cosines", axisItems={"top": _SlantedAxis("top")})
        self.setAccessibleDescription(
            "The arrow keys move from cell to cell, and Enter asks about that pair."
        )
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.cell: tuple[int, int] | None = None  # column and row
        self._box, self._image = self.plotItem.vb, pg.ImageItem(axisOrder="row-major")
        self._box.addItem(self._image)
        self._box.setMouseEnabled(False, False)
        self._box.invertY()
        self.plotItem.hideAxis("bottom")
        self._bar = pg.ColorBarItem((-1, 1), width=10, interactive=False, colorMapMenu=False)
        self._bar.setImageItem(self._image, insert_in=self.plotItem)
        self._bar.axis.setTicks([[(-1, "−1"), (0, "0"), (1, "1")]])
        self._bar.setMaximumHeight(180)
        self._restyle()
        theme.changed.connect(self._restyle)

    def show_heat(self, heat: HeatMap) -> None:
        self.cell = self.cell if self.heat and self.heat.words == heat.words else None
        self.heat, count, names = heat, len(heat.words), [shortened(word, 20) for word in heat.words]
        self._image.setImage(heat.cosines, levels=(-1, 1))
        self._box.setRange(QRectF(0, 0, count, count), padding=0)
        left, top = self.plotItem.getAxis("left"), self.plotItem.getAxis("top")
        for axis in (left, top):
            axis.setTicks([[(i + 0.5, name) for i, name in enumerate(names)]])
            axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        width = max(map(self.fontMetrics().horizontalAdvance, names)) + 10
        left.setWidth(width)
        top.setHeight(round(0.85 * width))
        self._frame = np.array([width + _BAR_WIDTH, round(0.85 * width)]) + 2 * _MARGIN  # around the cells
        self.setMinimumSize(*(self._frame + round(0.85 * self.fontMetrics().height()) * count).tolist())
        self.resizeEvent(None)

    def box_of(self, column: int, row: int) -> QRectF:
        return self._image.mapRectToScene(QRectF(column, row, 1, 1))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Margins take what room is left over by square cells."""
        super().resizeEvent(event)
        if self.heat:
            count, room = len(self.heat.words), np.subtract((self.width(), self.height()), self._frame)
            side = np.clip(room.min() // count, 1, _LARGEST_CELL) * count
            across, down = ((room - side) // 2 + _MARGIN).tolist()
            layout = self.plotItem.layout
            layout.setContentsMargins(across, down, across, down)
            layout.setColumnFixedWidth(1, side)
            layout.setRowFixedHeight(2, side)

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        if not (heat := self.heat):
            return
        colours, first, count = theme.colours, self.box_of(0, 0), len(heat.words)
        side, corner = first.width(), np.floor([first.left(), first.top()]) + 0.5
        rules = np.array([[(i, 0), (i, count)] for i in range(count + 1)])
        self._shapes.paint(
            painter, Lines(corner + side * np.vstack([rules, rules[..., ::-1]]), colours.surface)
        )
        if side >= self.fontMetrics().horizontalAdvance(".00") + 6:
            for column, row, text, colour in heat.numbers(colours):
                painter.setPen(QColor(colour))
                painter.drawText(
                    first.translated(column * side, row * side), Qt.AlignmentFlag.AlignCenter, text
                )
        if self.cell:
            (column, row), middle = self.cell, self.box_of(*self.cell).center()
            square = corner + side * np.add(self.cell, [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
            texts = f"{heat.words[row]} · {heat.words[column]}", f"cosine {heat.cosines[row, column]:.3f}"
            size = self.width(), self.height()
            card = hover_card((middle.x(), middle.y()), *texts, size, self._shapes.measure, colours)
            self._shapes.paint(painter, Lines([square], colours.text, 1.5), *card)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._image.mapFromScene(event.position())
        is_inside = self.heat and all(0 <= each < len(self.heat.words) for each in (at.x(), at.y()))
        self._point_at((int(at.x()), int(at.y())) if is_inside else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._choose()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS and self.heat:
            cell = np.add(self.cell, ARROWS[key]) if self.cell else np.zeros(2, int)
            self._point_at(tuple(cell.clip(0, len(self.heat.words) - 1).tolist()))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            event.ignore()

    def _point_at(self, cell: tuple[int, int] | None) -> None:
        if cell != self.cell:
            self.cell = cell
            self.viewport().update()

    def _choose(self) -> None:
        if self.heat and self.cell:
            self.pair_clicked.emit(self.heat.words[self.cell[1]], self.heat.words[self.cell[0]])

    def _restyle(self) -> None:
        self._shapes = ShapePainter(self.devicePixelRatioF())
        self._bar.setColorMap(pg.ColorMap([0, 0.5, 1], cell_colours(theme.colours)))
        self._bar.axis.setTextPen(theme.colours.muted)
        for side in ("left", "top", "right", "bottom"):
            self._bar.getAxis(side).setPen(theme.colours.surface)
            self.plotItem.getAxis(side).setPen(theme.colours.surface)
            self.plotItem.getAxis(side).setTextPen(theme.colours.text)
