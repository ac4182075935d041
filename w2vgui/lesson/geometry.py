"""Chapter 5: two vectors compared. Also the plane in which longer vectors are drawn."""

import math
from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.notation import read_points


@dataclass(frozen=True)
class DotExample(Settings):
    points: str = setting("Vectors", "The tips of v and u.", default="2,0.5; 0.5,1")

    @property
    def xy(self) -> Floats:
        return read_points(self.points, 2, 2)


@dataclass(frozen=True, eq=False)
class Comparison:
    v: Floats
    u: Floats

    @property
    def dot(self) -> float:
        return float(self.v @ self.u)

    @property
    def lengths(self) -> tuple[float, float]:
        return float(np.linalg.norm(self.v)), float(np.linalg.norm(self.u))

    @property
    def cosine(self) -> float:
        """NaN if a vector is zero, and so has no direction."""
        both = math.prod(self.lengths)
        return float(np.clip(self.dot / both, -1, 1)) if both else math.nan

    @property
    def degrees(self) -> float:
        return math.degrees(math.acos(self.cosine))

    @property
    def shadow(self) -> Floats:
        """The part of u that lies along v."""
        return self.v * self.dot / (self.v @ self.v) if self.v.any() else self.v


def plane_through(first: Floats, second: Floats) -> Floats:
    """A [dim, 2] projection that keeps the lengths of these two vectors and the angle between them."""
    axes, triangle = np.linalg.qr(np.column_stack([first, second]).astype(float))
    axes = axes * np.where(np.diag(triangle) < 0, -1, 1)
    return np.pad(axes, [(0, 0), (0, 2 - axes.shape[1])])
