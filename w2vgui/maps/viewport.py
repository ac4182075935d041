"""Which part of the plane is shown, and where each point lands."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Flags, Floats

Pair = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Viewport:
    """On the plane y grows upwards; in pixels it grows downwards."""

    centre: Floats
    scale: Floats  # pixels to a unit, across and up
    size: Pair

    @classmethod
    def around(cls, points: Floats, size: Pair, stretch: float, margin: Pair = (36, 22)) -> "Viewport":
        """All of `points`, with one direction magnified at most `stretch` times the other."""
        # Along a column is far faster than across the rows.
        low, high = np.array([(column.min(), column.max()) for column in points.T], np.float64).T
        room = np.maximum(np.subtract(size, np.multiply(margin, 2)), 1)
        scale = room / np.where(high - low > 1e-6, high - low, 1)
        return cls((low + high) / 2, np.minimum(scale, scale.min() * stretch), size)

    def pixels(self, points: Floats) -> Floats:
        pixels = np.empty(points.shape, np.float32)
        pixels[..., 0] = (points[..., 0] - float(self.centre[0])) * float(self.scale[0]) + self.size[0] / 2
        pixels[..., 1] = (float(self.centre[1]) - points[..., 1]) * float(self.scale[1]) + self.size[1] / 2
        return pixels

    @property
    def limits(self) -> list[list[float]]:
        """Left and right, then bottom and top."""
        reach = np.divide(self.size, 2) / self.scale
        return np.column_stack([self.centre - reach, self.centre + reach]).tolist()

    def towards(self, other: "Viewport", share: float) -> "Viewport":
        """The edges move in straight lines, so a zoom keeps its fixed point all the way."""
        scale = 1 / ((1 - share) / self.scale + share / other.scale)
        return Viewport(self.centre + share * (other.centre - self.centre), scale, other.size)

    def pixels_from(self, other: "Viewport") -> float:
        """The farthest that anything shown would move on the way to `other`."""
        shift = np.abs(self.centre - other.centre) * self.scale
        return float((shift + np.abs(other.scale / self.scale - 1) * self.size / 2).max())


def within(pixels: Floats, size: Pair) -> Flags:
    x, y = pixels.T
    return (x >= 0) & (x <= size[0]) & (y >= 0) & (y <= size[1])


def enclosed(points: Floats, outline: Floats) -> Flags:
    """Which points are inside a polygon: a ray from those crosses it an odd number of times."""
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    inside = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        level = slice(*np.searchsorted(y, sorted((y0, y1))))
        if y0 != y1:
            inside[order[level]] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
    return inside
