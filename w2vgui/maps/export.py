"""Writes a map, a plot along axes, a graph or a heat map: as a figure, or as the numbers behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from w2vgui.core.files import Paths, write_csv
from w2vgui.core.picture_paths import check_picture_path
from w2vgui.maps.scene import Scene
from w2vgui.maps.viewport import Viewport
from w2vgui.maps.views.heat import HeatMap


class ScenePicture(Protocol):
    """What a view in `maps.views` gives: a scene, and the table behind it."""

    @property
    def scene(self) -> Scene: ...
    @property
    def header(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Sequence[str | float]]: ...


@dataclass(frozen=True, eq=False)
class Map:
    scene: Scene

    header = ("word", "x", "y")

    @property
    def rows(self) -> Sequence[tuple[str, float, float]]:
        xs, ys = self.scene.points.astype(np.float64).round(6).T.tolist()
        return list(zip(self.scene.words, xs, ys, strict=True))


Picture = ScenePicture | HeatMap


def save_picture(
    picture: Picture, path: str | Path, inputs: Paths = (), view: Viewport | None = None
) -> None:
    """The suffix gives the format. A figure shows only what is in `view`; a table has every word."""
    inputs = list(inputs)
    check_picture_path(path, inputs)
    if Path(path).suffix.lower() == ".csv":
        write_csv(path, picture.header, picture.rows, inputs)
    else:
        from w2vgui.core.figures import save_figure
        from w2vgui.maps.figures import heat_figure, scene_figure

        figure = heat_figure(picture) if isinstance(picture, HeatMap) else scene_figure(picture.scene, view)
        save_figure(figure, path, inputs)
