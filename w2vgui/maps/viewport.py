"""Which part of the plane is shown, and where each point lands."""

import math
from dataclasses import dataclass, replace

import numpy as np

from w2vgui.core.arrays import Flags, Floats

Pair = tuple[float, float]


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

    def point(self, pixel: Pair) -> Floats:
        return self.centre + np.subtract(pixel, np.divide(self.size, 2)) / self.scale * (1, -1)

    @property
    def limits(self) -> tuple[Pair, Pair]:
        """Left and right, then bottom and top."""
        (left, top), (right, bottom) = self.point((0, 0)), self.point(self.size)
        return (left, right), (bottom, top)

    def panned(self, right: float, down: float) -> "Viewport":
        return replace(self, centre=self.centre + np.array([-right, down]) / self.scale)

    def zoomed(self, factor: float, pixel: Pair) -> "Viewport":
        """The point under `pixel` stays there."""
        fixed = self.point(pixel)
        return replace(self, centre=fixed + (self.centre - fixed) / factor, scale=self.scale * factor)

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


def ticks(low: float, high: float, most: float) -> list[float]:
    """Round values between the two."""
    rough = (high - low) / max(most, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough)
    return [round(i * step, 12) for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
