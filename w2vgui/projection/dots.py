"""Draws tens of thousands of smooth dots, each in its own colour, faster than Qt's painter can."""

import numpy as np

from w2vgui.compiled.jit import kernel
from w2vgui.core.arrays import Floats, Ints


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
        red_blue = int(colours[i, 0] * 255) << 16 | int(colours[i, 2] * 255)
        alpha_green = 255 << 16 | int(colours[i, 1] * 255)
        opacity = colours[i, 3] * np.float32(256)
        for row in range(max(0, int(y - reach + half)), min(height, int(y + reach + half))):
            dy = np.float32(row) + half - y
            for column in range(max(0, int(x - reach + half)), min(width, int(x + reach + half))):
                dx = np.float32(column) + half - x
                new = int(opacity * min(max(reach - np.sqrt(dx * dx + dy * dy), np.float32(0)), one))
                old, pixel = 256 - new, int(image[row, column])
                low = ((pixel & 0xFF00FF) * old + red_blue * new) >> 8
                high = (pixel >> 8 & 0xFF00FF) * old + alpha_green * new
                image[row, column] = low & 0xFF00FF | high & 0xFF00FF00
