"""The curves of a training as a figure."""

from collections.abc import Mapping, Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator, StrMethodFormatter

from w2vgui.analysis.probes import MEASURES, Track
from w2vgui.core.colours import LIGHT
from w2vgui.core.figures import FONT_SIZE, new_figure, style_axes
from w2vgui.report.curves import PARTIAL, by_measure, colour_numbers, loss_tracks
from w2vgui.training.snapshot import LossCurve

# The losses stay apart when printed in grey.
_DASHES = {"held-out loss": "--", "true-pair part": "-.", "noise part": (0, (5, 1, 1, 1, 1, 1))}
_NAME_WIDTH = 30


def curve_figure(curve: LossCurve, tracks: Sequence[Track] = ()) -> Figure:
    """The loss, above a chart for each measure of `tracks`."""
    every = [*loss_tracks(curve), *tracks]
    groups, colours = by_measure(every), colour_numbers(every)
    heights = [max(2.8 if name == "loss" else 1.6, 0.3 * len(group)) for name, group in groups.items()]
    figure = new_figure(7.0, sum(heights) + 0.3, layout="constrained")
    charts = figure.subplots(len(groups), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (measure, group) in zip(charts, groups.items(), strict=True):
        _draw(axes, measure, group, colours)
    charts[-1].set_xlabel("Epoch")
    return figure


def _draw(axes: Axes, measure: str, tracks: list[Track], colours: Mapping[Track, int]) -> None:
    style_axes(axes)
    axes.set_ylabel(MEASURES[measure])
    axes.grid(axis="y", color=LIGHT.raised, linewidth=0.6)
    lines, names = [], []
    for track in tracks:
        colour, split = LIGHT.category(colours[track]), track.partial
        dashes = _DASHES.get(track.name, "-") if measure == "loss" else "-"
        axes.plot(track.epochs[: split + 1], track.values[: split + 1], ":", color=colour, linewidth=1.3)
        axes.plot(track.epochs[-1], track.values[-1], ".", color=colour, markersize=4)
        lines += axes.plot(track.epochs[split:], track.values[split:], ls=dashes, color=colour, linewidth=1.3)
        names.append(fill(track.name, _NAME_WIDTH, max_lines=2, placeholder="…"))
    axes.set_xlim(left=0)  # not shared: in a blend, the loss is of the first run alone
    if any(track.partial for track in tracks):
        lines.append(Line2D([], [], linestyle=":", color=LIGHT.muted))
        names.append(fill(PARTIAL, _NAME_WIDTH))
    if measure == "rank":
        axes.set(yscale="log", ylim=(1.3 * max(10, *(max(track.values) for track in tracks)), 0.7))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.yaxis.set_minor_locator(NullLocator())
    axes.legend(lines, names, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=FONT_SIZE)
