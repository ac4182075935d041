"""The kernel's entry: any number of threads call `work`, and share out the lanes of each round."""

import numpy as np

from w2vgui.compiled.instructions import address_of, atomic_add, atomic_max, atomic_read, call_address
from w2vgui.compiled.jit import inner, kernel
from w2vgui.training.kernel.blocks import train_blocks
from w2vgui.training.kernel.chance import below, mixed
from w2vgui.training.kernel.plan import plan
from w2vgui.training.kernel.sharing import find_contested, mark, merge, take_rows
from w2vgui.training.kernel.state import Lanes, Recipe, Schedule, Text, Words

_PLAN, _COMPARE, _TRAIN, _MERGE = range(4)
_PHASES = 4
_SPINS = 50_000  # before a waiting thread offers its core to others
_LAST_RATE = 1e-4  # as a share of the first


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
    give_way: int,
) -> None:
    """Trains rounds `first` up to `end`. `lanes.turns` must start at zero.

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
                call_address(give_way)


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
    job = number * schedule.lanes + lane
    rate = schedule.lr * max(1 - number * schedule.lanes / schedule.jobs, _LAST_RATE)
    if phase == _PLAN:
        pieces, length = schedule.pieces, len(text.ids)
        piece = (
            below(mixed(schedule.seed, -1 - job // pieces), pieces) + job % pieces * schedule.stride
        ) % pieces
        start = np.int64(piece / pieces * length)
        end = np.int64((piece + 1) / pieces * length) if job < schedule.jobs else start
        plan(text, start, end, words, recipe, mixed(schedule.seed, 2 * job), lanes, lane)
        if schedule.lanes > 1:
            mark(lanes, lane)
    elif phase == _TRAIN:
        take_rows(recipe, lanes, lane)
        train_blocks(recipe, rate, schedule.measured, mixed(schedule.seed, 2 * job + 1), lanes, lane)
    elif schedule.lanes > 1:
        if phase == _COMPARE:
            find_contested(lanes, lane)
        else:
            merge(recipe, words.heat, rate, lanes, lane)
