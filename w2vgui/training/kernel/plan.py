"""Turns a piece of text into examples, and lists every row that training on them will touch."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.jit import inner
from w2vgui.training.kernel.memory import KernelConfig, Plans, Task
from w2vgui.training.kernel.rng import NOISE, THINNING, advanced, below, drawn, job_state, mixed

_FARTHEST = 100  # windows of text that are searched for context outside the piece, however much is thinned
# A set of shared noise words serves _USES steps, so it is fetched once. They lie _CYCLE steps apart,
# since steps that are next to each other have the same words, and would learn less.
_USES, _CYCLE = 4, 8
# A pair's own noise words come from a random pool that stays in the cache until each has had _POOL_USES.
# By symmetry, every set of different words is still equally likely for every pair.
_POOL_USES = 32


@inner
def plan(task: Task, first_job: int, plans: Plans, worker: int) -> None:
    text, words, config, schedule = task
    rows, bag_starts, sizes = plans.rows[worker], plans.bag_starts[worker], plans.sizes[worker]
    sizes.examples = sizes.positions = 0
    pieces, length = schedule.pieces, len(text.ids)
    for job in range(first_job, min(first_job + schedule.bundle, schedule.jobs)):
        opening = below(mixed(schedule.seed, -1 - job // pieces), pieces)  # each epoch has its own
        piece = (opening + job % pieces * schedule.stride) % pieces
        start, end = np.int64(piece / pieces * length), np.int64((piece + 1) / pieces * length)
        _add_piece(task, start, end, job_state(schedule.seed, job, THINNING), plans, worker)

    count, positions = sizes.examples, sizes.positions
    used = positions
    for position in range(positions):
        word = rows[position]
        rows[position] = config.first_output + word
        bag_starts[position] = used
        rows[used] = config.first_input + word
        used += 1
        if config.has_subwords:
            for i in range(words.bag_starts[word], words.bag_starts[word + 1]):
                rows[used] = words.bags[i]
                used += 1
    bag_starts[positions] = used

    steps = (count + config.block - 1) // config.block * config.steps_per_block
    sizes.first_noise = used
    state = job_state(schedule.seed, first_job, NOISE)
    if config.own_noise:
        sizes.end = _draw_own_noise(words.noise, config, steps, state, plans.noise_pool[worker], rows, used)
    else:
        sizes.end = _draw_shared_noise(words.noise, config, steps, state, rows, used)


@inner
def _add_piece(task: Task, start: int, end: int, state: Any, plans: Plans, worker: int) -> None:
    """Appends the piece's words to the worker's rows, and their windows to its examples."""
    text, keep, config, sizes = task.text, task.words.keep, task.config, plans.sizes[worker]
    kept, examples, ids, window = plans.rows[worker], plans.examples[worker], text.ids, config.window
    count, positions = sizes.examples, sizes.positions
    stretch = np.searchsorted(text.starts, start, "right") - 2  # the one before the piece's first
    while text.starts[stretch + 1] < end:
        stretch += 1
        if text.skipped[stretch]:
            continue
        # The words on each side of the piece are context here, but are the examples of other pieces.
        first = max(text.starts[stretch], start - window * _FARTHEST)
        last = min(text.starts[stretch + 1], end + window * _FARTHEST)
        inside, outside, lowest = max(first, start), min(last, end), positions
        own, state = _thin(ids, inside - 1, first - 1, -1, window, keep, state, kept, lowest)
        for i in range((own - lowest) // 2):
            kept[lowest + i], kept[own - 1 - i] = kept[own - 1 - i], kept[lowest + i]
        own_end, state = _thin(ids, inside, outside, 1, end - start, keep, state, kept, own)
        positions, state = _thin(ids, outside, last, 1, window, keep, state, kept, own_end)
        for position in range(own, own_end if positions - lowest > 1 else own):
            state = advanced(state)
            left = right = window
            if config.shrinks_window:
                left = right = 1 + below(state, window)
                if not config.averages_context:  # as uniform as the left, and every word fills all its slots
                    right = window + 1 - left
            low, high = max(lowest, position - left), min(positions, position + right + 1)
            examples[count, 0], examples[count, 1], examples[count, 2] = position, low, high
            count += 1
    sizes.examples, sizes.positions = count, positions


@inner
def _thin(
    ids: Any, start: int, end: int, direction: int, most: int, keep: Any, state: Any, kept: Any, used: int
) -> Any:
    """Appends up to `most` words that have a vector and survive the thinning."""
    limit, rare = used + most, uint64(len(keep) - 1)
    while start != end and used < limit:
        word = min(uint64(ids[uint64(start)]), rare)  # all rare words have the last entry, which is 0
        state = advanced(state)
        kept[uint64(used)] = word
        used += (state >> uint64(32)) < np.uint64(keep[word])
        start += direction
    return used, state


@inner
def noise_set(step: int) -> int:
    return step // (_CYCLE * _USES) * _CYCLE + step % _CYCLE


@inner
def _draw_shared_noise(table: Any, config: KernelConfig, steps: int, state: Any, rows: Any, used: int) -> int:
    sets = steps // (_CYCLE * _USES) * _CYCLE + min(steps % (_CYCLE * _USES), _CYCLE)
    for _ in range(sets * config.shared_noise):
        state = advanced(state)
        rows[used] = config.first_output + drawn(state, table)
        used += 1
    return used


@inner
def _draw_own_noise(
    table: Any, config: KernelConfig, steps: int, state: Any, pool: Any, rows: Any, used: int
) -> int:
    size, spent = config.noise_pool, used
    for _ in range(steps * config.block):
        first = used
        if first >= spent:
            spent = first + size * _POOL_USES
            for i in range(size):
                state = advanced(state)
                pool[i] = drawn(state, table)
        while used < first + config.own_noise:
            state = advanced(state)
            word = pool[uint64(below(state, size))] if size else drawn(state, table)
            row = rows[uint64(used)] = config.first_output + word
            is_new = True
            for i in range(first, used):
                is_new &= rows[uint64(i)] != row
            if is_new:
                used += 1
    return used
