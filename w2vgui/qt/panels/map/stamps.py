"""Labels as small pictures with a halo. Each is drawn once, since text is slow to draw."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from w2vgui.core.colours import Colours
from w2vgui.maps.labels import STYLES, Label, ink
from w2vgui.maps.viewport import Pair

_MOST_KEPT = 4000
_HALO = [QPointF(1.4 * math.cos(k * math.pi / 4), 1.4 * math.sin(k * math.pi / 4)) for k in range(8)]
# The styles that stand on a plate, and not in a halo.
_PADDING = {"chosen": (12, 3), "answer": (12, 3), "group": (12, 2), "near": (9, 0), "pinned": (9, 0)}


class Stamps:
    def __init__(self, font: QFont, colours: Colours, ratio: float) -> None:
        self._colours, self._ratio = colours, ratio
        self._fonts = {style: _styled(font, *look) for style, look in STYLES.items()}
        self._metrics = {style: QFontMetricsF(font) for style, font in self._fonts.items()}
        self._sizes: dict[tuple[str, str], Pair] = {}
        self._images: dict[tuple[int, str, str], QImage] = {}

    def measure(self, text: str, style: str) -> Pair:
        if (size := self._sizes.get((text, style))) is None:
            if len(self._sizes) > 20 * _MOST_KEPT:
                self._sizes.clear()
            metrics, (across, down) = self._metrics[style], _PADDING.get(style, (4, 0))
            size = math.ceil(metrics.horizontalAdvance(text)) + across, math.ceil(metrics.height()) + down
            self._sizes[text, style] = size
        return size

    def has(self, label: Label) -> bool:
        return label[:3] in self._images

    def image(self, label: Label) -> QImage:
        if not self.has(label):
            if len(self._images) > _MOST_KEPT:
                self._images.clear()
            self._images[label[:3]] = self._draw(label)
        return self._images[label[:3]]

    def _draw(self, label: Label) -> QImage:
        width, height = self.measure(label.text, label.style)
        box, colours = QRectF(0, 0, width, height), self._colours
        pixels = math.ceil(width * self._ratio), math.ceil(height * self._ratio)
        image = QImage(*pixels, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self._ratio)
        image.fill(0)
        colour, backing = QColor(ink(label, colours)), QColor(colours.surface)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._fonts[label.style])
            if label.style in _PADDING:
                if label.style == "group":
                    backing.setAlphaF(0.8)
                elif label.style == "near":
                    colour, backing = QColor(colours.text), QColor(colours.accent_soft)
                else:
                    colour, backing = backing, colour
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(backing)
                painter.drawRoundedRect(box, 6, 6)
            else:
                backing.setAlphaF(0.9)
                painter.setPen(backing)
                for shift in _HALO:
                    painter.drawText(box.translated(shift), centred, label.text)
            painter.setPen(colour)
            painter.drawText(box, centred, label.text)
        return image


def _styled(font: QFont, size: float, is_bold: bool) -> QFont:
    styled = QFont(font)
    styled.setPointSizeF(font.pointSizeF() * size)
    styled.setBold(is_bold)
    return styled
