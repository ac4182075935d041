"""The loss curve as it grows, and the watch for a training that runs away."""

import math
from collections.abc import Callable

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.training.snapshot import LossCurve, Snapshot

_MOST_POINTS = 2000
_SMOOTHING_PAIRS = 2000
_TOO_HIGH = 1.5  # times an untrained model's loss


class Diverged(W2VError):
    def __init__(self, snapshot: Snapshot) -> None:
        lr = snapshot.settings.lr
        super().__init__(
            f"The training ran away: its loss rose far above an untrained model's. "
            f"The learning rate (--lr) of {lr:g} is too high for these settings; try {lr / 4:g}."
        )
        self.snapshot = snapshot  # the last good one

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return W2VError, (str(self),)  # another machine sends the message without the vectors


class Losses:
    def __init__(self, steps: int, noise_per_pair: float, earlier: LossCurve | None) -> None:
        self._steps_per_point = math.ceil(steps / _MOST_POINTS)
        self._untrained = self._smoothed = (1 + noise_per_pair) * math.log(2)
        self._points: list[tuple[float, ...]] = []
        if earlier:
            columns = earlier.epoch, earlier.true_part, earlier.noise_part, earlier.held_out
            self._points = list(zip(*(column.tolist() for column in columns), strict=True))
        self._pending = np.zeros(3)

    def add(self, tally: Floats) -> None:
        """`tally` is the sums of the true and the noise loss, and the number of pairs."""
        self._pending += tally
        true, noise, pairs = tally
        if pairs:
            self._smoothed += ((true + noise) / pairs - self._smoothed) * pairs / (pairs + _SMOOTHING_PAIRS)

    def is_due(self, step: int) -> bool:
        return step % self._steps_per_point == 0

    def plot(self, epoch: float, held_out: Floats | None) -> None:
        """Makes a point of all that was added since the last."""
        true, noise, pairs = self._pending
        if pairs:
            held = held_out[:2].sum() / held_out[2] if held_out is not None and held_out[2] else math.nan
            self._points.append((epoch, true / pairs, noise / pairs, held))
            self._pending = np.zeros(3)

    @property
    def is_sound(self) -> bool:
        return bool(self._smoothed <= self._worst_start * 1.01)

    def has_diverged(self, measure: Callable[[], Floats]) -> bool:
        """One odd passage can raise the recent loss, so a tally from all over the text has the last word."""
        limit = self._worst_start * _TOO_HIGH
        if self._smoothed <= limit:
            return False
        true, noise, pairs = measure()
        if pairs and math.isfinite(self._smoothed):
            self._smoothed = (true + noise) / pairs
        return not self._smoothed <= limit  # NaN too

    @property
    def _worst_start(self) -> float:
        """A model that is trained further on very different text can start worse than an untrained one."""
        at_start = [true + noise for epoch, true, noise, _ in self._points[:1] if epoch == 0]
        return max([self._untrained, *at_start])

    def curve(self) -> LossCurve:
        return LossCurve(*np.array(self._points).reshape(-1, 4).T.copy())
