"""The usual slips in a step worked by hand, the values that they lead to, and the marking of an answer."""

import math
from dataclasses import dataclass, replace

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.lesson.notation import number, vector
from w2vgui.lesson.working import Working

Value = float | Floats
Slips = dict[str, Value]  # what to tell a student whose answer is this value

QUANTITIES = {"new-v": "the new v", "gradient": "∂L/∂v", "loss": "the loss", "new-u": "the new u"}
UPHILL = "The sign is wrong, so you went uphill. Subtract η times the gradient."
NO_RATE = "You forgot the rate, and took the whole gradient. Multiply it by η first."
NO_MINUS = "The sign is wrong. A loss is minus the logarithm, so it is never negative."
BASE_TEN = "You used the logarithm to base 10. Use ln, the natural logarithm."
_SWAPPED = "You used σ for 1 − σ. The true pair's weight is 1 − σ(u·v)."
_NO_NOISE = "You left out the noise terms."
_ROUNDING = 0.002  # what keeping three decimal places along the way may cost, for vectors of about length 1


@dataclass(frozen=True)
class Mark:
    correct: bool
    comment: str


def distance(one: Value, other: Value) -> float:
    return float(np.abs(np.subtract(one, other)).max())


def value_of(worked: Working, quantity: str) -> Value:
    values: dict[str, Value] = {"new-v": worked.new_v, "gradient": worked.gradient, "loss": worked.loss}
    return values.get(quantity, worked.update.new_outputs[0])


def other_rule(worked: Working) -> tuple[str, Working]:
    comment = (
        "You forgot the 1/k on the noise terms. That is the word2vec rule's answer."
        if worked.averaged
        else "You divided the noise terms by k. That is the lecture rule's answer."
    )
    return comment, replace(worked, averaged=not worked.averaged)


def slips_in(worked: Working, quantity: str) -> Slips:
    if quantity == "loss":
        return _loss_slips(worked)
    if quantity == "gradient":
        return {"The sign is wrong: that is −∂L/∂v.": -worked.gradient, **_gradient_slips(worked)}
    if quantity == "new-v":
        return _move_slips(worked.v, worked.lr, worked.gradient, _gradient_slips(worked))
    u, weight = worked.outputs[0], worked.weights[0]
    wrong = {_SWAPPED: -(1 + weight) * worked.v, "The gradient for u lies along v, not along u.": weight * u}
    return _move_slips(u, worked.lr, weight * worked.v, wrong)


def mark_step(worked: Working, given: Floats, quantity: str) -> Mark:
    """It is as strict as the answer's own decimal places, since at a low rate all slips lie close."""
    if quantity not in QUANTITIES:
        raise W2VError(f"The answer must be of {' or '.join(QUANTITIES)}, not {quantity!r}.")
    right, name = value_of(worked, quantity), QUANTITIES[quantity]
    if len(given) != (size := np.size(right)):
        raise W2VError(f"An answer for {name} has {size} number{'s' * (size > 1)}; yours has {len(given)}.")
    places = next((p for p in range(2, 6) if distance(given.round(p), given) < 1e-12), 6)
    last_digit = 0.51 * 10.0**-places
    drift = _ROUNDING * max(1, np.abs(worked.outputs).max(), np.abs(worked.v).max())
    drift *= worked.lr if quantity.startswith("new") else 1
    slips = slips_in(worked, quantity) | _order_slips(worked, quantity)
    misses = {text: distance(given, value) for text, value in slips.items() if distance(right, value) > drift}
    fitting = [text for text in sorted(misses, key=misses.__getitem__) if misses[text] <= last_digit + drift]
    miss = distance(given, right)
    if fitting and miss > max(last_digit, misses[fitting[0]]):
        return Mark(False, f"Not quite. {fitting[0]}")
    if miss <= last_digit + drift:
        shown = vector(right, 6, 8) if isinstance(right, np.ndarray) else number(right, 6)
        doubt = " Give more decimal places to rule out a slip." * bool(fitting)
        return Mark(True, f"Correct: {name} is {shown} under the {worked.rule} rule.{doubt}")
    for other, other_name in QUANTITIES.items():
        if np.size(value := value_of(worked, other)) == size and distance(given, value) <= last_digit:
            return Mark(False, f"That is {other_name}, not {name}.")
    return Mark(False, "That isn't it, and it matches no usual slip. Compare your working line by line.")


def _loss_slips(worked: Working) -> Slips:
    comment, other = other_rule(worked)
    true, noise = worked.outputs[:1], worked.outputs[1:]
    return {
        NO_MINUS: -worked.loss,
        comment: other.loss,
        BASE_TEN: worked.loss / math.log(10),
        _NO_NOISE: worked.loss_terms[0],
        "You used σ for 1 − σ. A noise term is −ln(1 − σ).": _with(worked, true, -noise).loss,
        "You used 1 − σ for σ. The true pair's term is −ln σ.": _with(worked, -true, noise).loss,
    }


def _gradient_slips(worked: Working) -> Slips:
    comment, other = other_rule(worked)
    u, noise = worked.outputs[0], worked.outputs[1:]
    pull, push = worked.weights[0] * u, worked.weights[1:] @ noise
    swapped_pull, swapped_push = -u - pull, worked.noise_weight * noise.sum(axis=0) - push
    return {
        comment: other.gradient,
        _SWAPPED: swapped_pull + push,
        "You used 1 − σ for σ. A noise word's weight is σ(n·v).": pull + swapped_push,
        "You swapped σ and 1 − σ in every term. Check the sign in exp(−z).": swapped_pull + swapped_push,
        _NO_NOISE: pull,
        "The noise terms have the wrong sign. Noise pushes v away.": pull - push,
        "The true pair's term has the wrong sign. The true pair pulls v towards u.": push - pull,
    }


def _move_slips(old: Floats, rate: float, gradient: Floats, wrong_gradients: Slips) -> Slips:
    return {
        UPHILL: old + rate * gradient,
        NO_RATE: old - gradient,
        **{comment: old - rate * wrong for comment, wrong in wrong_gradients.items()},
        "That is the gradient. Now subtract η times it from the old vector.": gradient,
        "That is the change. Now add it to the old vector.": -rate * gradient,
    }


def _order_slips(worked: Working, quantity: str) -> Slips:
    """From using a vector that has already moved. They are too near the answer for the quiz to tell."""
    advice = "Everything in a step is worked out from the old values."
    new_v, new_u = f"You used the new v. {advice}", f"You used the new u and noise vectors. {advice}"
    moved = replace(worked, v=worked.new_v)
    if quantity == "new-v":
        u = worked.outputs[0]
        pulled = replace(worked, v=worked.v - worked.lr * worked.weights[0] * u)
        return {
            f"You used the new v for the noise terms. {advice}": pulled.new_v
            + worked.lr * pulled.weights[0] * u,
            new_u: _with(worked, worked.update.new_outputs).new_v,
        }
    slips = {new_v: value_of(moved, quantity)}
    if quantity == "new-u":
        last_factor = worked.outputs[0] - worked.lr * worked.weights[0] * worked.new_v
        slips[f"You used the new v as the direction. {advice}"] = last_factor
    return slips


def _with(worked: Working, *outputs: Floats) -> Working:
    return replace(worked, outputs=np.vstack(outputs))
