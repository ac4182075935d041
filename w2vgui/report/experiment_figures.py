"""The figure of a sweep."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from w2vgui.core.colours import LIGHT
from w2vgui.core.figures import FONT_SIZE, new_figure, style_axes
from w2vgui.experiments.runs import RunTable


def sweep_figure(table: RunTable, setting: str, measure: str) -> Figure:
    figure, axes = _blank(3.5)
    values, lines = table.series(setting, measure)
    for number, points in enumerate(lines.values()):
        axes.plot(*zip(*points, strict=True), "o-", color=LIGHT.category(number))
    axes.set_xticks(range(len(values)), values)
    axes.set(xlabel=setting, ylabel=measure)
    if any(lines):
        _legend(axes, list(lines))
    return figure


def _blank(height: float) -> tuple[Figure, Axes]:
    figure = new_figure(6.0, height, layout="constrained")
    axes = figure.add_subplot()
    style_axes(axes)
    return figure, axes


def _legend(axes: Axes, labels: list[str]) -> None:
    axes.legend(
        axes.get_lines(), labels, frameon=False, fontsize=FONT_SIZE, loc="upper left", bbox_to_anchor=(1, 1)
    )
