"""One update with every value on the way. The update itself is `training.reference.update`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.limits import MAX_DIM
from w2vgui.lesson import notation
from w2vgui.lesson.logistic import log_sigmoid
from w2vgui.lesson.notation import factor, number, subscript
from w2vgui.training.reference import Update, update


@dataclass(frozen=True, eq=False)
class Working:
    v: Floats
    outputs: Floats  # u, then the noise vectors
    lr: float
    rule: str
    averaged: bool  # whether the noise terms are divided by k

    @property
    def k(self) -> int:
        return len(self.outputs) - 1

    @property
    def noise_weight(self) -> float:
        return 1 / self.k if self.averaged and self.k else 1.0

    @cached_property
    def update(self) -> Update:
        return update(self.v[None], self.outputs, self.lr, self.noise_weight)

    @property
    def loss(self) -> float:
        return float(self.update.loss)

    @property
    def gradient(self) -> Floats:
        return self.update.input_gradient[0]

    @property
    def new_v(self) -> Floats:
        return self.update.new_inputs[0]

    @property
    def symbols(self) -> list[str]:
        return ["u"] + [subscript("n", i + 1) for i in range(self.k)]

    @property
    def loss_terms(self) -> Floats:
        """What each output vector adds to the loss."""
        dots = self.update.dots[0]
        return -np.append(log_sigmoid(dots[0]), self.noise_weight * log_sigmoid(-dots[1:]))

    @property
    def weights(self) -> Floats:
        """How much of each output vector is in ∂L/∂v."""
        chances = self.update.chances[0]
        return np.append(chances[0] - 1, self.noise_weight * chances[1:])

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "dots": self.update.dots[0].tolist(),
            "sigmoids": self.update.chances[0].tolist(),
            "loss_terms": self.loss_terms.tolist(),
            "loss": self.loss,
            "gradient": self.gradient.tolist(),
            "new_v": self.new_v.tolist(),
            "new_u": self.update.new_outputs[0].tolist(),
            "new_noise": self.update.new_outputs[1:].tolist(),
        }

    def working(self, places: int = 6, most: int = MAX_DIM) -> dict[str, list[str]]:
        """The lines of a hand calculation under their headings, with `most` numbers of each vector."""

        def n(value: float) -> str:
            return number(value, places)

        def vec(values: Floats) -> str:
            return notation.vector(values, places, most)

        dots, chances, eta = self.update.dots[0], self.update.chances[0], number(self.lr, 6)
        share = f"(1/{self.k}) " if self.noise_weight != 1 else ""
        logs = "".join(f" − {share}ln(1 − {n(chance)})" for chance in chances[1:])
        pushes = "".join(f" + {share}{n(c)} {s}" for c, s in zip(chances[1:], self.symbols[1:], strict=True))
        moves = zip(self.symbols, self.outputs, self.weights, self.update.new_outputs, strict=True)
        return {
            "Dot products and sigmoids": [
                f"{symbol}·v = {n(dot)},  σ({n(dot)}) = {n(chance)}"
                for symbol, dot, chance in zip(self.symbols, dots, chances, strict=True)
            ],
            "Loss": [
                f"L = −ln {n(chances[0])}{logs}",
                "= " + " + ".join(map(n, self.loss_terms)) + f" = {n(self.loss)}",
            ],
            "Gradient": [f"∂L/∂v = −(1 − {n(chances[0])}) u{pushes}", f"= {vec(self.gradient)}"],
            "New v": [f"v − η ∂L/∂v = {vec(self.v)} − {eta} × {vec(self.gradient)}", f"= {vec(self.new_v)}"],
            "New u and noise vectors": [
                f"{symbol} − η ∂L/∂{symbol} = {vec(old)} − {eta} × {factor(weight, places)} v = {vec(new)}"
                for symbol, old, weight, new in moves
            ],
        }

    @property
    def rule_line(self) -> str:
        treatment = "divided by" if self.averaged else "not divided by"
        return f"{self.rule} rule: the noise terms are {treatment} k = {self.k}"

    def __str__(self) -> str:
        parts = ["\n  ".join([heading, *lines]) for heading, lines in self.working().items()]
        return "\n".join([f"One step under the {self.rule_line}", *parts])
