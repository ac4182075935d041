"""How likely a word is to be kept in the text, and to be drawn as noise."""

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.train_settings import TrainSettings

NOISE_POWER = 0.75


def noise_chances(counts: Ints, settings: TrainSettings) -> Floats:
    weights = counts**NOISE_POWER if settings.noise == "frequency" else 1.0 * (counts > 0)
    return weights / weights.sum()


def keep_chances(counts: Ints, sample: float) -> Floats:
    if not sample:
        return np.ones(len(counts))
    share = sample * counts.sum() / np.maximum(counts, 1)
    return np.minimum(1, np.sqrt(share) + share)
