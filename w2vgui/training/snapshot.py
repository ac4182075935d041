"""A training at one moment. Loading this needs no Numba."""

from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.training.recycling import blank_like
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.rare_words import RareWords
from w2vgui.vectors.subwords import Subwords


@dataclass(frozen=True)
class Status:
    """How far a training has come."""

    step: int
    steps: int
    words: int  # corpus words read so far, before thinning
    seconds: float  # spent training: pauses, pacing, snapshots and compiling don't count
    held_out_words: int = 0
    continued: bool = False  # whether it started from another model
    runs: int = 1  # that are blended; each has an equal part of the steps

    @property
    def share(self) -> float:
        return self.step / self.steps

    @property
    def finished(self) -> bool:
        return self.step == self.steps

    @property
    def run_steps(self) -> int:
        return self.steps // self.runs

    @property
    def joined(self) -> int:
        """How many finished runs the model holds."""
        return self.step // self.run_steps

    @property
    def first_run_share(self) -> float:
        return min(1.0, self.step / self.run_steps)

    @property
    def words_per_second(self) -> float:
        return self.words / self.seconds if self.seconds else 0.0


@dataclass(frozen=True)
class Origin:
    """What a run set out from, besides its settings."""

    texts: tuple[str, ...] = ()  # the fingerprint of each text that the model has trained on, this run's last
    start: str = ""  # a digest of the model that the run trains further
    # Of the excerpts of all those texts, ascending.
    checksums: Ints = field(default_factory=lambda: np.zeros(0, np.uint32), compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class LossCurve:
    """The mean loss per pair, in float64 arrays of one length. The first point is the untrained model."""

    epoch: Floats
    true_part: Floats
    noise_part: Floats
    held_out: Floats  # NaN where it wasn't measured

    @property
    def loss(self) -> Floats:
        return self.true_part + self.noise_part


@dataclass(frozen=True, eq=False)
class Snapshot:
    vocabulary: Vocabulary
    inputs: Floats  # float32, a row for each word: the lecture's v
    outputs: Floats  # the lecture's u
    settings: TrainSettings
    status: Status
    curve: LossCurve
    left_out: RareWords | None = None
    subwords: Subwords | None = None
    origin: Origin = Origin()
    versions: dict[str, str] | None = None  # of the software that trained it; None means that now running

    def __repr__(self) -> str:
        status = self.status
        return f"<Snapshot of {len(self.vocabulary):,} words at step {status.step:,} of {status.steps:,}>"

    @cached_property
    def embedding(self) -> Embedding:
        """The final vectors, which queries, maps and exports all use."""
        vectors, room = self.inputs, blank_like(self.inputs)
        if share := self.settings.output_share:
            vectors = np.add(vectors, np.multiply(self.outputs, share, out=room), out=room)
        if self.settings.centre:
            vectors = np.subtract(vectors, vectors.mean(axis=0), out=room)
        centred_on = self.inputs if self.settings.centre else None
        # No bound method: in a cycle, a dropped snapshot would keep its memory until a collection.
        unseen = partial(_unseen, self.subwords, centred_on) if self.subwords else None
        return Embedding(self.vocabulary, vectors, self.left_out, unseen)


def _unseen(subwords: Subwords, centred_on: Floats | None, word: str) -> Floats | None:
    vector = subwords.vector(word)
    return vector if vector is None or centred_on is None else vector - centred_on.mean(axis=0)
