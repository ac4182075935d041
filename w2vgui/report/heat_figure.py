"""A heat map of cosines as a figure."""

from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from w2vgui.analysis.maps.heat import HeatMap, cell_text
from w2vgui.core.colours import LIGHT
from w2vgui.projection.colouring import signed_ramp
from w2vgui.projection.label_style import shortened
from w2vgui.report.figures import FONT_SIZE, new_figure

_MOST_NUMBERED = 20  # words; past this the cells have no room for their numbers


def heat_figure(heat: HeatMap) -> Figure:
    count = len(heat.words)
    side = max(min(2.2 + 0.3 * count, 6.4), 1.2 + 0.12 * count)
    figure = new_figure(side + 0.6, side, layout="compressed")
    axes = figure.add_subplot(aspect="equal", frameon=False)
    shades = ListedColormap(signed_ramp(np.linspace(-1, 1, 255), LIGHT))
    cells = axes.pcolormesh(heat.cosines, cmap=shades, vmin=-1, vmax=1, edgecolors=LIGHT.surface, lw=0.4)
    middles, words = np.arange(count) + 0.5, [shortened(word) for word in heat.words]
    axes.set_xticks(middles, words, rotation=50, ha="right", va="center", rotation_mode="anchor")
    axes.set_yticks(middles, words)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=FONT_SIZE - (count > 40))
    if count <= _MOST_NUMBERED:
        for (row, column), cosine in np.ndenumerate(heat.cosines):
            style: dict[str, Any] = {
                "color": LIGHT.surface if abs(cosine) > 0.7 else LIGHT.text,
                "fontsize": FONT_SIZE - 2,
            }
            axes.annotate(
                cell_text(float(cosine)), (column + 0.5, row + 0.5), ha="center", va="center", **style
            )
    bar = figure.colorbar(cells, shrink=0.5, ticks=[-1, 0, 1])
    bar.set_label("Cosine", fontsize=FONT_SIZE)
    bar.ax.tick_params(length=0, labelsize=FONT_SIZE)
    bar.ax.set_frame_on(False)
    return figure
