"""A soft wash of colour behind the dots, which shows where words crowd and which colour rules there."""

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.projection.viewport import Pair, within

CELL = 10  # pixels
_MOST_DOTS = 6000


def glow(pixels: Floats, colours: Floats, size: Pair, background: Floats, strength: float) -> Ints:
    """An opaque 0xAARRGGBB pixel for each cell. `colours` has red, green, blue and opacity."""
    width, height = int(size[0] // CELL) + 1, int(size[1] // CELL) + 1
    seen = np.flatnonzero(within(pixels, size))
    seen = seen[:: len(seen) // _MOST_DOTS + 1]
    columns, rows = (pixels[seen] / CELL).astype(np.int64).T
    opacity = colours[seen, 3]
    layers = [opacity * colours[seen, channel] for channel in range(3)] + [opacity]
    sums = np.array(
        [np.bincount(rows * width + columns, layer, width * height) for layer in layers], np.float32
    )
    grid = sums.reshape(4, height, width)
    for _ in range(4):
        for lines in (grid, grid.swapaxes(1, 2)):
            third = lines / 3
            lines[:] = third
            lines[:, 1:] += third[:, :-1]
            lines[:, :-1] += third[:, 1:]
    # Each dot counts for less when they are many, so that the wash never fills the map.
    density = grid[3] / max(0.22, 1.3 * len(seen) / (width * height))
    cover, base = strength * density / (1 + density), background[:, None, None]
    red, green, blue = (255 * (base + cover * (grid[:3] / (grid[3] + 1e-9) - base)) + 0.5).astype(np.uint32)
    return np.uint32(0xFF000000) | red << 16 | green << 8 | blue
