"""What is drawn under and over the dots: axes, lines, marks, the legend and the hover card."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from w2vgui.core.arrays import Floats
from w2vgui.core.colours import Colours
from w2vgui.maps.labels import Box, shortened
from w2vgui.maps.scene import BENDS, MARK_RADII, Scale, Scene, arrow_shape, group_colours, mark_colour, ramp
from w2vgui.maps.viewport import Pair, Viewport, ticks

_ALIGN = Qt.AlignmentFlag
_TRAIL_PIECES = 8
_MOST_IN_LEGEND = 8


def tinted(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def pen(colour: str, width: float = 1, opacity: float = 1) -> QPen:
    return QPen(tinted(colour, opacity), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)


def polygon(pixels: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in pixels.tolist()])


def draw_axes(painter: QPainter, titles: tuple[str, str], view: Viewport, colours: Colours) -> list[Box]:
    """Returns the edges that the numbers and titles take."""
    (width, height), line = view.size, painter.fontMetrics().height()
    left, bottom = 3.4 * line * bool(titles[1]), height - 2.3 * line
    for axis in range(1 + bool(titles[1])):
        for value in ticks(*view.limits[axis], view.size[axis] / (80, 50)[axis]):
            at, text = float(view.pixels(np.full(2, value))[axis]), f"{value:g}".replace("-", "−")
            if at > bottom if axis else at < left:
                continue
            painter.setPen(pen(colours.faint if value == 0 else colours.border, 1, 1 if value == 0 else 0.45))
            painter.drawLine(QLineF(left, at, width, at) if axis else QLineF(at, 0, at, bottom))
            painter.setPen(QColor(colours.muted))
            box = QRectF(0, at - line / 2, left - 4, line) if axis else QRectF(at - 40, bottom, 80, line)
            painter.drawText(box, _ALIGN.AlignRight if axis else _ALIGN.AlignHCenter, text)
    painter.setPen(QColor(colours.text))
    painter.drawText(QRectF(left, bottom + line, width - left, 1.2 * line), _ALIGN.AlignCenter, titles[0])
    painter.save()
    painter.rotate(-90)
    painter.drawText(QRectF(-bottom, 2, bottom, 1.2 * line), _ALIGN.AlignCenter, titles[1])
    painter.restore()
    return [(0, 0, left, height), (0, bottom, width, height)]


def draw_lines(painter: QPainter, scene: Scene, pixels: Floats, view: Viewport, colours: Colours) -> None:
    """Intervals and links."""
    for lines, width, opacity in ((scene.bars, 2.4, 0.4), (scene.tethers, 0.7, 0.22)):
        painter.setPen(pen(colours.category(0), width, opacity))
        painter.drawLines([QLineF(*ends) for ends in view.pixels(lines).reshape(-1, 4).tolist()])
    for a, b, strength in scene.links:
        painter.setPen(pen(colours.accent, 0.8 + strength, 0.35 + 0.4 * strength))
        painter.drawLine(QLineF(*pixels[[a, b]].ravel().tolist()))


def draw_marks(painter: QPainter, scene: Scene, pixels: Floats, view: Viewport, colours: Colours) -> None:
    for row, trail in scene.trails.items():
        path = np.vstack([view.pixels(trail), pixels[row]])
        for piece, rows in enumerate(np.array_split(np.arange(len(path) - 1), _TRAIL_PIECES), start=1):
            if len(rows):
                age = piece / _TRAIL_PIECES
                painter.setPen(pen(mark_colour("pinned", colours), 1 + 1.4 * age, 0.25 + 0.65 * age))
                painter.drawPolyline(polygon(path[rows[0] : rows[-1] + 2]))
    for (a, b), bend in zip(scene.arrows, BENDS, strict=False):
        draw_arrow(painter, pixels[a], pixels[b], bend, colours)
    for row, role in reversed(list(scene.marks.items())):
        fill, rim = mark_colour(role, colours), colours.surface
        fill, rim = (rim, fill) if row in scene.guests else (fill, rim)
        painter.setPen(pen(rim, 1.4))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(QPointF(*pixels[row].tolist()), MARK_RADII[role], MARK_RADII[role])


def draw_arrow(painter: QPainter, start: Floats, end: Floats, bend: float, colours: Colours) -> None:
    shaft, head = arrow_shape(start, end, bend)
    painter.setPen(pen(colours.accent, 2))
    painter.drawPolyline(polygon(shaft))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.accent))
    painter.drawPolygon(polygon(head))


def draw_legend(painter: QPainter, scene: Scene, size: Pair, colours: Colours) -> list[Box]:
    """In the bottom left corner. Returns the room that it takes."""
    metrics, scale = QFontMetricsF(painter.font()), scene.colouring
    line, names = metrics.height(), [shortened(name) for name in scene.legend[:_MOST_IN_LEGEND]]
    if isinstance(scale, Scale):
        width, height = max(130, metrics.horizontalAdvance(shortened(scale.title))), 2.8 * line
    elif names:
        names += [f"and {len(scene.legend) - len(names)} more"] * (len(scene.legend) > len(names))
        width, height = max(map(metrics.horizontalAdvance, names)) + 16, len(names) * line
    else:
        return []
    box = QRectF(16, size[1] - height - 14, width, height)
    card = box.adjusted(-8, -6, 8, 6)
    draw_card(painter, card, colours)
    painter.setPen(QColor(colours.text))
    if isinstance(scale, Scale):
        painter.drawText(box, _ALIGN.AlignTop, shortened(scale.title))
        painter.setPen(QColor(colours.muted))
        painter.drawText(box, _ALIGN.AlignBottom, scale.low)
        painter.drawText(box, _ALIGN.AlignBottom | _ALIGN.AlignRight, scale.high)
        shades, levels = QLinearGradient(box.topLeft(), box.topRight()), np.linspace(0, 1, 9)
        for level, shade in zip(levels, ramp(levels, colours).tolist(), strict=True):
            shades.setColorAt(level, QColor.fromRgbF(*shade))
        painter.fillRect(QRectF(box.left(), box.top() + 1.15 * line, width, 0.5 * line), shades)
    for i, (name, colour) in enumerate(zip(names, group_colours(len(names), colours).tolist(), strict=True)):
        painter.setPen(QColor(colours.text))
        painter.drawText(box.adjusted(16, i * line, 0, 0), _ALIGN.AlignTop, name)
        if i < _MOST_IN_LEGEND:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor.fromRgbF(*colour))
            painter.drawEllipse(QPointF(box.left() + 5, box.top() + (i + 0.5) * line), 4, 4)
    return [(card.left(), card.top(), card.right(), card.bottom())]


def draw_hover(painter: QPainter, at: Pair, title: str, detail: str, size: Pair, colours: Colours) -> None:
    """A card beside `at`, kept inside the widget."""
    plain, bold = painter.font(), painter.font()
    bold.setBold(True)
    metrics = QFontMetricsF(plain)
    width = max(QFontMetricsF(bold).horizontalAdvance(title), metrics.horizontalAdvance(detail)) + 18
    height = metrics.height() * (1 + bool(detail)) + 12
    left = at[0] + 12 if at[0] + 12 + width < size[0] else max(0, at[0] - 12 - width)
    card = QRectF(left, at[1] + 12 if at[1] + 12 + height < size[1] else at[1] - 12 - height, width, height)
    draw_card(painter, card, colours)
    inside = card.adjusted(8, 6, 0, -6)
    painter.setPen(QColor(colours.muted))
    painter.drawText(inside, _ALIGN.AlignBottom | _ALIGN.AlignLeft, detail)
    painter.setFont(bold)
    painter.setPen(QColor(colours.text))
    painter.drawText(inside, _ALIGN.AlignTop | _ALIGN.AlignLeft, title)
    painter.setFont(plain)


def draw_card(painter: QPainter, box: QRectF, colours: Colours) -> None:
    painter.setPen(pen(colours.border))
    painter.setBrush(tinted(colours.surface, 0.95))
    painter.drawRoundedRect(box, 6, 6)
