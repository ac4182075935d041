"""Keeps work that repeats from taking more than its share of the time."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAP = 0.02


class Throttle:
    """The next turn is due `gap` seconds after the last began, or later if that cost more than its `share`.

    One thread takes the turns. Any thread may set `share`, or ask whether a turn is due.
    """

    def __init__(
        self, gap: float = 0.0, share: float = 1.0, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.gap, self.share, self._clock = gap, share, clock
        self.reset()

    def reset(self) -> None:
        """Makes the next turn due at once."""
        self._began, self.cost = -math.inf, 0.0

    def begin(self, cost: float = 0.0) -> None:
        """Counts a turn from now. Its `cost`, in seconds, may be set later."""
        self._began, self.cost = self._clock(), cost

    @contextmanager
    def turn(self) -> Iterator[None]:
        """A turn that costs as long as the block takes."""
        self.begin()
        began = self._began
        try:
            yield
        finally:
            self.cost = self._clock() - began

    @property
    def elapsed(self) -> float:
        """Seconds since the last turn began."""
        return self._clock() - self._began

    @property
    def rest(self) -> float:
        """Seconds until the next turn."""
        return max(0.0, max(self.gap, self.cost / self.share) - self.elapsed)

    @property
    def is_due(self) -> bool:
        return not self.rest

    def wait(self, between_naps: Callable[[], object]) -> None:
        """Sleeps until a turn is due. `between_naps` may raise, to cancel."""
        while rest := self.rest:
            time.sleep(min(rest, _NAP))
            between_naps()
