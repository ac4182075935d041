"""A pyqtgraph plot in the theme's colours."""

import html

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from w2vgui.qt.theme import theme


class Plot(pg.PlotWidget):
    """It restyles its background, axes and legend. Recolour your own items on `theme.changed`."""

    def __init__(self, name: str, x_label: str = "", y_label: str = "", **options: object) -> None:
        super().__init__(enableMenu=False, **options)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(4, 8, 10, 4)
        self.set_labels(x_label, y_label)
        self._restyle_frame()
        theme.changed.connect(self._restyle_frame)

    def close(self) -> bool:
        """pyqtgraph's own takes the plot apart while events still reach it."""
        return QWidget.close(self)

    def set_labels(self, x_label: str, y_label: str) -> None:
        for side, text in (("bottom", x_label), ("left", y_label)):
            axis = self.plotItem.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(html.escape(text))
            axis.showLabel(bool(text))

    def number_by_powers_of_ten(self, side: str, powers: range = range(10)) -> None:
        """For an axis along which logarithms are drawn."""
        self.plotItem.getAxis(side).setTicks([[(power, f"{10**power:,}") for power in powers], []])

    def add_legend(self, **options: object) -> pg.LegendItem:
        """Its names are read as HTML, so escape a user's words."""
        return self.plotItem.addLegend(labelTextColor=theme.colours.text, **options)

    def _restyle_frame(self) -> None:
        colours = theme.colours
        self.setBackground(colours.surface)
        for side in ("left", "bottom", "right", "top"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(colours.faint)
            axis.setTextPen(colours.muted)
        if (legend := self.plotItem.legend) is not None:
            legend.setLabelTextColor(colours.text)
            for _, label in legend.items:
                label.setText(label.text, color=colours.text)
