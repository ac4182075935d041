"""Slow work on threads, with its results handed back to the window's thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from psygnal import Signal

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.wording import without_flags

Result = TypeVar("Result")

# Failures that the user can put right. Any other is a bug, and is raised again on the window's thread.
EXPECTED = (W2VError, OSError, MemoryError)
_POLL_BUDGET = 0.02
_DRAWING_SECONDS = 0.1


@dataclass(eq=False)
class Job:
    key: str
    title: str | None
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None
    cancelled: Callable[[], object] | None
    stage: str = ""
    share: float = 0.0
    abandoned: bool = False

    def progress(self, stage: str, share: float) -> None:
        if self.abandoned:
            raise Cancelled
        self.stage, self.share = stage, share


class Jobs:
    """For the window's thread only. Every callback runs inside `poll`.

    Only `work` runs on another thread. It is given all that it needs when the job starts, as values that
    will not change, and never reads the workspace or a part.
    """

    changed = Signal()  # a titled job started or ended

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._current: dict[str, Job] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._posted: deque[Callable[[], object]] = deque()
        self._closed = False

    def start(
        self,
        key: str,
        title: str | None,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Replaces the job with this key, and waits for its thread, so one key never works twice at once.

        Without `failed`, an error is shown to the user. `cancelled` is called by `cancel`.
        """
        if self._closed:
            return
        older = self._current.get(key)
        if older:
            older.abandoned = True
        job = self._current[key] = Job(key, title, done, failed, cancelled)
        thread = threading.Thread(
            target=self._work, args=(job, work, self._threads.get(key)), name=key, daemon=True
        )
        self._threads[key] = thread
        thread.start()
        if title or (older and older.title):
            self.changed.emit()

    def stream(
        self,
        key: str,
        title: str,
        work: Callable[[Progress], Iterable[Result]],
        each: Callable[[Result], object],
        ended: Callable[[], object],
    ) -> None:
        """A job with results as it goes. `ended` is called whether it finishes, fails or is cancelled."""

        def deliver(progress: Progress, result: Result) -> None:
            if (job := self._current.get(key)) and job.progress == progress:
                each(result)

        def hand_over(progress: Progress) -> None:
            for result in work(progress):
                self._post(partial(deliver, progress, result))

        def failed(error: Exception) -> None:
            ended()
            self.report(error)

        self.start(key, title, hand_over, lambda _: ended(), failed, ended)

    def report(self, error: Exception) -> None:
        """Tells the user of a job's failure, unless it is a bug: those are raised, and shown then."""
        if isinstance(error, EXPECTED):
            self._tell(message_of(error))

    def cancel(self, key: str) -> None:
        if job := self._current.get(key):
            self._forget(job)
            if job.cancelled:
                job.cancelled()

    def hide(self, key: str) -> None:
        """Takes a job's title away, once something else shows its progress."""
        if job := self._current.get(key):
            job.title = None
            self.changed.emit()

    def running(self, key: str) -> bool:
        return key in self._current

    @property
    def titled(self) -> list[Job]:
        return [job for job in self._current.values() if job.title]

    @property
    def idle(self) -> bool:
        return not self._current and not self._posted

    def _post(self, call: Callable[[], object]) -> None:
        if not self._closed:
            self._posted.append(call)

    def poll(self) -> None:
        """Runs what was posted, leaving the rest for the next poll once a frame's time is spent."""
        deadline = time.perf_counter() + _POLL_BUDGET
        while self._posted and time.perf_counter() < deadline:
            self._posted.popleft()()

    def close(self, patience: float = 3.0) -> None:
        """Abandons every job, and gives each a moment to remove its temporary files and child processes."""
        self._closed = True
        for job in self._current.values():
            job.abandoned = True
        self._current.clear()
        deadline = time.perf_counter() + patience
        for thread in self._threads.values():
            thread.join(max(0.0, deadline - time.perf_counter()))
        self._posted.clear()

    def _work(self, job: Job, work: Callable[[Progress], Any], older: threading.Thread | None) -> None:
        if older:
            older.join()
        try:
            job.progress("", 0.0)
            self._post(partial(self._finish, job, work(job.progress)))
        except Exception as error:
            self._post(partial(self._fail, job, error))
        except BaseException as panic:  # as libraries written in Rust raise
            fault = RuntimeError(repr(panic))
            fault.__cause__ = panic
            self._post(partial(self._fail, job, fault))

    def _finish(self, job: Job, result: Any) -> None:
        if not job.abandoned:
            self._forget(job)
            job.done(result)

    def _fail(self, job: Job, error: Exception) -> None:
        if job.abandoned:
            return
        if isinstance(error, Cancelled):
            self.cancel(job.key)
            return
        self._forget(job)
        (job.failed or self.report)(error)
        if not isinstance(error, EXPECTED):
            raise error

    def _forget(self, job: Job) -> None:
        job.abandoned = True
        del self._current[job.key]
        if job.title:
            self.changed.emit()


def let_the_window_draw() -> None:
    """For a job that starts as a file is shown, and would fight the window for the GIL at every Qt call."""
    time.sleep(_DRAWING_SECONDS)


def message_of(error: Exception) -> str:
    if not isinstance(error, EXPECTED):
        return f"w2vgui met an error of its own: {error!r}"
    return without_flags(str(error)) or "There is not enough memory."
