"""Whether a learning rate that was set by hand has spoilt a finished training."""

import numpy as np

from w2vgui.corpus.tokens import Tokens
from w2vgui.training.defaults import choose_settings
from w2vgui.training.sampling import keep_chances, noise_chances
from w2vgui.training.snapshot import Snapshot

# As shares of the loss that the words' counts alone would give.
_LEARNT = 0.97  # at the end
_THRASHING = 1.3  # in the first half; the falling rate hides this later, but the vectors don't recover


def rate_warning(tokens: Tokens, snapshot: Snapshot) -> str | None:
    settings, loss = snapshot.settings, snapshot.curve.loss
    automatic = choose_settings(tokens, model=settings.model, rule=settings.rule, blend=settings.blend).lr
    if automatic / 2 <= settings.lr <= automatic:  # training further takes half
        return None
    by_counts = _loss_by_counts(snapshot)
    thrashed = settings.lr > automatic and np.median(loss[: len(loss) // 2 + 1]) > _THRASHING * by_counts
    if not thrashed and np.median(loss[-1 - len(loss) // 10 :]) < _LEARNT * by_counts:
        return None
    when = "for much of the training" if thrashed else "at the end"
    return (
        f"These vectors may mean little: {when}, the model did hardly better, or worse, than a guess from "
        f"the words' counts. The learning rate (--lr) was {settings.lr:g}; try the automatic {automatic:g}."
    )


def _loss_by_counts(snapshot: Snapshot) -> float:
    """The least loss of a model that knows how frequent each word is, and nothing of its company."""
    settings, counts = snapshot.settings, snapshot.vocabulary.counts
    true = counts * keep_chances(counts, settings.sample)
    true = true / true.sum()
    noise = noise_chances(counts, settings) * (1 if settings.average_noise else settings.negative)
    return float(true @ np.log1p(noise / true) + noise @ np.log1p(true / noise))
