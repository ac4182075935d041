"""One step of noise-contrastive estimation, made to be read. It checks the kernel and drives the Lesson."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Update:
    dots: Floats  # [input, output]
    chances: Floats  # σ of each: the chance that the pair is real
    true_loss: float  # summed over the inputs
    noise_loss: float
    input_gradient: Floats
    output_gradient: Floats
    new_inputs: Floats
    new_outputs: Floats

    @property
    def loss(self) -> float:
        return self.true_loss + self.noise_loss


def sigmoid(z: Any) -> Any:
    return np.exp(-np.logaddexp(0, -z))


def update(
    inputs: Floats, outputs: Floats, lr: float, noise_weight: float = 1.0, cut: float | None = None
) -> Update:
    """Each row of `inputs` is a v. The first row of `outputs` is the true u; the others are noise.

    All vectors move by the gradient at the old values. A pair whose dot is right by `cut` doesn't move.
    """
    inputs, outputs = np.asarray(inputs, float), np.asarray(outputs, float)
    is_true = np.arange(len(outputs)) == 0
    weights = np.where(is_true, 1.0, noise_weight)

    dots = inputs @ outputs.T
    chances = sigmoid(dots)
    losses = weights * np.logaddexp(0, np.where(is_true, -dots, dots))  # −ln σ(u·v), or −ln(1 − σ(n·v))
    slopes = weights * (chances - is_true)  # ∂loss/∂dot
    if cut is not None:
        slopes[np.where(is_true, dots, -dots) >= cut] = 0

    input_gradient = slopes @ outputs
    output_gradient = slopes.T @ inputs
    return Update(
        dots,
        chances,
        float(losses[:, 0].sum()),
        float(losses[:, 1:].sum()),
        input_gradient,
        output_gradient,
        inputs - lr * input_gradient,
        outputs - lr * output_gradient,
    )
