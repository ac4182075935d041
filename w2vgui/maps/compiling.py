"""Compiles all that a map needs. That holds the GIL for seconds, so the window does it in a child process."""

import numpy as np

from w2vgui.compiled.aside import compiler_aside
from w2vgui.core.progress import Progress, silent
from w2vgui.maps.labels import place_labels
from w2vgui.maps.layout.live import LiveLayout
from w2vgui.maps.layout.neighbours import nearest, refine, share_kept
from w2vgui.maps.raster import draw_dots

_STAGE = "Preparing the map"


def compile_kernels(progress: Progress = silent) -> None:
    """Compiles each kernel, or loads it from the cache, by making a tiny map."""
    progress(_STAGE, 0)
    unit = np.eye(4, dtype=np.float32)
    layout = LiveLayout(unit[:, :2])
    layout.follow(unit)
    layout.step()
    points, ones = layout.points, np.ones(4, np.float32)
    share_kept(unit, points, 1)
    refine(unit, nearest(unit, 2), 1)
    place_labels(points, points, (1, 1), gaps=ones, margins=ones, tries=np.ones(4, np.int64))
    draw_dots(np.zeros((2, 2), np.uint32), points, ones, unit)


compile_aside = compiler_aside(compile_kernels, draw_dots, _STAGE)


def load_kernels(progress: Progress) -> None:
    compile_aside(progress)
    compile_kernels()
