"""Keeps a small picture of some words up to date as the embedding in view changes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.throttle import Throttle
from w2vgui.workspace.map.state import MapState

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

_SHORTEST = 0.25  # seconds between two pictures of a training, so that each can be read


class Detail:
    """One picture is made at a time. Of the requests that arrive meanwhile, only the last is kept."""

    def __init__(self, workspace: "Workspace", key: str, show: Callable[[Any], object]) -> None:
        """`show` is given each picture, or the W2VError that says why there is none."""
        self._workspace, self._key, self._show = workspace, key, show
        self._worker = workspace.part(MapState).worker
        self._next: Callable[[], Any] | None = None
        self._throttle = Throttle()
        workspace.model_replaced.connect(self.cancel)
        workspace.training.changed.connect(self._ration)
        workspace.part(MapState).changed.connect(self._start_next)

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
