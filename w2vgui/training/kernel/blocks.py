"""Trains on a plan, a block of examples at a time."""

from typing import Any

import numpy as np

from w2vgui.compiled.instructions import floats_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.chance import advanced, below
from w2vgui.training.kernel.plan import NOISE_CYCLE
from w2vgui.training.kernel.state import BLOCK, FETCHED_INPUTS, Lanes, Recipe
from w2vgui.training.kernel.step import find_dots, find_losses, find_slopes, move

_SURE = 1 << 20


@inner
def train_blocks(recipe: Recipe, rate: float, measured: float, state: Any, lanes: Lanes, lane: int) -> None:
    examples, first_input, first_noise, end = (
        lanes.sizes[lane, 0],
        lanes.sizes[lane, 1],
        lanes.sizes[lane, 2],
        lanes.sizes[lane, 3],
    )
    windows, bag_starts = lanes.examples[lane], lanes.bag_starts[lane]
    listed, row_bytes = _address(lanes.rows[lane]), recipe.row_bytes
    rows = integers_at(listed)
    hidden, before = _address(lanes.hidden[lane, 0]), _address(lanes.hidden[lane, 1])
    own, soon = _address(lanes.own[lane, 0]), _address(lanes.own[lane, 1])
    terms = lanes.terms[lane]
    signs, weights, dots, slopes = (
        _address(terms[0]),
        _address(terms[1]),
        _address(terms[2]),
        _address(terms[3]),
    )
    outputs, weight, coming = integers_at(own), floats_at(weights), integers_at(soon)
    pairs_per_step, own_noise, shared_noise = recipe.pairs_per_step, recipe.own_noise, recipe.shared_noise
    owned = pairs_per_step + own_noise
    noise_weight = recipe.noise_per_pair / (own_noise + shared_noise)
    step = 0

    for first in range(0, examples, recipe.block):
        size = min(recipe.block, examples - first)
        for i in range(size):
            a, b, c, d = _input_rows(recipe.averages_context, windows, first + i, bag_starts)
            _gather(listed, a, b, c, d, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)
        state = advanced(state)
        is_measured = below(state, _SURE) < measured * _SURE

        for turn in range(recipe.steps_per_block):
            pairs = 0
            for i in range(BLOCK):
                example = first + min(i, size - 1)
                position, low, high = windows[example, 0], windows[example, 1], windows[example, 2]
                low += turn * pairs_per_step
                count = min(max(high - 1 - low, 0), pairs_per_step)
                if recipe.averages_context:
                    low, count = position - 1, 1
                count *= i < size
                pairs += count
                for slot in range(pairs_per_step):
                    at = low + slot
                    at += at >= position or recipe.averages_context
                    # A slot with no pair still needs a row. Its weight of zero leaves that row as it is.
                    outputs[slot * BLOCK + i] = rows[at if slot < count else position]
                    weight[slot * BLOCK + i] = slot < count
                weight[pairs_per_step * BLOCK + i] = count * noise_weight
                noise = first_noise + (step * recipe.block + example - first) * own_noise
                for slot in range(own_noise):
                    outputs[(pairs_per_step + slot) * BLOCK + i] = rows[noise + slot]
            for slot in range(pairs_per_step + 1, owned + shared_noise):
                for i in range(BLOCK):
                    weight[slot * BLOCK + i] = weight[pairs_per_step * BLOCK + i]

            shared = listed + 8 * (first_noise + _noise_set(step, recipe.reuse) * shared_noise)
            step += 1
            waiting = 0
            if own_noise:
                noise = first_noise + step * recipe.block * own_noise
                waiting = _append(coming, waiting, rows, noise, min(noise + recipe.block * own_noise, end))
            elif step // NOISE_CYCLE % recipe.reuse == 0:
                noise = first_noise + _noise_set(step, recipe.reuse) * shared_noise
                waiting = _append(coming, waiting, rows, noise, min(noise + shared_noise, end))
            if turn == 0:
                ahead = min(windows[first + size - 1, 0] + 1 + recipe.window, first_input)
                waiting = _append(coming, waiting, rows, ahead, min(ahead + size, first_input))
                if not recipe.averages_context:
                    ahead = windows[first + size - 1, 0] + 1
                waiting = _append(
                    coming,
                    waiting,
                    rows,
                    bag_starts[ahead],
                    min(bag_starts[min(ahead + size, first_input)], bag_starts[ahead] + FETCHED_INPUTS),
                )

            slots = owned + shared_noise
            find_dots(hidden, row_bytes, own, owned, shared, shared_noise, dots)
            if is_measured:
                find_losses(slots, signs, weights, dots, slopes)
                _add_losses(slopes, pairs_per_step * BLOCK, slots * BLOCK, pairs, lanes.tally[lane])
            if rate:
                find_slopes(slots, signs, weights, dots, rate, slopes)
                move(hidden, row_bytes, own, owned, shared, shared_noise, slopes, soon, waiting)

        if rate:
            for i in range(size):
                a, b, c, d = _input_rows(recipe.averages_context, windows, first + i, bag_starts)
                _scatter(listed, a, b, c, d, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)


@inner
def _address(array: Any) -> int:
    return np.int64(array.ctypes.data)


@inner
def _noise_set(step: int, reuse: int) -> int:
    return step // (NOISE_CYCLE * reuse) * NOISE_CYCLE + step % NOISE_CYCLE


@inner
def _append(target: Any, used: int, source: Any, start: int, end: int) -> int:
    for i in range(start, end):
        target[used] = source[i]
        used += 1
    return used


@inner
def _input_rows(averages_context: bool, windows: Any, example: int, bag_starts: Any) -> Any:
    """An input is the mean of the rows listed from a up to b, and from c up to d."""
    position = windows[example, 0]
    start, end = bag_starts[position], bag_starts[position + 1]
    if averages_context:
        return bag_starts[windows[example, 1]], start, end, bag_starts[windows[example, 2]]
    return start, end, end, end


@inner
def _gather(listed: int, a: int, b: int, c: int, d: int, hidden: int, before: int, row_bytes: int) -> None:
    rows, count = integers_at(listed), b - a + d - c
    if count == 1:
        row = rows[a if a < b else c]
        for column in range(0, row_bytes, VECTOR_BYTES):
            value = load(row + column)
            store(hidden + BLOCK * column, value)
            store(before + BLOCK * column, value)
        return
    for column in range(0, row_bytes, VECTOR_BYTES):
        value = splat(0)
        for i in range(count):
            value = fma(splat(1 / count), load(rows[a + i + (c - b) * (a + i >= b)] + column), value)
        store(hidden + BLOCK * column, value)
        store(before + BLOCK * column, value)


@inner
def _scatter(listed: int, a: int, b: int, c: int, d: int, hidden: int, before: int, row_bytes: int) -> None:
    """Each row gets the input's whole change, as in word2vec and fastText."""
    for i in range(b - a + d - c):
        row = integers_at(listed)[a + i + (c - b) * (a + i >= b)]
        for column in range(0, row_bytes, VECTOR_BYTES):
            change = load(hidden + BLOCK * column) - load(before + BLOCK * column)
            store(row + column, load(row + column) + change)


@inner
def _add_losses(losses: int, true_terms: int, terms: int, pairs: int, tally: Any) -> None:
    true_loss = noise_loss = 0.0
    for i in range(true_terms):
        true_loss += floats_at(losses)[i]
    for i in range(true_terms, terms):
        noise_loss += floats_at(losses)[i]
    tally[0] += true_loss
    tally[1] += noise_loss
    tally[2] += pairs
