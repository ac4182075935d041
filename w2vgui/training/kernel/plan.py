"""Turns a piece of text into blocks, and lists every row that training on them will touch."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.instructions import CACHE_LINE, address_of, floats_at, int32s_at, integers_at, prefetch
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import (
    LANES,
    lane_numbers,
    load_int32s,
    magnitude,
    registers,
    splat,
    store_int32s,
    store_totals,
    where_less,
)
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
# A set of shared noise words serves USES steps, so it is fetched once. They lie CYCLE steps apart,
# since steps that are next to each other have the same words, and would learn less.
USES, CYCLE = 4, 8
# A pair's own noise words come from a random pool that stays in the cache until each has had _POOL_USES.
# By symmetry, every set of different words is still equally likely for every pair.
_POOL_USES = 32


@inner
def plan(task: Task, first_job: int, worker: Worker) -> None:
    text, words, config, schedule = task
    rows, bag_starts = integers_at(worker.rows), integers_at(worker.bag_starts)
    kept, positions = int32s_at(worker.words), _pad(worker, 0, config.padding)
    pieces, length = schedule.pieces, len(text.ids)
    for job in range(first_job, min(first_job + schedule.bundle, schedule.jobs)):
        opening = below(mixed(schedule.seed, -1 - job // pieces), pieces)  # each epoch has its own
        piece = (opening + job % pieces * schedule.stride) % pieces
        start, end = np.int64(piece / pieces * length), np.int64((piece + 1) / pieces * length)
        state = job_state(schedule.seed, job, THINNING)
        positions = _add_piece(text, words, config.window, start, end, state, worker, positions)
    positions = _pad(worker, positions, config.padding)

    state = job_state(schedule.seed, first_job, WINDOWS)
    if config.has_tiles:
        count = _cut_tiles(config, state, worker, positions)
    else:
        count = _cut_blocks(config, state, worker, positions)
    used = positions
    for position in range(positions):
        word = kept[position]
        rows[position] = config.first_output + 2 * word
        bag_starts[position] = used
        rows[used] = config.first_input + 2 * word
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
def _pad(worker: Worker, start: int, length: int) -> int:
    for position in range(start, start + length):
        int32s_at(worker.words)[position] = 0
    _fill(worker.highs, start, start + length, 0)
    return start + length


@inner
def _fill(address: int, start: int, end: int, value: int) -> None:
    """May write past the end."""
    for position in range(start, end, LANES):
        store_int32s(address + 4 * position, splat(value))


@inner
def _add_piece(
    text: Text, words: Words, window: int, start: int, end: int, state: Any, worker: Worker, positions: int
) -> int:
    """Appends the piece's words and their bounds to the worker's, and returns the new length."""
    for address in range(address_of(text.ids, start), address_of(text.ids, end), CACHE_LINE):
        prefetch(address)
    kept = int32s_at(worker.words)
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
        _fill(worker.lows, own, own_end, lowest)
        _fill(worker.highs, lowest, own, 0)
        _fill(worker.highs, own, own_end, positions * (positions - lowest > 1))
        _fill(worker.highs, own_end, positions, 0)
    return positions


@inner
def _cut_blocks(config: KernelConfig, state: Any, worker: Worker, positions: int) -> int:
    """Deals the positions out to blocks, and returns how many of those have any pairs."""
    size, spacing, window, count = config.block, config.spacing, config.window, 0
    words, lows, highs = int32s_at(worker.words), int32s_at(worker.lows), int32s_at(worker.highs)
    reach = below(advanced(state), window)  # the windows take turns, which the processor can foresee
    # From a random start, each word is as likely to have any one place in its block as any other.
    for run in range(config.padding - below(state, size), positions, size * spacing):
        for first in range(run, run + spacing):
            left = right = window
            if config.shrinks_window:
                left = right = reach = reach * (reach < window) + 1
                if not config.averages_context:  # as uniform as the left, and every step has a pair
                    right = window + 1 - left
            address = worker.blocks + count * BLOCK_BYTES
            block = int32s_at(address)
            for i in range(BLOCK):
                position, low, high, word = first + i * spacing, 0, 0, -1
                if i < size and position < positions and highs[position]:
                    low = max(lows[position], position - left)
                    high, word = min(highs[position], position + right + 1), words[position]
                block[POSITION + i], block[WORD + i] = position, word
                block[LOW + i], block[HIGH + i] = low, high
            own_words, places = load_int32s(address + 4 * WORD), load_int32s(address + 4 * POSITION)
            start = max(first - window, 0)
            end = min(first + BLOCK + window, positions)
            count += _count_repeats(worker, count, own_words, places, start, end)
    return count


@inner
def _cut_tiles(config: KernelConfig, state: Any, worker: Worker, positions: int) -> int:
    """The same for tiles, whose positions lie side by side, and so are worked on as one vector."""
    size, margin, count, lanes, zero = config.block, config.margin, 0, lane_numbers(), splat(0)
    window = splat(config.window)
    left = _least(window, splat(margin) + lanes)
    right = _least(window, splat(margin + size - 1) - lanes) + splat(1)
    for first in range(config.padding - below(state, size), positions - config.padding, size):
        block, places = worker.blocks + count * BLOCK_BYTES, splat(first) + lanes
        end = where_less(lanes, splat(size), load_int32s(worker.highs + 4 * first), zero)
        start = places - _least(left, places - load_int32s(worker.lows + 4 * first))
        own_words = where_less(zero, end, load_int32s(worker.words + 4 * first), splat(-1))
        store_int32s(block + 4 * POSITION, places)
        store_int32s(block + 4 * LOW, where_less(zero, end, start, zero))
        store_int32s(block + 4 * HIGH, where_less(zero, end, _least(end, places + right), zero))
        count += _count_repeats(worker, count, own_words, places, first - margin, first + size + margin)
    return count


@inner
def _least(x: Any, y: Any) -> Any:
    return where_less(x, y, x, y)


@inner
def _count_repeats(worker: Worker, block: int, own_words: Any, places: Any, start: int, end: int) -> bool:
    """Compares a block's words with those from `start` up to `end`. Returns whether it has any words."""
    sums, zero, one = registers(), splat(0), splat(1)
    is_word = where_less(lane_numbers(), splat(BLOCK), where_less(own_words, zero, zero, one), zero)
    matches = where_less(places, splat(end), splat(-1), zero)  # since those words match themselves
    for position in range(start, end):
        difference = magnitude(own_words - splat(int32s_at(worker.words)[position]))
        matches = matches + where_less(difference, splat(0.5), one, zero)
    sums[0], sums[1] = matches * is_word, is_word
    store_totals(worker.repeats + 4 * block, sums)  # the later blocks' places serve as scratch
    totals = floats_at(worker.repeats + 4 * block)
    totals[0] /= np.float32(max(end - start - 1, 1))
    return totals[1] > 0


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
    return step // (CYCLE * USES) * CYCLE + step % CYCLE


@inner
def _draw_shared_noise(table: Any, config: KernelConfig, steps: int, state: Any, rows: Any, used: int) -> int:
    sets = steps // (CYCLE * USES) * CYCLE + min(steps % (CYCLE * USES), CYCLE)
    entry = below(state, len(table))
    for _ in range(sets * config.shared_noise):  # in order, since random entries would miss the cache
        state, entry = advanced(state), (entry + 1) * (entry + 1 < len(table))
        rows[used] = config.first_output + 2 * drawn(state, table, entry)
        used += 1
    return used


@inner
def _any_word(state: Any, table: Any) -> int:
    return drawn(mixed(0, state), table, below(state, len(table)))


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
                pool[i] = _any_word(state, table)
        while used < first + config.own_noise:
            state = advanced(state)
            word = pool[uint64(below(state, size))] if size else _any_word(state, table)
            row = rows[uint64(used)] = config.first_output + 2 * word
            is_new = True
            for i in range(first, used):
                is_new &= rows[uint64(i)] != row
            if is_new:
                used += 1
    return used
