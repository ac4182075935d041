"""A step from a student's own numbers: reading them, and marking an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.core.train_settings import RULES
from w2vgui.lesson.notation import checked_vector, read_vector, split_vectors
from w2vgui.lesson.slips import QUANTITIES, Mark, mark_step
from w2vgui.lesson.working import Working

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


class WorkedStep(Working):
    def mark(self, answer: Vector | float, of: str = "new-v") -> Mark:
        """Marks a student's value of new-v, gradient, loss or new-u, and names any usual slip."""
        given = str(answer) if isinstance(answer, int | float) else answer
        return mark_step(self, _vector(given, "Your answer"), of)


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
