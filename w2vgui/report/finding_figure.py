"""Any finding's chart as a figure. Markers and dashes tell the series apart, so it can be printed in grey."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from w2vgui.core.colours import LIGHT
from w2vgui.core.errors import W2VError
from w2vgui.core.figures import FONT_SIZE, new_figure, style_axes
from w2vgui.core.wording import shortened
from w2vgui.findings.finding import Chart, Finding
from w2vgui.findings.showing import LONGEST_LABEL, MOST_ESTIMATES, floats, panels_of, period_ticks, places_of

_WIDTH = 6.5  # inches: the text of a page
_AXIS_LETTERS = 72  # the digits that fit along it
_MARKERS = "os^Dv<>PX*"
_DASHES = ("-", "--", "-.", ":")
_BAND = {"facecolor": "#f0f0f0", "edgecolor": "#c0c0c0", "linewidth": 0.5, "hatch": "////"}

Legend = list[tuple[Any, str]]


def finding_figure(finding: Finding) -> Figure:
    if (chart := finding.chart) is None:
        raise W2VError(f"“{finding.name}” has no numbers to draw.")
    figure = new_figure(_WIDTH, 4.0, layout="constrained")
    title = textwrap.fill(shortened(finding.name, 160), 80)
    figure.suptitle(title, x=0.01, ha="left", fontsize=FONT_SIZE + 2, color=LIGHT.text)
    legend = {"estimates": _estimates, "lines": _lines, "points": _points}[chart.shape](figure, chart)
    if legend:
        labels = [shortened(label, LONGEST_LABEL) for _, label in legend]
        columns = max(1, min(len(labels), 85 // (max(map(len, labels)) + 8)))
        figure.axes[0].legend(
            [handle for handle, _ in legend],
            labels,
            loc="lower right",
            bbox_to_anchor=(1, 1),
            borderaxespad=0.2,
            ncols=columns,
            frameon=False,
            fontsize=FONT_SIZE,
        )
        figure.set_figheight(figure.get_figheight() + 0.18 * -(-len(labels) // columns))
    if lines := textwrap.wrap(chart.caption, 115):
        figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize=FONT_SIZE - 1, color=LIGHT.muted)
        figure.set_figheight(figure.get_figheight() + 0.13 * len(lines))
    return figure


def _estimates(figure: Figure, chart: Chart) -> Legend:
    (axes,) = _panels(figure, 1)
    labels, legend = chart.labels[:MOST_ESTIMATES], []
    rows = np.arange(len(labels))
    figure.set_figheight(1.2 + 0.19 * len(labels))
    for number, series in enumerate(chart.series):
        values, colour = floats(series.values)[rows], LIGHT.category(number)
        if np.isnan(values).all():
            continue
        if series.low:
            axes.hlines(rows, floats(series.low)[rows], floats(series.high)[rows], colour, linewidth=1)
        face = LIGHT.surface if number % 2 else colour
        (marks,) = axes.plot(
            values, rows, _marker(number), color=colour, markerfacecolor=face, markersize=4.5
        )
        legend.append((marks, series.name))
    if chart.reference is not None:
        axes.axvline(chart.reference, color=LIGHT.muted, linewidth=0.6, zorder=0)
    axes.set_yticks(rows, [shortened(label, LONGEST_LABEL) for label in labels])
    axes.tick_params(axis="y", length=0, labelcolor=LIGHT.text)
    axes.set_ylim(len(labels) - 0.3, -0.7)
    cut = f" (the first {len(labels)} of {len(chart.labels):,} rows)" if labels != chart.labels else ""
    axes.set(xlabel=chart.measure + cut, ylabel=chart.across)
    return legend if len(chart.series) > 1 else []


def _lines(figure: Figure, chart: Chart) -> Legend:
    panels, places = panels_of(chart), places_of(chart)
    legend: Legend = []
    figure.set_figheight(max(3.6, 1.1 + 1.35 * len(panels)))
    for axes, (lines, band) in zip(_panels(figure, len(panels)), panels, strict=True):
        if band:
            axes.fill_between(places, floats(band.low), floats(band.high), **_BAND)  # type: ignore[arg-type]
        if chart.reference is not None:
            axes.axhline(chart.reference, color=LIGHT.muted, linewidth=0.6)
        for number, series in lines:
            style = number if len(panels) == 1 else 0
            colour = LIGHT.category(style)
            if series.low:
                # Bars too, since in grey a shading is lost on the band. Each line's stand apart.
                shift = (style - (len(lines) - 1) / 2) * np.ptp(places) / 250
                axes.vlines(
                    np.add(places, shift), floats(series.low), floats(series.high), colour, linewidth=0.7
                )
                axes.fill_between(
                    places, floats(series.low), floats(series.high), color=colour, alpha=0.14, lw=0
                )
            look = {"marker": _marker(style), "linestyle": _DASHES[style % len(_DASHES)], "markersize": 3.5}
            (line,) = axes.plot(places, floats(series.values), color=colour, linewidth=1.3, **look)  # type: ignore[arg-type]
            if len(panels) == 1:
                legend.append((line, series.name))
            else:
                axes.set_title(series.name, loc="left", fontsize=FONT_SIZE + 1, fontweight="bold", pad=3)
    ticks = period_ticks(chart, _AXIS_LETTERS)
    axes.set_xticks([place for place, _ in ticks], [label for _, label in ticks])
    axes.set_xticks(places, minor=True)
    axes.set_xlabel(chart.across)
    if len(panels) == 1:
        axes.set_ylabel(textwrap.fill(chart.measure, 42))
    else:
        figure.supylabel(chart.measure, fontsize=FONT_SIZE + 1, color=LIGHT.text)
    bands = [(Patch(**_BAND), chart.behind[0].name)] if chart.behind else []  # type: ignore[arg-type]
    return legend + bands


def _points(figure: Figure, chart: Chart) -> Legend:
    (axes,) = _panels(figure, 1)
    figure.set_figheight(4.8)
    legend: Legend = []
    for number, series in enumerate(chart.series):
        colour = LIGHT.category(number)
        face = "none" if number % 2 else colour
        (marks,) = axes.plot(
            floats(series.x),
            floats(series.values),
            _marker(number),
            color=colour,
            mfc=face,
            mew=0.5,
            ms=3,
            alpha=0.7,
        )
        legend.append((marks, series.name))
    axes.set(xlabel=chart.across, ylabel=chart.measure)
    if not (chart.across or chart.measure):
        axes.set(xticks=[], yticks=[])
    return legend


def _panels(figure: Figure, count: int) -> Sequence[Axes]:
    panels = figure.subplots(count, sharex=True, sharey=True, squeeze=False)[:, 0].tolist()
    for axes in panels:
        style_axes(axes)
        axes.tick_params(which="minor", color=LIGHT.faint)
    return panels


def _marker(number: int) -> str:
    return _MARKERS[number % len(_MARKERS)]
