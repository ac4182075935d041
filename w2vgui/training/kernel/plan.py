"""Turns a piece of text into examples, and lists every row that training on them will touch."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.jit import inner
from w2vgui.training.kernel.chance import advanced, below, drawn, mixed
from w2vgui.training.kernel.state import Lanes, Recipe, Schedule, Text, Words

_FARTHEST = 100  # windows of text that are searched for context outside the piece, however much is thinned
# A set of shared noise words serves _USES steps, so it is fetched once. They lie _CYCLE steps apart,
# since steps that are next to each other have the same words, and would learn less.
_USES, _CYCLE = 4, 8
# A pair's own noise words come from a random pool that stays in the cache until each has had _POOL_USES.
# By symmetry, every set of different words is still equally likely for every pair.
_POOL_USES = 32


@inner
def plan(
    text: Text, words: Words, recipe: Recipe, schedule: Schedule, first_job: int, lanes: Lanes, lane: int
) -> None:
    rows, bag_starts, sizes = lanes.rows[lane], lanes.bag_starts[lane], lanes.sizes[lane]
    sizes[0] = sizes[1] = 0
    pieces, length = schedule.pieces, len(text.ids)
    for job in range(first_job, min(first_job + schedule.bundle, schedule.jobs)):
        opening = below(mixed(schedule.seed, -1 - job // pieces), pieces)  # each epoch has its own
        piece = (opening + job % pieces * schedule.stride) % pieces
        start, end = np.int64(piece / pieces * length), np.int64((piece + 1) / pieces * length)
        _add_piece(text, start, end, words.keep, recipe, mixed(schedule.seed, 3 * job), lanes, lane)

    count, positions = sizes[0], sizes[1]
    used = positions
    for position in range(positions):
        word = rows[position]
        rows[position] = recipe.first_output + word
        bag_starts[position] = used
        rows[used] = recipe.first_input + word
        used += 1
        if recipe.has_subwords:
            for i in range(words.bag_starts[word], words.bag_starts[word + 1]):
                rows[used] = words.bags[i]
                used += 1
    bag_starts[positions] = used

    steps = (count + recipe.block - 1) // recipe.block * recipe.steps_per_block
    sizes[2] = used
    state = mixed(schedule.seed, 3 * first_job + 1)
    if recipe.own_noise:
        sizes[3] = _draw_own_noise(words.noise, recipe, steps, state, lanes.queue[lane], rows, used)
    else:
        sizes[3] = _draw_shared_noise(words.noise, recipe, steps, state, rows, used)


@inner
def _add_piece(
    text: Text, start: int, end: int, keep: Any, recipe: Recipe, state: Any, lanes: Lanes, lane: int
) -> None:
    """Appends the piece's words to the lane's rows, and their windows to its examples."""
    kept, examples, ids, window = lanes.rows[lane], lanes.examples[lane], text.ids, recipe.window
    count, positions = lanes.sizes[lane, 0], lanes.sizes[lane, 1]
    stretch = _stretch_of(text.starts, start) - 1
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
            if recipe.shrinks_window:
                left = right = 1 + below(state, window)
                if not recipe.averages_context:
                    right = (
                        window + 1 - left
                    )  # as uniform as the left, and now every word fills all its slots
            examples[count, 0] = position
            examples[count, 1] = max(lowest, position - left)
            examples[count, 2] = min(positions, position + right + 1)
            count += 1
    lanes.sizes[lane, 0], lanes.sizes[lane, 1] = count, positions


@inner
def _stretch_of(starts: Any, position: int) -> int:
    low, high = 0, len(starts) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if starts[middle] <= position else (low, middle)
    return low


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
def _draw_shared_noise(table: Any, recipe: Recipe, steps: int, state: Any, rows: Any, used: int) -> int:
    sets = steps // (_CYCLE * _USES) * _CYCLE + min(steps % (_CYCLE * _USES), _CYCLE)
    for _ in range(sets * recipe.shared_noise):
        state = advanced(state)
        rows[used] = recipe.first_output + drawn(state, table)
        used += 1
    return used


@inner
def _draw_own_noise(
    table: Any, recipe: Recipe, steps: int, state: Any, pool: Any, rows: Any, used: int
) -> int:
    size, spent = recipe.noise_pool, used
    for _ in range(steps * recipe.block):
        first = used
        if first >= spent:
            spent = first + size * _POOL_USES
            for i in range(size):
                state = advanced(state)
                pool[i] = drawn(state, table)
        while used < first + recipe.own_noise:
            state = advanced(state)
            word = pool[uint64(below(state, size))] if size else drawn(state, table)
            row = rows[uint64(used)] = recipe.first_output + word
            is_new = True
            for i in range(first, used):
                is_new &= rows[uint64(i)] != row
            if is_new:
                used += 1
    return used
