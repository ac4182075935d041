"""The one way in which many trainings run: on this computer's cores, or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.experiments.dask_cluster import cluster_runs
from w2vgui.training.defaults import available_cores
from w2vgui.training.snapshot import Snapshot

Result = TypeVar("Result")
# A module-level function of (what all runs share, what this run alone needs, its progress).
Work = Callable[[Any, Any, Progress], Result]

MAX_RUNS = 1000
_POLL_SECONDS = 0.1


def check_run_count(count: int, what: str, fewest: int) -> None:
    if not isinstance(count, Integral) or not fewest <= count <= MAX_RUNS:
        raise W2VError(f"The number of {what} must be from {fewest} to {MAX_RUNS:,}, not {count!r}.")


def own_run(settings: TrainSettings, number: int) -> TrainSettings:
    """One thread and a seed of its own, so that a run repeats wherever and whenever it happens."""
    return replace(settings, threads=1, seed=(settings.seed + number) % 2**31)


def trained(tokens: Tokens, settings: TrainSettings, progress: Progress) -> Snapshot:
    """Numba loads here, so a computer that only directs a cluster, or shows old runs, never waits for it."""
    from w2vgui.training.trainer import train_to_end

    return train_to_end(tokens, settings, progress)


def memory_of_run(tokens: Tokens, settings: TrainSettings) -> int:
    """Roughly the bytes that a run holds: its own copy of the text, and a few of the tables."""
    return 24 * len(tokens) + 32 * tokens.vocabulary.size_at(settings.min_count) * settings.dim


def run_each(
    work: Work[Result],
    shared: Any,
    tasks: Sequence[Any],
    *,
    stage: str,
    memory: int,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[tuple[int, Result]]:
    """Yields each task's position and result as it finishes. Leaving early abandons the rest.

    `memory` is what one task needs, and limits how many run here at once.
    """
    shares = [0.0] * len(tasks)
    progress(stage, 0.0)
    if scheduler:
        runs = cluster_runs(scheduler, work, shared, tasks, progress)
    else:
        runs = _local_runs(work, shared, tasks, shares, memory)
    with runs as waiting:
        while waiting:
            progress(stage, sum(shares) / len(shares))
            finished, _ = wait(waiting, _POLL_SECONDS, FIRST_COMPLETED)
            for future in sorted(finished, key=waiting.__getitem__):
                position = waiting.pop(future)  # forgotten here, so that results don't pile up
                shares[position] = 1.0
                yield position, future.result()


@contextmanager
def _local_runs(
    work: Work[Result], shared: Any, tasks: Sequence[Any], shares: list[float], memory: int
) -> Iterator[dict[Future[Result], int]]:
    """Threads are enough, since the trainer works without the GIL."""
    abandoned = threading.Event()

    def run(position: int) -> Result:
        def progress(stage: str, share: float) -> None:
            if abandoned.is_set():
                raise Cancelled
            shares[position] = share

        return work(shared, tasks[position], progress)

    executor = ThreadPoolExecutor(_runs_at_once(memory), "experiment")
    try:
        yield {executor.submit(run, position): position for position in range(len(tasks))}
    finally:
        abandoned.set()
        executor.shutdown(cancel_futures=True)


def _runs_at_once(memory: int) -> int:
    import psutil

    return max(1, min(available_cores(), psutil.virtual_memory().available // (2 * memory)))
