"""The kernel's entry: any number of threads call `work`, and share out the workers of each round."""

import ctypes
import sys
from typing import Any

from w2vgui.compiled.instructions import (
    address_of,
    atomic_add,
    atomic_max,
    atomic_read,
    call_address,
    floats_at,
    integers_at,
)
from w2vgui.compiled.jit import inner, kernel
from w2vgui.training.kernel.blocks import train_blocks
from w2vgui.training.kernel.memory import Task
from w2vgui.training.kernel.plan import plan
from w2vgui.training.kernel.rng import MEASURING, job_state
from w2vgui.training.kernel.sharing import find_contested, mark, merge, take_rows

PHASES = 4
_PLAN, _COMPARE, _TRAIN, _MERGE = range(PHASES)
_SPINS = 400_000  # a few tenths of a millisecond, after which a waiting thread sleeps and frees its core
# Windows counts in milliseconds, and may round 1 up to 15; given 0, it only lets others run.
if sys.platform == "win32":
    _sleep, _NAP = ctypes.windll.kernel32.Sleep, 0
else:
    _sleep, _NAP = ctypes.CDLL(None).usleep, 30
SLEEP = ctypes.cast(_sleep, ctypes.c_void_p).value


@kernel
def work(
    task: Task, workers: Any, contested: Any, finished: int, turns: Any, favourite: int, sleep: int
) -> None:
    """`turns` is the number of the first phase to do, then the start and end of the turns that it takes.

    A round has PHASES phases. The turns count on from call to call, as do each worker's `claimed` and the
    number at `finished`. A thread runs its favourite worker, then any that is still free. So a late thread
    holds nobody up, and who does the work never changes the result. `sleep` is SLEEP.
    """
    first, start, end = turns
    count = len(workers)
    for turn in range(start, end):
        for offset in range(count):
            number = (favourite + offset) % count
            claim = workers[number].claimed
            if atomic_read(claim) <= turn and atomic_max(claim, turn + 1) <= turn:
                _do(first + turn - start, task, workers, number, contested)
                atomic_add(finished, 1)
        spins = 0
        while atomic_read(finished) < (turn + 1) * count:
            spins += 1
            if spins > _SPINS:
                call_address(sleep, _NAP)


@inner
def _do(turn: int, task: Task, workers: Any, number: int, contested_bits: Any) -> None:
    _, words, config, schedule = task
    phase, worker, table, row_bytes = turn % PHASES, workers[number], config.table, config.row_bytes
    contested, groups = integers_at(address_of(contested_bits, 0)), len(contested_bits)
    jobs_before = turn // PHASES * schedule.workers * schedule.bundle
    first_job = jobs_before + number * schedule.bundle
    may_clash = schedule.workers > 1 and schedule.lr > 0
    if phase == _PLAN:
        plan(task, first_job, worker)
        if may_clash:
            mark(worker, groups)
    elif phase == _TRAIN:
        if may_clash:
            take_rows(worker, contested, groups, table, row_bytes)
        else:
            rows = integers_at(worker.rows)
            for i in range(worker.end):
                rows[i] = table + rows[i] * row_bytes
        rate = schedule.lr * (1 - jobs_before / schedule.jobs)
        state = job_state(schedule.seed, first_job, MEASURING)
        nearness = address_of(words.nearness, len(words.nearness) // 2)
        train_blocks(config, nearness, rate, schedule.measured, state, worker)
    elif may_clash and phase == _COMPARE:
        find_contested(workers, number, contested, groups)
    elif may_clash:
        merge(workers, number, contested, groups, table, row_bytes, floats_at(address_of(words.heat, 0)))
