"""Draws a table's numbers as bars too."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.table_model import Index, TableModel, is_number


class Bars(QStyledItemDelegate):
    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        value = self._model.value(index.row(), index.column())
        if not is_number(value):
            return
        bar = QRectF(option.rect).adjusted(2, 3, -2, -3)
        bar.setWidth(bar.width() * min(1.0, abs(value) / self._model.bar_ends[index.column()]))
        colour = QColor(theme.colours.accent if value >= 0 else theme.colours.category(1))
        colour.setAlphaF(0.24)
        painter.fillRect(bar, colour)
