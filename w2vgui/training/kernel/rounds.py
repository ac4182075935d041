"""The kernel's entry: any number of threads call `work`, and share out the lanes of each round."""

import ctypes
import sys

from w2vgui.compiled.instructions import address_of, atomic_add, atomic_max, atomic_read, call_address
from w2vgui.compiled.jit import inner, kernel
from w2vgui.training.kernel.blocks import train_blocks
from w2vgui.training.kernel.chance import mixed
from w2vgui.training.kernel.plan import plan
from w2vgui.training.kernel.sharing import find_contested, mark, merge, take_rows
from w2vgui.training.kernel.state import Lanes, Recipe, Schedule, Text, Words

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
def work(
    text: Text,
    words: Words,
    recipe: Recipe,
    schedule: Schedule,
    lanes: Lanes,
    first: int,
    end: int,
    favourite: int,
    sleep: int,
) -> None:
    """Trains rounds `first` up to `end`. `lanes.turns` must start at zero, and `sleep` is SLEEP.

    A thread takes its favourite lane, then any that is still free. So a late or slow thread holds nobody
    up, and who does the work never changes the result.
    """
    count = schedule.lanes
    finished, spacing = address_of(lanes.turns), lanes.turns.strides[0]
    for turn in range((end - first) * _PHASES):
        for offset in range(count):
            lane = (favourite + offset) % count
            claim = finished + (lane + 1) * spacing
            if atomic_read(claim) <= turn and atomic_max(claim, turn + 1) <= turn:
                _do(turn % _PHASES, first + turn // _PHASES, text, words, recipe, schedule, lanes, lane)
                atomic_add(finished, 1)
        spins = 0
        while atomic_read(finished) < (turn + 1) * count:
            spins += 1
            if spins > _SPINS:
                call_address(sleep, _NAP)


@inner
def _do(
    phase: int,
    number: int,
    text: Text,
    words: Words,
    recipe: Recipe,
    schedule: Schedule,
    lanes: Lanes,
    lane: int,
) -> None:
    jobs_before = number * schedule.lanes * schedule.bundle
    first_job = jobs_before + lane * schedule.bundle
    may_clash = schedule.lanes > 1 and schedule.lr > 0
    if phase == _PLAN:
        plan(text, words, recipe, schedule, first_job, lanes, lane)
        if may_clash:
            mark(lanes, lane)
    elif phase == _TRAIN:
        if may_clash:
            take_rows(recipe, lanes, lane)
        else:
            rows = lanes.rows[lane]
            for i in range(lanes.sizes[lane, 3]):
                rows[i] = recipe.table + rows[i] * recipe.row_bytes
        rate = schedule.lr * (1 - jobs_before / schedule.jobs)
        train_blocks(recipe, rate, schedule.measured, mixed(schedule.seed, 3 * first_job + 2), lanes, lane)
    elif may_clash and phase == _COMPARE:
        find_contested(lanes, lane)
    elif may_clash:
        merge(recipe, words.heat, lanes, lane)
