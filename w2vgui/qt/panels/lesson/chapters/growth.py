"""Chapter 7."""

import numpy as np
from PySide6.QtWidgets import QLayout

from w2vgui.lesson.notation import number, vector
from w2vgui.lesson.toy import GROWTH_STEPS, Growth, GrowthExample, ToyRun
from w2vgui.qt.panels.lesson.demo import Demo, Player, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import Fold, column, holder, row

_RUNS = {False: ("real pairs alone", 1), True: ("with noise", 0)}
_MOST_TERMS = 6


class GrowthDemo(Demo[GrowthExample]):
    _growth: Growth | None = None

    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.arrows = Diagram("Each word's v", square=True)
        self.lengths = Diagram("The mean length of v", "steps (log scale)", "mean length of v")
        self.lengths.number_by_powers_of_ten("bottom", range(1, 5))
        self.progress, self.working = readout("strong"), readout()
        self.player = Player("Train", self._advance, 25, self._rewind)
        settings = column(
            editors.lines("text"), row(*map(editors.slider, ("window", "k", "rate")), spacing=12)
        )
        controls = column(
            row(self.player, editors.check("noise"), editors.choice("word"), spacing=16, shares=[0, 1]),
            Fold("Sentences and settings", holder(settings)),
        )
        plots = row(self.arrows, self.lengths, shares=[1, 1])
        return controls, column(plots, self.progress, self.working, shares=[1])

    def draw(self) -> None:
        example = self.example
        if not (self._growth and self._growth.serves(example)):
            self.player.stop()
            self._growth = None
            self._growth = Growth(example)
        growth = self._growth
        run = growth.runs[example.noise]
        word = self.editors.offer("word", run.words, example.word)
        self._draw_arrows(run, word)
        longest = max(length for curve in growth.curves.values() for _, length in curve)
        self.lengths.begin((1.5, np.log10(1.5 * GROWTH_STEPS)), (0, max(4, 1.3 * longest)), *_RUNS.values())
        for noise, curve in growth.curves.items():
            points = [(np.log10(max(step, 1)), length) for step, length in curve]
            self.lengths.line(points, _RUNS[noise][1], weight=1.2)
            self.lengths.dots(points[-1], _RUNS[noise][1])
        self.progress.setText(
            f"Step {run.steps:,}, {_RUNS[example.noise][0]}: the mean length is {run.mean_length:.2f}"
        )
        pulls, v = run.pulls_on(word), vector(run.inputs[run.words.index(word)], 2)
        terms = [
            f"{number(weight, 2 if weight > 0.01 else 5)}\u00a0u({context})"
            for context, weight in pulls.items()
        ]
        shown = " + ".join(terms[:_MOST_TERMS] + ["…"] * (len(terms) > _MOST_TERMS)) or "nothing"
        self.working.setText(
            f"The pull on v({word}) = {v} is the weighted sum {shown}.\n"
            f"A random pair of words is called real with chance {run.mean_chance:.3f}."
        )

    def _draw_arrows(self, run: ToyRun, chosen: str) -> None:
        reach = max(3.0, 1.2 * float(np.abs(run.inputs).max()))  # a steady scale lets the growth show
        self.arrows.begin((-reach, reach), (-reach, reach))
        self.arrows.cross_hairs()
        for word, v in sorted(zip(run.words, run.inputs, strict=True), key=lambda each: each[0] == chosen):
            self.arrows.arrow(v, "text" if word == chosen else _RUNS[self.example.noise][1], word, weight=0.8)

    def _rewind(self) -> None:
        if self._growth and self._growth.finished(self.example.noise):
            self._growth.restart(self.example.noise)

    def _advance(self) -> bool:
        if not self._growth:
            return False
        self._growth.advance(self.example.noise)
        self.redraw()
        return not self._growth.finished(self.example.noise)
