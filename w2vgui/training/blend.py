"""Several runs as one training. The first is watched, and the others join it in a fixed order."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import replace

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import Cancelled
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.defaults import runs_at_once
from w2vgui.training.losses import Diverged
from w2vgui.training.merging import merged
from w2vgui.training.snapshot import Snapshot, Status

Wanted = Callable[[Status], bool]
TrainRun = Callable[[Tokens, TrainSettings, Wanted, Snapshot | None], Iterator[Snapshot]]

_POLL_SECONDS = 0.02


def train_blend(
    train_run: TrainRun, tokens: Tokens, settings: TrainSettings, wanted: Wanted, stopped: Snapshot | None
) -> Iterator[Snapshot]:
    """As `trainer.train`. A blend that was `stopped` goes on with the runs that had not yet joined."""
    joined = stopped.status.joined if stopped else 0
    with closing(_Crew(train_run, tokens, settings, max(joined, 1))) as crew:
        clock = _Clock(stopped.status.seconds if stopped else 0.0)
        if stopped and joined:
            moments = _joining(crew, stopped, clock, wanted)
        else:
            moments = _from_first_run(train_run, tokens, crew, clock, wanted, stopped)
        with closing(moments):
            for snapshot in moments:
                crew.may_work.clear()
                clock.stop()
                yield snapshot
                del snapshot  # the next one needs its memory
                clock.start()
                crew.may_work.set()


class _Clock:
    """The seconds of training, which don't pass while the caller holds a snapshot."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._started = seconds, time.perf_counter()

    def start(self) -> None:
        self._started = time.perf_counter()

    def stop(self) -> None:
        self._seconds = self.seconds

    @property
    def seconds(self) -> float:
        return self._seconds + time.perf_counter() - self._started


class _Crew:
    """Trains the runs after the first on threads, and only a few ahead, so that memory stays bounded."""

    def __init__(self, train_run: TrainRun, tokens: Tokens, settings: TrainSettings, first: int) -> None:
        self._train_run, self._tokens, self.settings = train_run, tokens, settings
        self._unstarted = deque(range(first, settings.blend))
        self._at_once = runs_at_once(tokens, settings.of_run(0), settings.threads)
        self.shares = [1.0] * first + [0.0] * len(self._unstarted)  # how far each run has come
        self.started: deque[Future[Snapshot]] = deque()
        self.may_work = threading.Event()
        self.may_work.set()
        self._is_closed = False
        self.cores = threading.Semaphore(self._at_once)
        self._threads: list[threading.Thread] = []

    def start_more(self) -> None:
        while self._unstarted and len(self.started) <= self._at_once:
            self.started.append(result := Future[Snapshot]())
            # A daemon, since a pool's thread that waits for a forgotten blend would stop Python from exiting.
            given = self._unstarted.popleft(), result
            self._threads.append(threading.Thread(target=self._train, name="blend", args=given, daemon=True))
            self._threads[-1].start()

    def words(self, first: int) -> int:
        """How many the runs from `first` on have read."""
        return round(sum(self.shares[first:]) * len(self._tokens) * self.settings.epochs)

    def close(self) -> None:
        self._is_closed = True
        self.may_work.set()
        for thread in self._threads:
            thread.join()

    def _train(self, number: int, result: Future[Snapshot]) -> None:
        def note(status: Status) -> bool:
            self.shares[number] = status.share
            self.may_work.wait()
            if self._is_closed:
                raise Cancelled
            return False

        try:
            with self.cores:
                if self._is_closed:
                    raise Cancelled
                (run,) = self._train_run(self._tokens, self.settings.of_run(number), note, None)
            result.set_result(run)
        except BaseException as error:
            result.set_exception(error)


def _from_first_run(
    train_run: TrainRun, tokens: Tokens, crew: _Crew, clock: _Clock, wanted: Wanted, stopped: Snapshot | None
) -> Generator[Snapshot, None, None]:
    settings, own, is_wanted = crew.settings, crew.settings.of_run(0), False
    start = stopped and _resized(
        stopped, own, replace(stopped.status, steps=stopped.status.run_steps, runs=1)
    )

    def of_blend(status: Status) -> Status:
        steps, words = status.steps * settings.blend, status.words + crew.words(first=1)
        return replace(status, steps=steps, runs=settings.blend, words=words, seconds=clock.seconds)

    def asks(status: Status) -> bool:
        nonlocal is_wanted
        if status.step:  # by now the kernel is compiled
            crew.start_more()
        return (is_wanted := wanted(of_blend(status)))

    try:
        with crew.cores:
            for run in train_run(tokens, own, asks, start):
                blend = _resized(run, settings, of_blend(run.status))
                del run
                if is_wanted:
                    yield blend
    except Diverged as error:
        raise Diverged(_resized(error.snapshot, settings, of_blend(error.snapshot.status))) from None
    moments = _joining(crew, blend, clock, wanted)
    del blend
    yield from moments


def _joining(crew: _Crew, blend: Snapshot, clock: _Clock, wanted: Wanted) -> Generator[Snapshot, None, None]:
    steps = blend.status.run_steps

    def at(step: int) -> Snapshot:
        words = crew.words(first=0) - blend.status.held_out_words * blend.settings.epochs
        return replace(blend, status=replace(blend.status, step=step, words=words, seconds=clock.seconds))

    for number in range(blend.status.joined, blend.settings.blend):
        crew.start_more()
        while wait([crew.started[0]], _POLL_SECONDS).not_done:
            waiting = at(number * steps + min(int(crew.shares[number] * steps), steps - 1))
            if wanted(waiting.status):
                yield waiting
            del waiting
        try:
            blend = merged(blend, number, crew.started.popleft().result())
        except Diverged:
            raise Diverged(at(number * steps)) from None
        blend = at((number + 1) * steps)
        if wanted(blend.status) or blend.status.finished:
            yield blend


def _resized(snapshot: Snapshot, settings: TrainSettings, status: Status) -> Snapshot:
    """The first run is shown with the blend's dimension, by zeros that it loses again when it is resumed."""

    def fitted(table: Floats) -> Floats:
        return np.pad(table[:, : settings.dim], [(0, 0), (0, max(settings.dim - table.shape[1], 0))])

    subwords = snapshot.subwords and replace(snapshot.subwords, vectors=fitted(snapshot.subwords.vectors))
    inputs, outputs = fitted(snapshot.inputs), fitted(snapshot.outputs)
    return replace(
        snapshot, inputs=inputs, outputs=outputs, subwords=subwords, settings=settings, status=status
    )
