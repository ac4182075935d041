"""A scene or a heat map as a figure."""

import warnings
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import text_to_path

from w2vgui.core.arrays import Floats
from w2vgui.core.colours import LIGHT
from w2vgui.core.figures import FONT_SIZE, fonts_for, new_figure, style_axes
from w2vgui.maps.frames import Drawn, Frame
from w2vgui.maps.labels import STYLES, Letterer, ink, leader_end, shortened
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.maps.scene import (
    BENDS,
    MARK_RADII,
    Scale,
    Scene,
    arrow_shape,
    group_colours,
    mark_colour,
    ramp,
    signed_ramp,
)
from w2vgui.maps.viewport import Pair, Viewport, within
from w2vgui.maps.views.heat import HeatMap, cell_text
from w2vgui.maps.views.words import Look, map_scene
from w2vgui.vectors.embedding import Embedding

_POINTS = 0.6  # printer's points to a pixel of the scene, which makes 840 pixels 7 inches
_TEXT = 12  # pixels
_SIZE = (840, 620)
_ROW, _TALLEST = 17, 4000  # along one axis, a figure grows until each word's row has room for its label
_MOST_SHAPES = 10_000  # more dots than this go into an SVG as one image

_MOST_NUMBERED = 20  # words; past this the cells have no room for their numbers


def map_figure(embedding: Embedding) -> Figure:
    """Of the most frequent words, laid out here."""
    return scene_figure(map_scene(Frame.made(Drawn.of(embedding, DEFAULT_WORDS), "live"), Look()))


def scene_figure(scene: Scene, view: Viewport | None = None) -> Figure:
    """All of the scene, or the part in `view`."""
    if view:
        ratio = _SIZE[0] / view.size[0]
        view = replace(view, scale=view.scale * ratio, size=(_SIZE[0], view.size[1] * ratio))
    tall = min(_ROW * len(scene.words) + 80, _TALLEST) if scene.has_rows else 0
    view = view or scene.whole_view((_SIZE[0], max(_SIZE[1], tall)))
    left, bottom = (80, 84) if scene.axes else (0, 30)
    bottom += _legend_height(scene)
    width, height = view.size[0] + left + 8, view.size[1] + bottom + 8
    figure = new_figure(width * _POINTS / 72, height * _POINTS / 72)
    area = (left / width, bottom / height, view.size[0] / width, view.size[1] / height)
    if scene.axes:
        _draw_axes(figure.add_axes(area), scene.axes, view)
    sheet = figure.add_axes(area, xlim=(0, view.size[0]), ylim=(view.size[1], 0))
    sheet.set_axis_off()
    pixels = view.pixels(scene.points)
    _draw_dots(sheet, scene, pixels, view)
    _draw_marks(sheet, scene, pixels, view)
    _draw_labels(sheet, scene, pixels, view.size)
    _draw_legend(figure, scene, width, height)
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


def _draw_dots(sheet: Axes, scene: Scene, pixels: Floats, view: Viewport) -> None:
    rows = scene.order[within(pixels, view.size)[scene.order]][::-1]
    radii = scene.dot_radii(view.size, view.scale[0] / scene.whole_view(view.size).scale[0])
    colours, many = scene.dot_colours(LIGHT)[rows].clip(0, 1), len(rows) > _MOST_SHAPES
    sheet.scatter(
        pixels[rows, 0],
        pixels[rows, 1],
        s=(2 * _POINTS * radii[rows]) ** 2,
        c=colours,
        lw=0,
        rasterized=many,
        zorder=2,
    )


def _draw_marks(sheet: Axes, scene: Scene, pixels: Floats, view: Viewport) -> None:
    def lines(paths: list[Floats], colour: str, width: float, opacity: float, zorder: int = 3) -> None:
        style: dict[str, Any] = {
            "colors": colour,
            "linewidths": width * _POINTS,
            "alpha": opacity,
            "zorder": zorder,
        }
        sheet.add_collection(LineCollection(paths, **style), autolim=False)

    lines(list(view.pixels(scene.bars)), LIGHT.category(0), 2.4, 0.4, zorder=1)
    lines(list(view.pixels(scene.tethers)), LIGHT.category(0), 0.7, 0.22, zorder=1)
    for a, b, strength in scene.links:
        lines([pixels[[a, b]]], LIGHT.accent, 0.6 + strength, 0.35 + 0.4 * strength, zorder=1)
    for row, trail in scene.trails.items():
        lines([np.vstack([view.pixels(trail), pixels[row]])], mark_colour("pinned", LIGHT), 1.6, 0.7)
    for (a, b), bend in zip(scene.arrows, BENDS, strict=False):
        shaft, head = arrow_shape(pixels[a], pixels[b], bend)
        lines([shaft], LIGHT.accent, 2, 1)
        sheet.fill(*head.T, color=LIGHT.accent, linewidth=0, zorder=3)
    for row, role in reversed(list(scene.marks.items())):
        size, colour = (2 * _POINTS * MARK_RADII[role]) ** 2, mark_colour(role, LIGHT)
        fill, rim = (LIGHT.surface, colour) if row in scene.guests else (colour, LIGHT.surface)
        sheet.scatter(
            pixels[row, 0], pixels[row, 1], s=size, c=fill, edgecolors=rim, linewidths=0.7, zorder=4
        )


def _draw_labels(sheet: Axes, scene: Scene, pixels: Floats, size: Pair) -> None:
    backing = {"boxstyle": "round,pad=0.08,rounding_size=0.3", "fc": LIGHT.surface, "lw": 0, "alpha": 0.72}
    for label in Letterer(_measure, spacing=1.2).arrange(scene, pixels, size):
        left, top, right, bottom = label.box
        if label.leader:
            ends = np.array([pixels[label.row], leader_end(label, pixels[label.row])])
            sheet.plot(*ends.T, color=LIGHT.faint, linewidth=0.4, zorder=3)
        colour = LIGHT.text if label.style == "word" else ink(label, LIGHT)
        style: dict[str, Any] = {
            "color": colour,
            "fontproperties": _font(label.text, label.style),
            "bbox": backing,
            "zorder": 5,
        }
        sheet.text((left + right) / 2, top + 0.76 * (bottom - top), label.text, ha="center", **style)


def _font(text: str, style: str) -> FontProperties:
    size, is_bold = STYLES[style]
    # Few of the fonts for other scripts have a bold face.
    weight = "bold" if is_bold and fonts_for(text) == fonts_for("") else "normal"
    return FontProperties(family=fonts_for(text), weight=weight, size=size * _TEXT * _POINTS)


@cache
def _measure(text: str, style: str) -> Pair:
    with warnings.catch_warnings(action="ignore"):  # of letters that no font has
        width = text_to_path.get_text_width_height_descent(text, _font(text, style), False)[0]
    return width / _POINTS + 4, 1.35 * STYLES[style][0] * _TEXT


def _legend_height(scene: Scene) -> int:
    return 44 if isinstance(scene.colouring, Scale) else 19 * -(-len(scene.legend) // 3)


def _draw_legend(figure: Figure, scene: Scene, width: float, height: float) -> None:
    colouring = scene.colouring
    if isinstance(colouring, Scale):
        bar = figure.add_axes((40 / width, 46 / height, 200 / width, 8 / height), yticks=[], frameon=False)
        bar.imshow(ramp(np.linspace(0, 1, 128)[None], LIGHT), aspect="auto", extent=(0, 1, 0, 1))
        bar.set_xticks([0, 1], [colouring.low, colouring.high])
        bar.tick_params(length=0, pad=2, labelsize=FONT_SIZE - 1, labelcolor=LIGHT.muted)
        bar.set_title(colouring.title, fontsize=FONT_SIZE - 1, pad=3)
    elif scene.legend:
        patches = [Patch(color=tuple(colour)) for colour in group_colours(len(scene.legend), LIGHT)]
        place: dict[str, Any] = {
            "loc": "lower left",
            "bbox_to_anchor": (0, 20 / height),
            "ncols": 3,
            "handlelength": 0.8,
        }
        figure.legend(patches, map(shortened, scene.legend), fontsize=FONT_SIZE - 1, frameon=False, **place)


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
