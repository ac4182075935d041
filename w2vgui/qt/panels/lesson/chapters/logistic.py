"""Chapter 6."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtWidgets import QLayout

from w2vgui.lesson import logistic
from w2vgui.lesson.logistic import LogisticExample
from w2vgui.lesson.notation import number
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import button, column, row
from w2vgui.training.reference import sigmoid

_MOST_HOURS = 6
_LOGITS = np.linspace(-6, 6, 121)


class LogisticDemo(Demo[LogisticExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.exam = Diagram("Students and the fitted curve", "hours of study x", "P(pass)")
        self.exam.nudge = (0.1, 1)
        self.exam.dragged.connect(
            lambda i, x, y: self.move_point(i, min(max(x, 0), _MOST_HOURS), int(y > 0.5))
        )
        self.squash, self.log = Diagram("The sigmoid"), Diagram("The logarithm of the sigmoid")
        self.working = readout()
        self.fit_button = button("Fit", self._fit, "primary", "Find the a and b with the least loss.")
        sliders = map(editors.slider, ("slope", "intercept"))
        controls = row(*sliders, self.fit_button, spacing=12, shares=[1, 1])
        tangents = row(self.squash, self.log)
        return controls, column(
            self.exam, self.working, editors.slider("logit"), tangents, shares=[5, 0, 0, 4]
        )

    def draw(self) -> None:
        example, points = self.example, self.example.xy
        a, b, z = example.slope, example.intercept, example.logit
        hours = np.linspace(-0.3, _MOST_HOURS + 0.3, 200)
        self.exam.begin((hours[0], hours[-1]), (-0.12, 1.12))
        for x, passed in points:
            self.exam.line([(x, passed), (x, sigmoid(a * x + b))], "faint", weight=0.6)
        self.exam.curve(hours, sigmoid(a * hours + b), 0, weight=1.3)
        if a:
            self.exam.dots([-b / a, 0.5], 0, f"½ at x = {number(-b / a, 2)}")
        for point in points:
            self.exam.handles(point, 2 if point[1] else 1)
        loss = number(logistic.cross_entropy(points, a, b), 3)
        logit = f"{number(a)}x {'−' if b < 0 else '+'} {number(abs(b))}"
        split = " One threshold splits them, so steeper is always better." * logistic.is_separable(points)
        self.working.setText(f"P(pass) = σ({logit}).  Mean cross-entropy: {loss}.{split}")

        slope, log_slope = logistic.sigmoid_slope(z), logistic.log_sigmoid_slope(z)
        keys = (f"σ(z) = {number(sigmoid(z), 3)}", 0), (f"slope σ(1 − σ) = {number(slope, 3)}", 1)
        self.squash.begin((-6, 6), (-0.1, 1.6), *keys)
        _draw_tangent(self.squash, sigmoid, z, slope)
        keys = (
            (f"ln σ(z) = {number(float(logistic.log_sigmoid(z)), 3)}", 0),
            (f"slope 1 − σ = {number(log_slope, 3)}", 1),
        )
        self.log.begin((-6, 6), (-6.3, 3.5), *keys)
        _draw_tangent(self.log, logistic.log_sigmoid, z, log_slope)

    def _fit(self) -> None:
        if not self.results.isHidden():
            slope, intercept = logistic.fit(self.example.xy)
            self.edit(slope=slope, intercept=intercept)


def _draw_tangent(diagram: Diagram, function: Callable[[Any], Any], z: float, slope: float) -> None:
    reach = np.array([-2.5, 2.5])
    diagram.cross_hairs()
    diagram.curve(_LOGITS, function(_LOGITS), 0, weight=1.2)
    diagram.curve(z + reach, function(z) + slope * reach, 1)
    diagram.dots([z, function(z)], 1, weight=1.2)
