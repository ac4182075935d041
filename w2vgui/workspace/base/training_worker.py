"""One training on a worker thread, and when it waits or stops for a snapshot."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from w2vgui.api.training import TrainingPlan, run_training
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.checkpoint import Checkpointer
from w2vgui.training.recycling import recycling
from w2vgui.training.snapshot import Snapshot, Status

PACED_SECONDS = 15.0
FULL_SPEED = math.inf
_SHORTEST_FRAME = 0.04
# At full speed, snapshots take at most this share of the time, which leaves some for drawing them.
_SNAPSHOT_SHARE = 0.05
# Words move less as a run goes on, so the gap between snapshots grows, and the map can afford each one.
_SHORTEST_GAP, _LONGEST_GAP, _GAP_GROWTH = 0.35, 2.0, 1.2
_LONGEST_LAG = 0.3
_JOINING = 0.4  # how long the other runs of a blend take to join, against the first


def paced_share(status: Status) -> float:
    """How much of PACED_SECONDS has gone by. The first run of a blend takes all of it, and the rest go on."""
    return status.first_run_share + _JOINING * max(status.joined - 1, 0) / max(status.runs - 1, 1)


class Pace:
    """Spreads a run over PACED_SECONDS / speed. A run that is slower than that is never held back."""

    def __init__(self, speed: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self.speed = speed  # any thread may set it
        self._clock = clock
        self._share: float | None = None
        self._lead = 0.0  # how far the run is ahead of its schedule, in seconds at speed 1
        self._checked = self._reached = clock()
        self._snapshots = Throttle(_SHORTEST_GAP, _SNAPSHOT_SHARE, clock)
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
        if spare := self.seconds_to_wait():
            return spare >= _SHORTEST_FRAME or self._snapshots.elapsed >= 2 * _SHORTEST_FRAME
        return self._snapshots.is_due

    def took_snapshot(self) -> None:
        self._costs.append(self._clock() - self._reached)
        self._snapshots.begin(min(self._costs))
        grown = min(self._snapshots.gap * _GAP_GROWTH, _LONGEST_GAP)
        self._snapshots.gap = grown if self.is_flat_out else _SHORTEST_GAP


class TrainingWorker:
    """`work` runs on the worker; all else is for the window's thread."""

    def __init__(self, corpus: Corpus, plan: TrainingPlan, speed: float, checkpoint: Path | None) -> None:
        self.corpus, self._plan = corpus, plan
        self.pace = Pace(speed)
        self.status: Status | None = None  # fresher than the last snapshot's
        self.mailbox: deque[Snapshot] = deque(maxlen=1)  # a newer snapshot pushes the older out
        self.problems: deque[str] = deque()
        self.paused = self.stopping = self.abandoned = False
        self._checkpointer = (
            Checkpointer(checkpoint, corpus, self.problems.append, for_crashes_only=True)
            if checkpoint
            else None
        )
        self._steered = threading.Event()

    def wake(self) -> None:
        """Call after changing the speed or a flag."""
        self._steered.set()

    def work(self, progress: Progress) -> None:
        progress("Loading the trainer", 0.0)
        from threadpoolctl import threadpool_limits

        from w2vgui.training.compiling import compile_aside

        compile_aside(progress)
        progress("Preparing to train", 0.0)
        # With every core busy, a product that BLAS splits among threads waits long for the slowest of them.
        with threadpool_limits(1, user_api="blas"), recycling():
            for snapshot in run_training(
                self._plan,
                progress,
                self.problems.append,
                self._checkpointer,
                wanted=self._wanted,
                stopping=lambda: self.stopping,
            ):
                snapshot.embedding.prepare()
                self.mailbox.append(snapshot)
                self.pace.took_snapshot()
                if not snapshot.status.finished:
                    self._wait()

    def _wanted(self, status: Status) -> bool:
        self.status = status
        self.pace.reach(paced_share(status))
        return self.paused or self.pace.wants_snapshot()

    def _wait(self) -> None:
        while not (self.stopping or self.abandoned):
            seconds = self.pace.seconds_to_wait()
            if not seconds and not self.paused:
                return
            self._steered.wait(None if self.paused else seconds)
            self._steered.clear()
