"""Chapter 4: a line through points, found exactly and by descent. A line is (slope a, intercept b)."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.notation import read_points

# Past this a descent has plainly diverged, and going on would only overflow.
_RUNAWAY = 1e6


@dataclass(frozen=True)
class RegressionExample(Settings):
    points: str = setting(
        "Points", "The data.", default="-2,-1.2; -1.2,0.3; -0.3,0.2; 0.6,1.9; 1.4,1.7; 2.2,3.1"
    )
    rate: float = setting("Rate η", "The size of a step.", default=0.1, low=0.01, high=1.5)
    steps: int = setting("Steps", "How many steps each descent takes.", default=12, low=0, high=100)

    @property
    def xy(self) -> Floats:
        return read_points(self.points)


def design_matrix(points: Floats) -> Floats:
    return np.column_stack([points[:, 0], np.ones(len(points))])


def errors(points: Floats, line: Floats) -> Floats:
    return line @ design_matrix(points).T - points[:, 1]


def squared_error(points: Floats, line: Floats) -> Floats:
    """Half the mean squared error of one line, or of each of several."""
    return (errors(points, line) ** 2).mean(axis=-1) / 2


def parabola(points: Floats, slopes: Floats) -> Floats:
    """The loss at each slope, with the intercept that suits that slope best."""
    mean_x, mean_y = points.mean(axis=0)
    return squared_error(points, np.column_stack([slopes, mean_y - slopes * mean_x]))


def gradient(points: Floats, line: Floats) -> Floats:
    return errors(points, line) @ design_matrix(points) / len(points)


def best_line(points: Floats) -> Floats:
    return np.linalg.lstsq(design_matrix(points), points[:, 1])[0]


def descend(points: Floats, rate: float, steps: int, *, stochastic: bool) -> Floats:
    """The line before each step and after the last, from (0, 0). It ends early if it runs away."""
    picks = np.random.default_rng(1).integers(len(points), size=steps)
    path = [np.zeros(2)]
    for pick in picks:
        if np.abs(path[-1]).max() > _RUNAWAY:
            break
        path.append(path[-1] - rate * gradient(points[[pick]] if stochastic else points, path[-1]))
    return np.array(path)
