"""Runs the map's arithmetic on threads, and leaves the processor to a training that needs it."""

import time
from collections.abc import Callable
from typing import Any

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.workspace.jobs import let_the_window_draw, message_of
from w2vgui.workspace.workspace import Workspace

JOB = "map"
# The share of one core that laying out and painting may each take while a training runs.
_THRIFTY_SHARE, _PACED_SHARE = 0.1, 0.4
_EARLY = 0.1  # of a training, in which the map forms; it gets the larger share even from one that is flat out
_SHORTEST = 0.25  # seconds between two details of a training, so that each can be read


class MapWorker:
    """Lays out one frame at a time."""

    changed = Signal()  # `ready` or `problem`

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._wanted: object | None = None
        self.ready = False  # whether the kernels are loaded; nothing can be drawn until they are
        self.problem = ""  # why the last piece of work failed
        self._throttle = Throttle()

    @property
    def is_free(self) -> bool:
        return not self._workspace.jobs.running(JOB) and not self.problem

    @property
    def is_rested(self) -> bool:
        """It rests between snapshots and never within a frame, whose vectors would grow stale."""
        self._throttle.share = self.share
        return self._throttle.is_due

    @property
    def share(self) -> float:
        """Of one core, that the work may take."""
        training = self._workspace.training
        if not training.is_running:
            return 1
        is_early = training.status is not None and training.status.share < _EARLY
        return _THRIFTY_SHARE if training.is_flat_out and not is_early else _PACED_SHARE

    def prepare(self) -> None:
        def done(_: None) -> None:
            self.ready = True
            self.changed.emit()

        self._workspace.jobs.start(JOB, None, _load_kernels, done, self._fail)

    def start(
        self,
        title: str | None,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        cancelled: Callable[[], object],
    ) -> None:
        """`cancelled` is called only if the user cancels."""
        wanted = self._wanted = object()
        self._throttle.begin()

        def timed(progress: Progress) -> tuple[Any, float]:
            used = time.thread_time()
            return work(progress), time.thread_time() - used

        def finish(outcome: tuple[Any, float]) -> None:
            result, self._throttle.cost = outcome
            done(result)

        self._workspace.jobs.start(
            JOB, title, timed, finish, self._fail, lambda: wanted is self._wanted and cancelled()
        )

    def drop(self) -> None:
        self._wanted, self.problem = None, ""
        self._throttle.reset()
        if self.ready:
            self._workspace.jobs.cancel(JOB)

    def _fail(self, error: Exception) -> None:
        self.problem = message_of(error)
        self.changed.emit()


class Detail:
    """Keeps a picture of a few words up to date. Of the requests made while it works, the last is kept."""

    def __init__(self, workspace: Workspace, key: str, show: Callable[[Any], object]) -> None:
        """`show` is given each picture, or the W2VError that says why there is none."""
        self._workspace, self._key, self._show = workspace, key, show
        self._worker = workspace.part(MapWorker)
        self._next: Callable[[], Any] | None = None
        self._throttle = Throttle()
        workspace.model_replaced.connect(self.cancel)
        workspace.training.changed.connect(self._ration)
        self._worker.changed.connect(self._start_next)

    def request(self, make: Callable[[], Any]) -> None:
        self._next = make
        self._start_next()

    def cancel(self) -> None:
        self._next = None
        self._workspace.jobs.cancel(self._key)

    def _ration(self) -> None:
        share = self._throttle.share = self._worker.share
        self._throttle.gap = _SHORTEST if share < 1 else 0.0

    def _start_next(self) -> None:
        jobs, make = self._workspace.jobs, self._next
        # Drawing a picture before the kernels are ready would compile them on the window's thread.
        if make is None or jobs.running(self._key) or not self._worker.ready:
            return
        self._next = None
        self._ration()

        def work(progress: Progress) -> Any:
            self._throttle.wait(lambda: progress("", 0))
            try:
                with self._throttle.turn():
                    return make()
            except W2VError as error:
                return error.with_traceback(None)

        def done(picture: Any) -> None:
            self._show(picture)
            self._start_next()

        jobs.start(self._key, None, work, done)


def _load_kernels(progress: Progress) -> None:
    let_the_window_draw()
    from w2vgui.maps.compiling import load_kernels

    load_kernels(progress)
