"""An analogy in the plane of its own words, where the parallelogram that the map bends can be seen."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from w2vgui.core.colours import Colours
from w2vgui.maps.labels import Box, shortened
from w2vgui.maps.scene import Parallelogram
from w2vgui.maps.viewport import Pair, Viewport
from w2vgui.qt.panels.map.overlays import draw_arrow, draw_card, pen, polygon

_SIZE = (168, 104)


def draw_inset(painter: QPainter, analogy: Parallelogram, size: Pair, colours: Colours) -> Box:
    """In the bottom right corner. Returns the room that it takes."""
    card = QRectF(size[0] - _SIZE[0] - 8, size[1] - _SIZE[1] - 8, *_SIZE)
    draw_card(painter, card, colours)
    a, b, c, _ = analogy.points
    view = Viewport.around(np.vstack([analogy.points, b - a + c]), _SIZE, 2, (30, 26))
    corner = np.array([card.left(), card.top()])
    a, b, c, d = pixels = view.pixels(analogy.points) + corner
    dashed = pen(colours.faint)
    dashed.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(dashed)
    painter.drawPolyline(polygon(np.array([a, c, b - a + c, b])))
    draw_arrow(painter, a, b, 0, colours)
    draw_arrow(painter, c, d, 0, colours)
    line = painter.fontMetrics().height()
    for i, (word, (x, y)) in enumerate(zip(analogy.words, pixels.tolist(), strict=True)):
        colour, text = QColor(colours.accent if i == 3 else colours.text), shortened(word, 12)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(x, y), 3, 3)
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        left = min(max(x - width / 2, card.left() + 4), card.right() - 4 - width)
        painter.setPen(colour)
        is_below = i < 2 or (i == 3 and y > c[1] + line / 2)  # on the side away from its arrow
        top = y + 4 if is_below else y - 4 - line
        painter.drawText(QRectF(left, top, width, line), Qt.AlignmentFlag.AlignCenter, text)
    return card.left(), card.top(), card.right(), card.bottom()
