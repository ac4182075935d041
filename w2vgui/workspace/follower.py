"""Measures a training as it runs, on a thread, without slowing it much."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from w2vgui.core.progress import Progress
from w2vgui.training.snapshot import Snapshot

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

# While training runs, a measurement is followed by a rest this many times as long.
_REST = 9


class Follower:
    """Snapshots that arrive while it works or rests are skipped, but the last is always measured."""

    def __init__(
        self,
        workspace: "Workspace",
        key: str,
        measure: Callable[[Snapshot, Progress], Any],
        done: Callable[[Snapshot, Any], None],
    ) -> None:
        self._workspace, self._key, self._measure, self._done = workspace, key, measure, done
        self._measured: int | None = None  # the step
        self._rest_until = 0.0

    def reset(self) -> None:
        """Drops the measurement in hand, so that the latest snapshot is measured afresh."""
        self._workspace.jobs.cancel(self._key)
        self._measured, self._rest_until = None, 0.0

    def poll(self) -> None:
        snapshot, jobs = self._workspace.snapshot, self._workspace.jobs
        if snapshot is None or snapshot.status.step == self._measured or jobs.running(self._key):
            return
        is_training = self._workspace.training.state == "running" and not snapshot.status.finished
        if is_training and time.perf_counter() < self._rest_until:
            return
        self._measured = snapshot.status.step

        def work(progress: Progress) -> Any:
            start = time.perf_counter()
            result = self._measure(snapshot, progress)
            self._rest_until = start + (1 + _REST) * (time.perf_counter() - start)
            return result

        def finish(result: Any) -> None:
            self._done(snapshot, result)
            self.poll()

        jobs.start(self._key, None, work, finish)
