"""When a watched training waits, and when it stops for a snapshot. Neither changes the vectors."""

import math
import time
from collections import deque
from collections.abc import Callable

PACED_SECONDS = 15.0
FULL_SPEED = math.inf
_SHORTEST_FRAME = 0.04
# At full speed, snapshots take at most this share of the time, which leaves some for drawing them.
_SNAPSHOT_SHARE = 0.05
_SHORTEST_GAP = 0.35
_LONGEST_LAG = 0.3


class Pace:
    """Spreads a run over PACED_SECONDS / speed. A run that is slower than that is never held back."""

    def __init__(self, speed: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self.speed = speed  # any thread may set it
        self._clock = clock
        self._share: float | None = None
        self._lead = 0.0  # how far the run is ahead of its schedule, in seconds at speed 1
        self._checked = self._reached = clock()
        self._shown = -math.inf
        # The cheapest counts: the first snapshots pay for indexes and fresh memory, and any may be held up.
        self._costs = deque([0.0], maxlen=3)

    @property
    def is_flat_out(self) -> bool:
        """Whether the run has no time to spare: at full speed, or well behind its schedule."""
        return self.speed == FULL_SPEED or self._lead <= -_LONGEST_LAG

    def reach(self, share: float) -> None:
        if self._share is not None:
            self._lead += (share - self._share) * PACED_SECONDS
        self._share, self._reached = share, self._clock()

    def seconds_to_wait(self) -> float:
        now, speed = self._clock(), self.speed
        elapsed, self._checked = now - self._checked, now
        self._lead = 0.0 if speed == FULL_SPEED else max(self._lead - elapsed * speed, -_LONGEST_LAG)
        return max(self._lead / speed, 0.0)

    def wants_snapshot(self) -> bool:
        spare, since = self.seconds_to_wait(), self._clock() - self._shown
        if spare > 0:
            return spare >= _SHORTEST_FRAME or since >= 2 * _SHORTEST_FRAME
        return since >= max(_SHORTEST_GAP, min(self._costs) / _SNAPSHOT_SHARE)

    def took_snapshot(self) -> None:
        self._shown = self._clock()
        self._costs.append(self._shown - self._reached)
