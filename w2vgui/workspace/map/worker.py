"""Runs the map's arithmetic on a thread, and leaves the processor to a training that needs it."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.workspace.jobs import let_the_window_draw, message_of

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

JOB = "map"
# While a training runs flat out, laying out and painting each take this share of one core.
THRIFTY_SHARE = 0.045
_PACED_SHARE = 0.4


class MapWorker:
    def __init__(self, workspace: "Workspace", changed: Callable[[], object]) -> None:
        self._workspace, self._changed = workspace, changed
        self._wanted: object | None = None
        self.ready = False  # whether the kernels are loaded; nothing can be drawn until they are
        self.problem = ""  # why the last piece of work failed
        self._throttle = Throttle()
        workspace.training.changed.connect(self._ration)

    @property
    def is_free(self) -> bool:
        return not self._workspace.jobs.running(JOB) and not self.problem

    @property
    def share(self) -> float:
        """Of one core, that the work may take."""
        training = self._workspace.training
        if not training.is_running:
            return 1
        return THRIFTY_SHARE if training.is_flat_out else _PACED_SHARE

    def prepare(self) -> None:
        def done(_: None) -> None:
            self.ready = True
            self._changed()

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
        self._ration()

        def rationed(progress: Progress) -> Any:
            resting = self._resting(progress)
            result = work(resting)
            resting("Laying out the words", 1)
            return result

        self._workspace.jobs.start(
            JOB, title, rationed, done, self._fail, lambda: wanted is self._wanted and cancelled()
        )

    def drop(self) -> None:
        self._wanted, self.problem = None, ""
        if self.ready:
            self._workspace.jobs.cancel(JOB)

    def _ration(self) -> None:
        self._throttle.share = self.share

    def _resting(self, progress: Progress) -> Progress:
        throttle, used = self._throttle, time.thread_time()
        throttle.begin()

        def report(stage: str, share: float) -> None:
            progress(stage, share)
            throttle.cost = time.thread_time() - used
            throttle.wait(lambda: progress(stage, share))

        return report

    def _fail(self, error: Exception) -> None:
        self.problem = message_of(error)
        self._changed()


def _load_kernels(progress: Progress) -> None:
    let_the_window_draw()
    from w2vgui.maps.compiling import load_kernels

    load_kernels(progress)
