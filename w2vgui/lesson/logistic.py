"""Chapter 6: the sigmoid, and the chance of passing an exam as σ(a × hours + b)."""

from dataclasses import dataclass

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.notation import read_points
from w2vgui.lesson.regression import design_matrix
from w2vgui.training.reference import sigmoid

MAX_SLOPE, MAX_INTERCEPT = 10.0, 30.0


@dataclass(frozen=True)
class LogisticExample(Settings):
    points: str = setting(
        "Students",
        "Hours of study, and 1 for a pass or 0 for a fail.",
        default="0.5,0; 1,0; 1.6,0; 2,1; 2.5,0; 3,1; 3.4,0; 4,1; 4.7,1; 5.5,1",
    )
    slope: float = setting("a", "How steep the curve is.", default=1.0, low=-MAX_SLOPE, high=MAX_SLOPE)
    intercept: float = setting(
        "b", "Slides the curve sideways.", default=-1.0, low=-MAX_INTERCEPT, high=MAX_INTERCEPT
    )
    logit: float = setting("Logit z", "Where the tangents touch.", default=1.0, low=-6, high=6)

    @property
    def xy(self) -> Floats:
        points = read_points(self.points)
        if not np.isin(points[:, 1], (0, 1)).all():
            raise W2VError("Each student must have passed (1) or failed (0).")
        return points


def log_sigmoid(z: Floats | float) -> Floats:
    return -np.logaddexp(0, -z)


def sigmoid_slope(z: float) -> float:
    return float(sigmoid(z) * (1 - sigmoid(z)))


def log_sigmoid_slope(z: float) -> float:
    return float(1 - sigmoid(z))


def cross_entropy(points: Floats, slope: float, intercept: float) -> float:
    """The mean of −ln(the chance that the curve gave to what really happened)."""
    hours, passed = points.T
    return float(-log_sigmoid((2 * passed - 1) * (slope * hours + intercept)).mean())


def is_separable(points: Floats) -> bool:
    """If one threshold splits passes from fails, a steeper curve is always better and none is best."""
    failed, passed = (points[points[:, 1] == result, 0] for result in (0, 1))
    return not (len(failed) and len(passed) and failed.max() > passed.min() and passed.max() > failed.min())


def fit(points: Floats) -> tuple[float, float]:
    """The slope and intercept of least cross-entropy, by Newton's method, as far as the sliders reach."""
    design = design_matrix(points)
    weights = np.zeros(2)
    for _ in range(25):
        chances = sigmoid(design @ weights)
        curvature = design.T @ (design * (chances * (1 - chances))[:, None])
        weights -= np.linalg.lstsq(curvature, design.T @ (chances - points[:, 1]))[0]
        if (excess := np.abs(weights / (MAX_SLOPE, MAX_INTERCEPT)).max()) > 1:
            weights /= excess
            break
    slope, intercept = np.round(weights, 2).tolist()
    return slope, intercept
