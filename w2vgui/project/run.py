"""One of the finished trainings that a project keeps beside its own model."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.project import CorpusLink
from w2vgui.training.snapshot import Snapshot

LOSSES = ("loss", "held-out loss")
_CURVE_POINTS = 50
# These change what the loss measures: which pairs are true, and how the noise is drawn and counted.
_DEFINE_THE_LOSS = (
    "model",
    "window",
    "shrink_window",
    "negative",
    "noise",
    "average_noise",
    "sample",
    "min_count",
)


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    settings: TrainSettings
    snapshot: Snapshot | None  # None if it failed
    corpus: CorpusLink | None
    scores: dict[str, float | None] = field(default_factory=dict)  # by benchmark
    answered: dict[str, int] = field(default_factory=dict)  # how many questions each score rests on
    problem: str = ""

    def __repr__(self) -> str:
        return f"Run({self.name!r}, {self.problem or self.scores})"

    @property
    def loss_kind(self) -> tuple[Any, ...]:
        text = self.corpus.fingerprint if self.corpus else None
        return (text, *(getattr(self.settings, name) for name in _DEFINE_THE_LOSS))

    def measure(self, name: str) -> float | None:
        """A benchmark's score, one of LOSSES at the end of the training, or "seconds"."""
        if self.snapshot is None or name not in (*LOSSES, "seconds"):
            return self.scores.get(name)
        if name == "seconds":
            return self.snapshot.status.seconds
        _, losses = self.curve(name)
        return float(losses[-1]) if len(losses) else None

    def curve(self, name: str) -> tuple[Floats, Floats]:
        """Epochs, and one of LOSSES averaged over short stretches: a single point of it is noisy."""
        assert self.snapshot is not None
        curve = self.snapshot.curve
        losses = curve.loss if name == "loss" else curve.held_out
        measured = np.flatnonzero(np.isfinite(losses))[1:]  # the first is of the untrained model
        size, longer = divmod(len(measured), _CURVE_POINTS)
        stretch = np.repeat(np.arange(_CURVE_POINTS), size + (np.arange(_CURVE_POINTS) < longer))
        epochs, sums = (np.bincount(stretch, values[measured]) for values in (curve.epoch, losses))
        return epochs / np.bincount(stretch), sums / np.bincount(stretch)
