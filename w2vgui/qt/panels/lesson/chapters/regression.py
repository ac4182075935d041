"""Chapter 4."""

import numpy as np
from PySide6.QtWidgets import QLayout

from w2vgui.core.arrays import Floats
from w2vgui.lesson.notation import number, small
from w2vgui.lesson.regression import RegressionExample, best_line, descend, errors, parabola, squared_error
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import column, row

_EXACT, _DESCENT, _SGD = 2, 0, 1
_KEY = ("closed form", _EXACT), ("gradient descent", _DESCENT), ("SGD", _SGD)
_EDGES = np.array([-3.0, 3.0])


class RegressionDemo(Demo[RegressionExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        self.data = Diagram("Points and lines", "x", "y")
        self.bowl = Diagram("The loss against the slope", "slope a", "loss L")
        self.losses = Diagram("The loss at each step", "step", "loss L")
        self.data.dragged.connect(self.move_point)
        self.working = readout()
        plots = row(self.data, column(self.bowl, self.losses), shares=[1, 1])
        controls = row(self.editors.slider("rate"), self.editors.slider("steps"), spacing=16)
        return controls, column(plots, self.working, shares=[1])

    def draw(self) -> None:
        example, points = self.example, self.example.xy
        best = best_line(points)
        paths = {
            colour: descend(points, example.rate, example.steps, stochastic=colour == _SGD)
            for colour in (_SGD, _DESCENT)
        }
        lines = {_EXACT: best} | {colour: path[-1] for colour, path in paths.items()}
        self._draw_data(points, lines)
        self._draw_losses(points, best, paths)
        start = squared_error(points, np.zeros(2))
        self.working.setText("\n".join(_summary(name, points, lines[colour], start) for name, colour in _KEY))

    def _draw_data(self, points: Floats, lines: dict[int, Floats]) -> None:
        self.data.begin((-3, 3), (-3, 5), *_KEY)
        self.data.cross_hairs()
        for (x, y), error in zip(points, errors(points, lines[_EXACT]), strict=True):
            self.data.line([(x, y), (x, y + error)], "faint", weight=0.7)
        for colour, (a, b) in lines.items():
            self.data.curve(_EDGES, a * _EDGES + b, colour)
        self.data.handles(points, "text")

    def _draw_losses(self, points: Floats, best: Floats, paths: dict[int, Floats]) -> None:
        reach = max(1.5 * abs(best[0]), 1)
        slopes = best[0] + np.linspace(-reach, reach, 61)
        heights = parabola(points, slopes)
        self.bowl.begin(
            (slopes[0], slopes[-1]), (0, 1.25 * max(heights.max(), 0.1)), ("with b at its best", "muted")
        )
        self.bowl.curve(slopes, heights, "muted")
        top = 1.3 * max(float(squared_error(points, np.zeros(2))), 0.1)
        self.losses.begin((0, max(self.example.steps, 1)), (0, top))
        least = squared_error(points, best)
        self.losses.line([(0, least), (100, least)], _EXACT, dashed=True)
        for colour, path in paths.items():
            on_parabola = np.column_stack([path[:, 0], parabola(points, path[:, 0])])
            self.bowl.line(on_parabola, colour, weight=0.4)
            self.bowl.dots(on_parabola, colour, weight=0.7)
            self.losses.curve(range(len(path)), squared_error(points, path), colour)
        self.bowl.dots([best[0], least], _EXACT, weight=1.2)


def _summary(name: str, points: Floats, line: Floats, start: Floats) -> str:
    loss = float(squared_error(points, line))
    if loss > 1.1 * start + 0.01:
        return f"{name}: the steps overshoot, and the loss has grown to {small(loss)}. Lower η."
    return f"{name}:  a = {number(line[0], 3)},  b = {number(line[1], 3)},  L = {number(loss, 3)}"
