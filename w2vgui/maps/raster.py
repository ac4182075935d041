"""Draws tens of thousands of dots, and the glow behind them, faster than Qt's painter can."""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints
from w2vgui.maps.viewport import Pair, within

CELL = 10  # pixels
_MOST_DOTS = 6000


@kernel(fastmath=True)
def draw_dots(image: Ints, centres: Floats, radii: Floats, colours: Floats) -> None:
    """Blends dots into an image of premultiplied 0xAARRGGBB pixels. The first dot ends up on top.

    A colour is red, green, blue and opacity, each from 0 to 1.
    """
    height, width = image.shape
    half, one = np.float32(0.5), np.float32(1)
    for i in range(len(centres) - 1, -1, -1):
        x, y, reach = centres[i, 0], centres[i, 1], radii[i] + half
        if not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        # Two channels share each multiplication.
        red_blue = np.int64(colours[i, 0] * 255) << 16 | np.int64(colours[i, 2] * 255)
        alpha_green = 255 << 16 | np.int64(colours[i, 1] * 255)
        opacity = colours[i, 3] * np.float32(256)
        for row in range(max(0, int(y - reach + half)), min(height, int(y + reach + half))):
            dy = np.float32(row) + half - y
            for column in range(max(0, int(x - reach + half)), min(width, int(x + reach + half))):
                dx = np.float32(column) + half - x
                new = np.int64(opacity * min(max(reach - np.sqrt(dx * dx + dy * dy), np.float32(0)), one))
                old, pixel = 256 - new, np.int64(image[row, column])
                low = ((pixel & 0xFF00FF) * old + red_blue * new) >> 8
                high = (pixel >> 8 & 0xFF00FF) * old + alpha_green * new
                image[row, column] = low & 0xFF00FF | high & 0xFF00FF00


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
