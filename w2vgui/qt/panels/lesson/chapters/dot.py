"""Chapter 5."""

import math

import numpy as np
from PySide6.QtWidgets import QLayout

from w2vgui.lesson.geometry import Comparison, DotExample
from w2vgui.lesson.notation import factor, number, vector
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import column


class DotDemo(Demo[DotExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        self.diagram = Diagram("Two vectors", square=True)
        self.diagram.dragged.connect(self.move_point)
        self.verdict, self.working = readout("heading"), readout()
        return column(), column(self.diagram, self.verdict, self.working, shares=[1])

    def draw(self) -> None:
        v, u = tips = self.example.xy
        pair, diagram = Comparison(v, u), self.diagram
        diagram.begin((-2.7, 2.7), (-2.2, 2.2))
        diagram.cross_hairs()
        lines = [
            f"u·v = {number(u[0])} × {factor(v[0])} + {factor(u[1])} × {factor(v[1])} = {number(pair.dot)}",
            f"|u| = {number(pair.lengths[1], 3)},  |v| = {number(pair.lengths[0], 3)}",
        ]
        if math.isnan(pair.cosine):
            self.verdict.setText("u·v = 0: a vector of length 0 has no direction")
            lines.append("There is no angle, and so no cosine.")
        else:
            dot = round(pair.dot, 9)
            sign = "positive: under 90°" if dot > 0 else "negative: over 90°" if dot < 0 else "a right angle"
            self.verdict.setText(f"u·v = {number(dot)},  {sign}")
            lengths = " × ".join(number(length, 3) for length in reversed(pair.lengths))
            lines.append(
                f"cos θ = {number(dot)} / ({lengths}) = {number(pair.cosine, 3)},  θ = {pair.degrees:.0f}°"
            )
            self._draw_angle(pair)
        self.working.setText("\n".join(lines))
        diagram.arrow(v, 0, f"v = {vector(v)}", weight=1.4)
        diagram.arrow(u, 2, f"u = {vector(u)}", weight=1.4)
        diagram.handles(tips[0], 0)
        diagram.handles(tips[1], 2)

    def _draw_angle(self, pair: Comparison) -> None:
        start, end = (math.atan2(y, x) for x, y in (pair.v, pair.u))
        angles = start + np.linspace(0, math.remainder(end - start, math.tau), 31)
        arc = 0.45 * np.column_stack([np.cos(angles), np.sin(angles)])
        self.diagram.line(arc, "muted", weight=0.7)
        self.diagram.arrow(1.01 * arc[15], "muted", "θ", tail=arc[15], weight=0)
        self.diagram.line([(0, 0), pair.shadow], "accent_soft", weight=5)
        self.diagram.line([pair.u, pair.shadow], "faint", weight=0.7, dashed=True)
        self.diagram.key = [("The pale band is u's shadow along v: |u| cos θ", "muted")]
