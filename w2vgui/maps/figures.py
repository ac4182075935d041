"""Paints a scene or a heat map with matplotlib, for saving."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.textpath import text_to_path

from w2vgui.core.colours import LIGHT
from w2vgui.core.figures import FONT_SIZE, fonts_for, new_figure, style_axes
from w2vgui.maps import drawing
from w2vgui.maps.labels import Letterer
from w2vgui.maps.scene import Scene, shortened
from w2vgui.maps.viewport import Box, Pair, Viewport, within
from w2vgui.maps.views.heat import HeatMap, cell_colours

_POINTS = 0.6  # printer's points to a pixel of the scene, which makes 840 pixels 7 inches
_TEXT = 12  # pixels
_SIZE = (840, 620)
_ROW, _TALLEST = 17, 4000  # along one axis, a figure grows until each word's row has room for its label
_MOST_SHAPES = 10_000  # more dots than this go into an SVG as one image

_MOST_NUMBERED = 20  # words; past this the cells have no room for their numbers


def scene_figure(scene: Scene, view: Viewport | None = None) -> Figure:
    """All of the scene, or the part in `view`."""
    if view:
        ratio = _SIZE[0] / view.size[0]
        view = replace(view, scale=view.scale * ratio, size=(_SIZE[0], view.size[1] * ratio))
    tall = min(_ROW * len(scene.words) + 80, _TALLEST) if scene.has_rows else 0
    view = view or scene.whole_view((_SIZE[0], max(_SIZE[1], tall)))
    key = drawing.legend(scene, 0, _measure, LIGHT)
    key_height = max((-shape.box[1] for shape in key if isinstance(shape, drawing.Card)), default=0)
    left, bottom = (80, 84 + key_height) if scene.axes else (0, 30 + key_height)
    width, height = view.size[0] + left + 8, view.size[1] + bottom + 8
    figure = new_figure(width * _POINTS / 72, height * _POINTS / 72)

    def sheet(left: float, bottom: float, size: Pair, top: float = 0) -> Axes:
        """Its units are the scene's pixels."""
        area = left / width, bottom / height, size[0] / width, size[1] / height
        return figure.add_axes(area, xlim=(0, size[0]), ylim=(top + size[1], top))

    if key:
        _paint(sheet(0, 24, (width, key_height + 1), -key_height - 1), key)
    if scene.axes:
        _draw_axes(sheet(left, bottom, view.size), scene.axes, view)
    pixels, zoom = view.pixels(scene.points), view.scale[0] / scene.whole_view(view.size).scale[0]
    seen = within(pixels, view.size)[scene.order]
    dots = drawing.Dots(
        pixels[scene.order][seen], scene.dot_radii(view.size, zoom)[seen], scene.dot_colours(LIGHT)[seen]
    )
    labels = Letterer(_measure, spacing=1.2).arrange(scene, pixels, view.size)
    shapes = (
        *drawing.scene_shapes(scene, pixels, view, dots, LIGHT),
        *drawing.label_shapes(labels, pixels, LIGHT),
    )
    _paint(sheet(left, bottom, view.size), shapes)
    figure.text(10 / width, 10 / height, scene.caption, fontsize=FONT_SIZE - 1, color=LIGHT.muted)
    return figure


def _draw_axes(axes: Axes, titles: tuple[str, str], view: Viewport) -> None:
    style_axes(axes)
    axes.set(xlim=view.limits[0], ylim=view.limits[1], xlabel=titles[0], ylabel=titles[1])
    axes.axvline(0, color=LIGHT.border, linewidth=0.8)
    if titles[1]:
        axes.axhline(0, color=LIGHT.border, linewidth=0.8)
    else:
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)


def _paint(sheet: Axes, shapes: Iterable[drawing.Shape]) -> None:
    sheet.set_axis_off()
    for layer, shape in enumerate(shapes):
        style: dict[str, Any] = {"zorder": layer}
        match shape:
            case drawing.Lines(paths, colour, width, opacity, is_dashed):
                style |= {"color": colour, "lw": width * _POINTS, "ls": "--" if is_dashed else "-"}
                sheet.add_collection(LineCollection(list(paths), alpha=opacity, **style), autolim=False)
            case drawing.Polygon(corners, colour, opacity):
                sheet.fill(*corners.T, color=colour, alpha=opacity, lw=0, **style)
            case drawing.Disc(centre, radius, colour, rim):
                sheet.scatter(
                    centre[0], centre[1], (2 * _POINTS * radius) ** 2, colour, edgecolors=rim, lw=0.7, **style
                )
            case drawing.Dots(centres, radii, colours):
                style |= {"s": (2 * _POINTS * radii[::-1]) ** 2, "c": colours[::-1].clip(0, 1), "lw": 0}
                sheet.scatter(*centres[::-1].T, rasterized=len(radii) > _MOST_SHAPES, **style)
            case drawing.Card(box, colour, rim):
                _plate(sheet, box, fc=colour, ec=rim, lw=_POINTS, **style)
            case drawing.Text((left, top, right, bottom), text, kind, colour, plate, opacity):
                _plate(
                    sheet,
                    shape.box,
                    fc=plate or LIGHT.surface,
                    alpha=opacity if plate else 0.72,
                    lw=0,
                    **style,
                )
                style |= {"color": colour, "fontproperties": _font(text, kind), "ha": "center"}
                sheet.text((left + right) / 2, top + 0.74 * (bottom - top), text, **style)


def _plate(sheet: Axes, box: Box, **style: Any) -> None:
    left, top, right, bottom = box
    sheet.add_artist(
        FancyBboxPatch((left, top), right - left, bottom - top, "round,pad=0,rounding_size=5", **style)
    )


def _font(text: str, style: str) -> FontProperties:
    size, is_bold, _ = drawing.STYLES[style]
    # Few of the fonts for other scripts have a bold face.
    weight = "bold" if is_bold and fonts_for(text) == fonts_for("") else "normal"
    return FontProperties(family=fonts_for(text), weight=weight, size=size * _TEXT * _POINTS)


@cache
def _measure(text: str, style: str) -> Pair:
    with warnings.catch_warnings(action="ignore"):  # of letters that no font has
        width = text_to_path.get_text_width_height_descent(text, _font(text, style), False)[0]
    size, _, (across, down) = drawing.STYLES[style]
    return width / _POINTS + across, 1.35 * size * _TEXT + down


def heat_figure(heat: HeatMap) -> Figure:
    count = len(heat.words)
    side = max(min(2.2 + 0.3 * count, 6.4), 1.2 + 0.12 * count)
    figure = new_figure(side + 0.6, side, layout="compressed")
    axes = figure.add_subplot(aspect="equal", frameon=False)
    shades = LinearSegmentedColormap.from_list("cosine", cell_colours(LIGHT), 255)
    cells = axes.pcolormesh(heat.cosines, cmap=shades, vmin=-1, vmax=1, edgecolors=LIGHT.surface, lw=0.4)
    middles, words = np.arange(count) + 0.5, [shortened(word) for word in heat.words]
    axes.set_xticks(middles, words, rotation=50, ha="right", va="center", rotation_mode="anchor")
    axes.set_yticks(middles, words)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=FONT_SIZE - (count > 40))
    if count <= _MOST_NUMBERED:
        for column, row, text, colour in heat.numbers(LIGHT):
            axes.text(
                column + 0.5, row + 0.5, text, color=colour, size=FONT_SIZE - 2, ha="center", va="center"
            )
    bar = figure.colorbar(cells, shrink=0.5, ticks=[-1, 0, 1])
    bar.set_label("Cosine", fontsize=FONT_SIZE)
    bar.ax.tick_params(length=0, labelsize=FONT_SIZE)
    bar.ax.set_frame_on(False)
    return figure
