"""The kernel's entry: any number of threads call `work`, and share out the workers of each round."""

import ctypes
import sys

from w2vgui.compiled.instructions import address_of, atomic_add, atomic_max, atomic_read, call_address
from w2vgui.compiled.jit import inner, kernel
from w2vgui.training.kernel.blocks import train_blocks
from w2vgui.training.kernel.memory import Memory, Task
from w2vgui.training.kernel.plan import plan
from w2vgui.training.kernel.rng import MEASURING, job_state
from w2vgui.training.kernel.sharing import find_contested, mark, merge, take_rows

_PLAN, _COMPARE, _TRAIN, _MERGE = range(4)
_PHASES = 4
_SPINS = 400_000  # a few tenths of a millisecond, after which a waiting thread sleeps and frees its core
# Windows counts in milliseconds, and may round 1 up to 15; given 0, it only lets others run.
if sys.platform == "win32":
    _sleep, _NAP = ctypes.windll.kernel32.Sleep, 0
else:
    _sleep, _NAP = ctypes.CDLL(None).usleep, 30
SLEEP = ctypes.cast(_sleep, ctypes.c_void_p).value


@kernel(_nrt=False)
def work(task: Task, memory: Memory, first: int, end: int, favourite: int, sleep: int) -> None:
    """Trains rounds `first` up to `end`. `claimed` and `finished` must start at zero, and `sleep` is SLEEP.

    A thread runs its favourite worker, then any that is still free. So a late or slow thread holds nobody
    up, and who does the work never changes the result.
    """
    count, finished = task.schedule.workers, address_of(memory.finished)
    for turn in range((end - first) * _PHASES):
        for offset in range(count):
            worker = (favourite + offset) % count
            claim = address_of(memory.claimed[worker])
            if atomic_read(claim) <= turn and atomic_max(claim, turn + 1) <= turn:
                _do(turn % _PHASES, first + turn // _PHASES, task, memory, worker)
                atomic_add(finished, 1)
        spins = 0
        while atomic_read(finished) < (turn + 1) * count:
            spins += 1
            if spins > _SPINS:
                call_address(sleep, _NAP)


@inner
def _do(phase: int, number: int, task: Task, memory: Memory, worker: int) -> None:
    config, schedule, plans, sharing = task.config, task.schedule, memory.plans, memory.sharing
    jobs_before = number * schedule.workers * schedule.bundle
    first_job = jobs_before + worker * schedule.bundle
    may_clash = schedule.workers > 1 and schedule.lr > 0
    rows, sizes = plans.rows[worker], plans.sizes[worker]
    if phase == _PLAN:
        plan(task, first_job, plans, worker)
        if may_clash:
            mark(rows, sizes.end, sharing, worker)
    elif phase == _TRAIN:
        if may_clash:
            take_rows(config, rows, sizes.end, sharing, worker)
        else:
            for i in range(sizes.end):
                rows[i] = config.table + rows[i] * config.row_bytes
        rate = schedule.lr * (1 - jobs_before / schedule.jobs)
        state = job_state(schedule.seed, first_job, MEASURING)
        train_blocks(config, rate, schedule.measured, state, memory, worker)
    elif may_clash and phase == _COMPARE:
        find_contested(sharing, worker)
    elif may_clash:
        merge(config, task.words.heat, sharing, worker)
