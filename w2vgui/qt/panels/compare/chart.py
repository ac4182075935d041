"""Any finding's chart, in the window."""

import html
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from w2vgui.core.wording import shortened
from w2vgui.findings.finding import Chart, Series
from w2vgui.findings.showing import MOST_ESTIMATES, floats, panels_of, period_ticks, places_of
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import clear, column, scrolling
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.plot import Plot

_SYMBOLS = ("o", "s", "t1", "d", "t", "t3", "t2", "+", "x", "star")
_GLYPHS = "●■▲◆▼◀▶✚✖★"  # the same, in the key
_AXIS_WIDTH = 44
_PANEL_LINES = 6  # the least height of a panel, in lines of text; more of them scroll


class ChartView(QWidget):
    label_clicked = Signal(str)  # a row of estimates, or a line
    quote_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._chart: Chart | None = None
        self.plots: list[Plot] = []
        self._stack, self.caption = column(spacing=0), Label(role="muted", wrap=True)
        self.key = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)  # outside, where it hides no mark
        self.setLayout(
            column(scrolling(column(self.key, self._stack, self.caption, spacing=4, shares=[0, 1])))
        )
        theme.changed.connect(self._draw)

    def show_chart(self, chart: Chart | None) -> None:
        self._chart = chart
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._label_periods()

    def _draw(self) -> None:
        clear(self._stack)
        self.plots = []
        if chart := self._chart:
            draw = {"estimates": self._estimates, "lines": self._lines, "points": self._points}[chart.shape]
            self.caption.say(" ".join(filter(None, [draw(chart), chart.caption])))
            self.key.setText(_key(chart))
            self.key.setVisible(len(chart.series) > 1 and len(self.plots) == 1)

    def _plot(self, x_label: str, y_label: str, lines: float = 10) -> Plot:
        plot = Plot("Chart of the finding", x_label, y_label)
        plot.setMouseEnabled(False, False)
        plot.setMinimumHeight(round(lines * self.fontMetrics().height()))
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for side in ("left", "bottom"):
            plot.getAxis(side).setStyle(maxTickLevel=1)
        self._stack.addWidget(plot, round(2 * lines))
        self.plots.append(plot)
        return plot

    def _estimates(self, chart: Chart) -> str:
        labels = chart.labels[:MOST_ESTIMATES]
        plot = self._plot(chart.measure, "", 0.85 * len(labels) + 3.5)
        rows = np.arange(len(labels))
        _rule(plot, chart, 90)
        for number, series in enumerate(chart.series):
            values, colour = floats(series.values)[rows], theme.colours.category(number)
            if series.low:
                ends = np.column_stack([floats(series.low)[rows], floats(series.high)[rows]])
                has_ends = np.isfinite(ends).all(axis=1)
                pen = pg.mkPen(colour, width=1.5)
                plot.plot(ends[has_ends].ravel(), rows[has_ends].repeat(2), connect="pairs", pen=pen)
            if (known := np.isfinite(values)).any():
                look = _marks(number, 8, is_hollow=bool(number % 2))
                plot.plot(values[known], rows[known], pen=None, **look)
        plot.invertY()
        plot.setYRange(-0.7, len(labels) - 0.3, padding=0)
        plot.getAxis("left").setTicks([[(row, shortened(text, 22)) for row, text in enumerate(labels)], []])
        _on_click(plot, partial(self._choose_row, labels))
        return f"The first {len(labels)} of {len(chart.labels):,} rows." if labels != chart.labels else ""

    def _choose_row(self, labels: tuple[str, ...], x: float, y: float) -> None:
        if 0 <= round(y) < len(labels):
            self.label_clicked.emit(labels[round(y)])

    def _lines(self, chart: Chart) -> str:
        panels, places = panels_of(chart), np.array(places_of(chart))
        for position, (lines, band) in enumerate(panels, 1):
            is_last = position == len(panels)
            plot = self._plot("", "", _PANEL_LINES + 2 * is_last)
            plot.getAxis("bottom").setStyle(hideOverlappingLabels=False)
            plot.getAxis("bottom").setHeight(2.5 * self.fontMetrics().height())
            plot.getAxis("left").setWidth(_AXIS_WIDTH)
            plot.showAxis("bottom", is_last)
            if len(lines) == 1:
                plot.add_legend(offset=(6, 1))
            _rule(plot, chart, 0)
            if band:
                _shade(plot, places, band, theme.colours.muted, 0.25)
            for number, series in lines:
                colour = theme.colours.category(number)
                _shade(plot, places, series, colour, 0.22)
                pen, look = pg.mkPen(colour, width=2), _marks(number, 6)
                plot.plot(
                    places, floats(series.values), pen=pen, connect="finite", name=_name(series), **look
                )
            plot.setXRange(places.min(initial=np.inf), places.max(initial=-np.inf), padding=0.09)
            _on_click(plot, partial(self._choose_line, places, [series for _, series in lines]))
        if len(self.plots) > 1:  # one scale, so that they can be read against each other
            bounds = np.array([plot.getViewBox().childrenBounds()[1] or (0, 0) for plot in self.plots])
            for plot in self.plots:
                plot.setYRange(bounds.min(), bounds.max())
        self._label_periods()
        return f"{chart.measure[:1].upper()}{chart.measure[1:]}{chart.across and f', by {chart.across}'}."

    def _choose_line(self, places: Any, lines: list[Series], x: float, y: float) -> None:
        period = int(np.abs(places - x).argmin())
        self.label_clicked.emit(min(lines, key=lambda line: abs((line.values[period] or 0) - y)).name)

    def _label_periods(self) -> None:
        if self._chart and self._chart.shape == "lines" and self.plots:
            letters = 0.82 * (self.width() - _AXIS_WIDTH) / self.fontMetrics().horizontalAdvance("0")
            self.plots[-1].getAxis("bottom").setTicks([period_ticks(self._chart, letters), []])

    def _points(self, chart: Chart) -> str:
        plot = self._plot(chart.across, chart.measure)
        for side, title in (("bottom", chart.across), ("left", chart.measure)):
            plot.showAxis(side, bool(title))
        for number, series in enumerate(chart.series):
            plot.plot(floats(series.x), floats(series.values), pen=None, **_marks(number, 5))
        quoted = [series for series in chart.series if series.quotes]
        quotes = [quote for series in quoted for quote in series.quotes]
        points = np.array([pair for each in quoted for pair in zip(each.x, each.values, strict=True)], float)

        def choose(x: float, y: float) -> None:
            pixels = np.hypot(*((points - (x, y)) / plot.getViewBox().viewPixelSize()).T)
            if np.nanmin(pixels) < 8:
                self.quote_clicked.emit(quotes[np.nanargmin(pixels)])

        if quotes:
            _on_click(plot, choose)
        return "Click a point to read its passage." if quotes else ""


def _name(series: Series) -> str:
    return html.escape(shortened(series.name, 36))


def _key(chart: Chart) -> str:
    def entry(number: int, series: Series) -> str:
        glyph = _GLYPHS[number % len(_GLYPHS)]
        if chart.shape == "estimates" and number % 2:
            glyph = glyph.translate(str.maketrans("■◆◀★", "□◇◁☆"))
        mark = f"<span style='color: {theme.colours.category(number)}'>{glyph}</span>"
        return f"{mark}&nbsp;{_name(series).replace(' ', '&nbsp;')}"

    drawn = (pair for pair in enumerate(chart.series) if any(value is not None for value in pair[1].values))
    return "&nbsp;&nbsp;&nbsp; ".join(entry(*pair) for pair in drawn)


def _marks(number: int, size: int, is_hollow: bool = False) -> dict[str, Any]:
    colour = theme.colours.category(number)
    brush = theme.colours.surface if is_hollow else colour
    return {
        "symbol": _SYMBOLS[number % len(_SYMBOLS)],
        "symbolSize": size,
        "symbolPen": colour,
        "symbolBrush": brush,
    }


def _rule(plot: Plot, chart: Chart, angle: int) -> None:
    if chart.reference is not None:
        plot.addItem(pg.InfiniteLine(chart.reference, angle, pg.mkPen(theme.colours.faint)))


def _shade(plot: Plot, places: Any, series: Series, colour: str, opacity: float) -> None:
    """Each unbroken run of periods by itself, so that no band crosses a period that has no number."""
    low, high, brush = floats(series.low), floats(series.high), QColor(colour)
    brush.setAlphaF(opacity)
    for run in np.ma.clump_unmasked(np.ma.masked_invalid(low + high)) if series.low else ():
        edges = [plot.plot(places[run], ends[run], pen=pg.mkPen(None)) for ends in (low, high)]
        plot.addItem(pg.FillBetweenItem(*edges, brush=brush))


def _on_click(plot: Plot, chosen: Callable[[float, float], object]) -> None:
    def clicked(event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            point = plot.getViewBox().mapSceneToView(event.scenePos())
            chosen(point.x(), point.y())

    plot.scene().sigMouseClicked.connect(clicked)
