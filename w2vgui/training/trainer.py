"""A training, as a generator of snapshots."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.blend import train_blend
from w2vgui.training.decay import Decay
from w2vgui.training.engine import Engine
from w2vgui.training.losses import Diverged, Losses
from w2vgui.training.origin import is_same_run, origin_of
from w2vgui.training.snapshot import Snapshot, Status
from w2vgui.training.tables import Tables
from w2vgui.training.text import prepare_text

_MEASURED_WORDS = 10_000
_HELD_OUT_POINTS = 50
_BACKUP_STEPS = (0, 16, 256, 4096)  # the rate only falls, so a training that runs away does so early


def train(
    tokens: Tokens,
    settings: TrainSettings,
    wanted: Callable[[Status], bool] = lambda status: False,
    *,
    start: Snapshot | None = None,
) -> Iterator[Snapshot]:
    """Yields the finished model, and before that each moment for which `wanted` returns True.

    `wanted` is asked before the first short step and after each. It may block, to pause or to pace.
    A `start` that was stopped on this text with these settings is resumed; any other is trained further,
    in a single run.
    """
    if settings.blend > 1 and (start is None or is_same_run(start, tokens, settings, start)):
        return train_blend(_train_run, tokens, settings, wanted, start)
    return _train_run(tokens, replace(settings, blend=1), wanted, start)


def _train_run(
    tokens: Tokens, settings: TrainSettings, wanted: Callable[[Status], bool], start: Snapshot | None
) -> Iterator[Snapshot]:
    trainer = _Trainer(tokens, settings, start)
    with closing(trainer.engine):
        good: Snapshot | None = None
        while True:
            status = trainer.status()
            is_wanted = wanted(status) or status.finished
            if is_wanted or good is None or status.step in _BACKUP_STEPS:
                if trainer.losses.is_sound and trainer.is_finite():
                    good = None  # so that two copies are never held at once
                    snapshot = good = trainer.snapshot()
                elif good is None or trainer.is_finite():
                    snapshot = trainer.snapshot()
                    good = good or snapshot
                else:
                    raise Diverged(good)
                if is_wanted:
                    yield snapshot
                del snapshot
            if status.finished:
                return
            trainer.advance()
            if trainer.losses.has_diverged(trainer.measure):
                raise Diverged(good)


def train_to_end(
    tokens: Tokens, settings: TrainSettings, progress: Progress = silent, *, start: Snapshot | None = None
) -> Snapshot:
    def report(status: Status) -> bool:
        progress("Training", status.share)
        return False

    (snapshot,) = train(tokens, settings, report, start=start)
    return snapshot


class _Trainer:
    def __init__(self, tokens: Tokens, settings: TrainSettings, start: Snapshot | None) -> None:
        self._settings = settings
        resumed = start if start and is_same_run(start, tokens, settings, start) else None
        self._origin = origin_of(tokens, settings, start)
        self._continued = resumed.status.continued if resumed else start is not None
        self._text = prepare_text(tokens, settings.min_count, start)
        self._tables = Tables(self._text.vocabulary, settings, start)
        self.engine = engine = Engine(self._text, self._tables, settings)
        self._steps, self._step, self._seconds = engine.schedule.steps, 0, 0.0
        self._decay = Decay(self._text.counts, settings, self._steps)
        # The held-out words take as long as any others, so they are measured in a few steps only.
        points = min(_HELD_OUT_POINTS, 10 * settings.epochs)
        self._steps_per_held_out = math.ceil(self._steps / points)
        self._held_out_step = -self._steps

        self.losses = Losses(self._steps, engine.config.noise_per_pair, resumed.curve if resumed else None)
        if resumed:
            self._step = resumed.status.step * self._steps // resumed.status.steps
            self._seconds = resumed.status.seconds
        else:
            self.losses.add(self.measure())
            self._plot()

    def advance(self) -> None:
        started = time.perf_counter()
        self.losses.add(self.engine.train(self._step))
        self._step += 1
        self._decay.apply(self._tables, self._step)
        if self.losses.is_due(self._step) or self._step == self._steps:
            self._plot()
        self._seconds += time.perf_counter() - started

    def measure(self) -> Floats:
        """The loss on pieces from all over the text."""
        return self.engine.measure(self.engine.text, _MEASURED_WORDS)

    def status(self) -> Status:
        engine = self.engine
        held_out = len(engine.held_out.ids)
        words = (len(engine.text.ids) - held_out) * self._settings.epochs * self._step // self._steps
        return Status(self._step, self._steps, words, self._seconds, held_out, self._continued)

    def is_finite(self) -> bool:
        """With room to spare, so that a vector's length is finite too."""
        flat = self._tables.rows.reshape(-1)
        return bool(np.einsum("i,i", flat, flat) < 1e30)

    def snapshot(self) -> Snapshot:
        curve = self.losses.curve()
        if self._step == self._steps and not len(curve.epoch):
            raise W2VError(
                "Nothing was learnt: no two words that have vectors stand in the same passage. "
                "Add more text, lower the minimum count (--min-count) or turn thinning off (--sample 0)."
            )
        inputs, outputs, subwords = self._tables.copied()
        vocabulary, left_out = self._text.vocabulary, self._text.left_out
        settings, status, origin = self._settings, self.status(), self._origin
        return Snapshot(vocabulary, inputs, outputs, settings, status, curve, left_out, subwords, origin)

    def _plot(self) -> None:
        text, held_out = self.engine.held_out, None
        is_due = self._step - self._held_out_step >= self._steps_per_held_out or self._step == self._steps
        if len(text.ids) and is_due:
            held_out, self._held_out_step = self.engine.measure(text, len(text.ids)), self._step
        self.losses.plot(self._settings.epochs * self._step / self._steps, held_out)
