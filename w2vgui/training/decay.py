"""Weight decay, applied between the kernel's steps."""

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.train_settings import TrainSettings
from w2vgui.training.sampling import keep_chances
from w2vgui.training.tables import Tables

_TIMES_PER_EPOCH = 10


class Decay:
    """Chance moves a word's rows by about the rate × √(its pairs), so they shrink in that proportion."""

    def __init__(self, counts: Ints, settings: TrainSettings, steps: int) -> None:
        self._steps = steps
        self._gap = max(1, steps // (settings.epochs * _TIMES_PER_EPOCH)) if settings.decay else 0
        pairs = counts * keep_chances(counts, settings.sample) * settings.pairs_per_word
        epochs = settings.epochs * self._gap / steps
        self._exponents = (-settings.decay * settings.lr * epochs * np.sqrt(pairs)).astype(np.float32)

    def apply(self, tables: Tables, step: int) -> None:
        if self._gap and step % self._gap == 0:
            tables.scale(np.exp(self._exponents * (1 - step / self._steps)))
