"""The runs' curves laid over one another, and a measure against a setting."""

import html
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from w2vgui.experiments.runs import Run, RunTable
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.inputs import picker, refill
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.qt.widgets.plot import Plot

_MOST_IN_LEGEND = 8
_MOST_CURVES = 12  # more are a tangle, and slow to draw


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = ElidedLabel(role="muted")
        self.caption.setMinimumHeight(QComboBox().sizeHint().height())
        self.plot = Plot("Loss curves of the runs", "Epoch", "Loss")
        self._legend = self.plot.add_legend(offset=(-2, 2), verSpacing=-8, colCount=2, labelTextSize="8pt")
        self.setLayout(column(self.caption, self.plot, spacing=4))

    def show_runs(self, table: RunTable, chosen: Sequence[Run]) -> None:
        """A run keeps its colour whichever others are chosen."""
        self.plot.clear()
        self.plot.disableAutoRange()  # or it is worked out again for each curve
        shown = [(at, run) for at, run in enumerate(table) if run.snapshot and run in chosen]
        left_out, shown = shown[:-_MOST_CURVES], shown[-_MOST_CURVES:]
        groups = table.loss_groups
        are_alike = len({groups[at] for at, _ in shown}) <= 1
        for at, run in shown:
            colour = theme.colours.category(at)
            name = html.escape(run.name if are_alike else f"{run.name} ({groups[at]})")
            solid, dashed = pg.mkPen(colour, width=1.5), pg.mkPen(colour, style=Qt.PenStyle.DashLine)
            self.plot.addItem(pg.PlotCurveItem(*run.curve("loss"), pen=solid, name=name))
            self.plot.addItem(pg.PlotCurveItem(*run.curve("held-out loss"), pen=dashed))
        self._legend.setVisible(len(shown) <= _MOST_IN_LEGEND)
        self.plot.enableAutoRange()
        note = f" The last {_MOST_CURVES} runs; select others to see them." if left_out else ""
        self.caption.setText(f"Solid: training. Dashed: held out.{note}")


class Effects(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._table = RunTable(())
        self._picked: dict[QComboBox, str] = {}  # by the user; kept as more runs come in
        self.measure, self.setting = picker("Measure to plot", 6), picker("Setting to plot", 6)
        for choice in (self.measure, self.setting):
            choice.activated.connect(self._pick)
        self.plot = Plot("A measure against a setting")
        self.plot.setMouseEnabled(False, False)
        self._legend = self.plot.add_legend(offset=(-6, 2), verSpacing=-8)
        choices = row(self.measure, Label("by", "muted"), self.setting, shares=[1])
        self.setLayout(column(choices, self.plot, spacing=4))

    def show_runs(self, table: RunTable) -> None:
        self._table = table
        for choice, names in ((self.measure, table.measures), (self.setting, table.varied)):
            refill(choice, names, self._picked.get(choice, ""))
        self.setVisible(bool(table.measures and table.varied))
        self._draw()

    def _pick(self) -> None:
        self._picked = {choice: choice.currentText() for choice in (self.measure, self.setting)}
        self._draw()

    def _draw(self) -> None:
        self.plot.clear()
        setting, measure = self.setting.currentText(), self.measure.currentText()
        if not (setting and measure):
            return
        values, lines = self._table.series(setting, measure)
        for number, (label, points) in enumerate(lines.items()):
            colour = theme.colours.category(number)
            pen, name = pg.mkPen(colour, width=1.5), html.escape(label) or None
            self.plot.plot(
                np.array(points), name=name, pen=pen, symbolBrush=colour, symbolPen=None, symbolSize=8
            )
        self._legend.setVisible(len(lines) <= _MOST_IN_LEGEND)
        self.plot.getAxis("bottom").setTicks([list(enumerate(values))])
        self.plot.set_labels(setting, "")
        # The room on the right is the legend's.
        self.plot.setXRange(-0.25, (len(values) - 0.75) * (1.6 if any(lines) else 1), padding=0)
        self.plot.enableAutoRange(axis="y")
