"""Figures of a comparison, of a word through periods, and of a sweep."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from w2vgui.core.colours import LIGHT
from w2vgui.core.errors import W2VError
from w2vgui.core.figures import FONT_SIZE, new_figure, style_axes
from w2vgui.experiments.comparison import Comparison
from w2vgui.experiments.runs import RunTable
from w2vgui.experiments.sides import Sides

_MOST_WORDS = 60


def changes_figure(comparison: Comparison, n: int = 20) -> Figure:
    """How far each of the top words moved, with its baseline marked."""
    changes = comparison.changes(min(n, _MOST_WORDS))
    figure, axes = _blank(1.4 + 0.18 * len(changes))
    places = range(len(changes))
    axes.barh(places, [change.distance for change in changes], 0.65, color=LIGHT.category(0), alpha=0.6)
    label = "the most that chance explains" if comparison.controls else "equally frequent words (no control)"
    axes.scatter([change.baseline for change in changes], places, 50, LIGHT.text, marker="|", label=label)
    axes.set_yticks(places, [change.word for change in changes])
    axes.set_ylim(len(changes) - 0.4, -0.6)
    which = f"top {len(changes)} of {len(comparison.words):,} words"
    axes.set_xlabel(f"cosine distance after alignment ({which})")
    axes.set_title(" and ".join(side.name for side in comparison.sides), fontsize=FONT_SIZE + 2)
    figure.legend(loc="outside lower right", frameon=False, fontsize=FONT_SIZE)
    return figure


def frequency_figure(sides: Sides, words: Sequence[str]) -> Figure:
    rates = {word: [use.per_million for use in sides.follow(word)] for word in words}
    if any(None in values for values in rates.values()):
        raise W2VError("Frequencies can't be drawn: some of these vectors came without counts.")
    figure, axes = _blank(3.5)
    for number, values in enumerate(rates.values()):
        axes.plot(np.array(values), "o-", color=LIGHT.category(number))
    is_crowded = len(sides.sides) > 5
    labels = [f"{side.name}{', ' if is_crowded else chr(10)}{side.words:,} words" for side in sides.sides]
    axes.set_xticks(range(len(labels)), labels, rotation=90 if is_crowded else 0)
    axes.set_ylim(bottom=0)
    axes.set_ylabel("per million words")
    _legend(axes, list(rates))
    return figure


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
