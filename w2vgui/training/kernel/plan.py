"""Turns a piece of text into blocks, and lists every row that training on them will touch."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.instructions import floats_at, int32s_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import load_int32s, magnitude, splat, store, where_less
from w2vgui.training.kernel.memory import (
    BLOCK,
    BLOCK_BYTES,
    HIGH,
    LOW,
    POSITION,
    WORD,
    KernelConfig,
    Task,
    Text,
    Words,
    Worker,
)
from w2vgui.training.kernel.rng import NOISE, THINNING, WINDOWS, advanced, below, drawn, job_state, mixed

_FARTHEST = 100  # windows of text that are searched for context outside the piece, however much is thinned
# A set of shared noise words serves _USES steps, so it is fetched once. They lie _CYCLE steps apart,
# since steps that are next to each other have the same words, and would learn less.
_USES, _CYCLE = 4, 8
# A pair's own noise words come from a random pool that stays in the cache until each has had _POOL_USES.
# By symmetry, every set of different words is still equally likely for every pair.
_POOL_USES = 32


@inner
def plan(task: Task, first_job: int, worker: Worker) -> None:
    text, words, config, schedule = task
    rows, bag_starts = integers_at(worker.rows), integers_at(worker.bag_starts)
    passages, positions = int32s_at(worker.passages), 0
    pieces, length = schedule.pieces, len(text.ids)
    for job in range(first_job, min(first_job + schedule.bundle, schedule.jobs)):
        opening = below(mixed(schedule.seed, -1 - job // pieces), pieces)  # each epoch has its own
        piece = (opening + job % pieces * schedule.stride) % pieces
        start, end = np.int64(piece / pieces * length), np.int64((piece + 1) / pieces * length)
        state = job_state(schedule.seed, job, THINNING)
        positions = _add_piece(text, words, config.window, start, end, state, rows, passages, positions)

    blocks, repeats = worker.blocks, worker.repeats
    state = job_state(schedule.seed, first_job, WINDOWS)
    count = _cut_blocks(config, state, rows, passages, positions, blocks)
    for number in range(count):
        _count_repeats(blocks + number * BLOCK_BYTES, rows, repeats + 4 * number)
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

    steps = count * config.steps_per_block
    worker.block_count, worker.positions, worker.first_noise = count, positions, used
    state = job_state(schedule.seed, first_job, NOISE)
    if config.own_noise:
        pool = int32s_at(worker.noise_pool)
        worker.end = _draw_own_noise(words.noise, config, steps, state, pool, rows, used)
    else:
        worker.end = _draw_shared_noise(words.noise, config, steps, state, rows, used)


@inner
def _add_piece(
    text: Text,
    words: Words,
    window: int,
    start: int,
    end: int,
    state: Any,
    kept: Any,
    passages: Any,
    positions: int,
) -> int:
    """Appends the piece's words to `kept` and their bounds to `passages`, and returns the new length."""
    ids, stretch, after = text.ids, -1, len(text.starts) - 1
    while after - stretch > 1:  # finds the stretch before the piece's first
        middle = (stretch + after) // 2
        stretch, after = (middle, after) if text.starts[middle + 1] <= start else (stretch, middle)
    while text.starts[stretch + 1] < end:
        stretch += 1
        if text.skipped[stretch]:
            continue
        # The words on each side of the piece are context here, but are the examples of other pieces.
        first = max(text.starts[stretch], start - window * _FARTHEST)
        last = min(text.starts[stretch + 1], end + window * _FARTHEST)
        inside, outside, lowest = max(first, start), min(last, end), positions
        own, state = _thin(ids, inside - 1, first - 1, -1, window, words, state, kept, lowest)
        for i in range((own - lowest) // 2):
            kept[lowest + i], kept[own - 1 - i] = kept[own - 1 - i], kept[lowest + i]
        own_end, state = _thin(ids, inside, outside, 1, end - start, words, state, kept, own)
        positions, state = _thin(ids, outside, last, 1, window, words, state, kept, own_end)
        for position in range(lowest, positions):
            is_example = own <= position < own_end and positions - lowest > 1
            passages[2 * position], passages[2 * position + 1] = lowest * is_example, positions * is_example
    return positions


@inner
def _cut_blocks(
    config: KernelConfig, state: Any, words: Any, passages: Any, positions: int, blocks: int
) -> int:
    """Deals the positions out to blocks, and returns how many of those have any pairs."""
    size, spacing, window, margin, count = config.block, config.spacing, config.window, config.margin, 0
    # From a random start, each word is as likely to have any one place in its block as any other.
    for run in range(-below(state, size), positions, size * spacing):
        for first in range(run, run + spacing):
            state = advanced(state)
            left = right = window
            if config.shrinks_window:
                left = right = 1 + below(state, window)
                if not config.averages_context:  # as uniform as the left, and every step has a pair
                    right = window + 1 - left
            block, pairs = int32s_at(blocks + count * BLOCK_BYTES), 0
            for i in range(BLOCK):
                position, low, high, word = first + i * spacing, 0, 0, -1
                if i < size and 0 <= position < positions and passages[2 * position + 1]:
                    if config.has_tiles:
                        left, right = min(window, margin + i), min(window, margin + size - 1 - i)
                    low = max(passages[2 * position], position - left)
                    high, word = min(passages[2 * position + 1], position + right + 1), words[position]
                block[POSITION + i], block[WORD + i] = position, word
                block[LOW + i], block[HIGH + i] = low, high
                pairs += high - low
            count += pairs > 0
    return count


@inner
def _count_repeats(address: int, words: Any, result: int) -> None:
    """Overwrites a vector's worth at `result`, and leaves the answer in its first float."""
    block, own_words, matches = int32s_at(address), load_int32s(address + 4 * WORD), splat(0)
    seen, reached, repeats = 0, 0, 0.0
    for i in range(BLOCK):
        for position in range(max(reached, block[LOW + i]), block[HIGH + i]):
            difference = magnitude(own_words - splat(words[position]))
            matches = matches + where_less(difference, splat(0.5), splat(1), splat(0))
            seen += 1
        reached = max(reached, block[HIGH + i])
        repeats -= block[HIGH + i] > 0  # each word matches itself
    store(result, matches)
    for i in range(BLOCK):
        repeats += floats_at(result)[i]
    floats_at(result)[0] = repeats / max(seen - 1, 1)


@inner
def _thin(
    ids: Any, start: int, end: int, direction: int, most: int, words: Words, state: Any, kept: Any, used: int
) -> Any:
    """Appends up to `most` words that have a vector and survive the thinning."""
    limit, last, size = used + most, uint64(len(words.keep) - 1), uint64(len(words.noise))
    while start != end and used < limit:
        word = kept[used] = uint64(ids[uint64(start)])
        state = advanced(state)
        used += ((state >> uint64(32)) <= uint64(words.keep[min(word, last)])) & (word < size)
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
