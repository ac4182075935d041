"""One update with every value on the way. The update itself is `training.reference.update`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.core.limits import MAX_DIM
from w2vgui.core.train_settings import RULES
from w2vgui.lesson import notation
from w2vgui.lesson.logistic import log_sigmoid
from w2vgui.lesson.notation import checked_vector, factor, number, read_vector, split_vectors, subscript
from w2vgui.lesson.slips import QUANTITIES, Mark, mark_step
from w2vgui.training.reference import Update, update

MAX_NOISE = 100
Vector = str | Iterable[float]


def rule_setting() -> Any:
    return setting(
        "Rule",
        "The lecture divides the noise terms by k; word2vec does not.",
        default="lecture",
        choices=("lecture", "word2vec"),
    )


def v_only_setting() -> Any:
    return setting(
        "Move v only", "As an exercise would ask. Training also moves u and the noise.", default=False
    )


@dataclass(frozen=True)
class OwnStep(Settings):
    """What a student types into Check my work."""

    v: str = setting("v", "The centre word's vector.", default="1, 0")
    u: str = setting("u", "The context word's vector.", default="0.5, 0.5")
    noise: str = setting("Noise", "The noise vectors, with semicolons between.", default="0, 1;  -1, 0")
    lr: str = setting("η", "The learning rate.", default="0.1")
    rule: str = rule_setting()
    v_only: bool = v_only_setting()
    answer: str = setting("Your answer", "What you worked out, to have it marked.", default="")
    of: str = setting("Answer for", "What your answer is.", default="new-v", choices=tuple(QUANTITIES))

    def worked(self) -> "WorkedStep":
        return step(self.v, self.u, self.noise, self.lr, self.rule)


@dataclass(frozen=True, eq=False)
class WorkedStep:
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

    def mark(self, answer: Vector | float, of: str = "new-v") -> Mark:
        """Marks a student's value of new-v, gradient, loss or new-u, and names any usual slip."""
        given = str(answer) if isinstance(answer, int | float) else answer
        return mark_step(self, _vector(given, "Your answer"), of)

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


def _vector(given: Vector, what: str) -> Floats:
    return read_vector(given, what) if isinstance(given, str) else checked_vector(given, what)


def step(
    v: Vector, u: Vector, noise: Sequence[Vector] | str = (), lr: float | str = 0.1, rule: str = "lecture"
) -> WorkedStep:
    """Works out one update of the centre vector `v`, the context vector `u` and the `noise` vectors."""
    if rule not in RULES:
        raise W2VError(f"The rule must be {' or '.join(RULES)}, not {rule!r}.")
    noise = split_vectors(noise) if isinstance(noise, str) else noise
    if len(noise) > MAX_NOISE:
        raise W2VError(f"A step takes at most {MAX_NOISE} noise vectors.")
    named = {"v": v, "u": u} | {f"Noise vector {i + 1}": row for i, row in enumerate(noise)}
    rows = [_vector(row, name) for name, row in named.items()]
    for name, row in zip(named, rows, strict=True):
        if len(row) != len(rows[0]):
            raise W2VError(f"{name} must have as many numbers as v, {len(rows[0])}; it has {len(row)}.")
    rate = read_vector(str(lr), "The learning rate η")
    if len(rate) != 1 or rate[0] < 0:
        raise W2VError(f"The learning rate η must be one number, 0 or more, not {lr!r}.")
    return WorkedStep(rows[0], np.array(rows[1:]), float(rate[0]), rule, RULES[rule]["average_noise"])


@dataclass(frozen=True, eq=False)
class WordStep:
    """A step together with the words that the vectors stand for."""

    worked: WorkedStep
    centre: str
    outputs: list[str]  # the true context word, then the noise words

    @property
    def new_outputs(self) -> Floats:
        """A word that is drawn twice has one vector, which gets both changes."""
        same_word = np.equal.outer(self.outputs, self.outputs)
        return self.worked.outputs + same_word @ (self.worked.update.new_outputs - self.worked.outputs)
