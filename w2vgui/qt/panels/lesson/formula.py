"""A typeset formula that takes the size and colour of the text around it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from w2vgui.lesson.typesetting import CUBIC, LINE, MOVE, QUADRATIC, Outline
from w2vgui.qt.theme import theme

_SIZE = 1.3  # Computer Modern looks small beside a screen font of the same size


class Formula(QWidget):
    """Blank until it is given its outline. It shrinks if it is wider than its column."""

    def __init__(self, tex: str) -> None:
        super().__init__()
        self.tex = tex
        self.setAccessibleName(tex)
        self._path = QPainterPath()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_outline(self, outline: Outline) -> None:
        self._path = QPainterPath()
        self._path.setFillRule(Qt.FillRule.WindingFill)
        path = self._path
        draw = {MOVE: path.moveTo, LINE: path.lineTo, QUADRATIC: path.quadTo, CUBIC: path.cubicTo}
        for kind, coordinates in outline:
            draw[kind](*coordinates)  # type: ignore[operator]
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return round((self._path.boundingRect().height() or 2) * self._scale(width)) + 12

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self._scale(self.width()), self._scale(self.width()))
            painter.translate(-self._path.boundingRect().center())
            colour = QColor(theme.colours.text)
            painter.fillPath(self._path, colour)
            painter.strokePath(self._path, QPen(colour, 0.014))  # or the hairlines fade on a screen

    def _scale(self, width: int) -> float:
        return min(
            self.fontInfo().pixelSize() * _SIZE, (width - 2) / (self._path.boundingRect().width() or 1)
        )
