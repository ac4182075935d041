"""Trains on a plan, a block of examples at a time."""

from typing import Any

from w2vgui.compiled.instructions import address_of, floats_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.memory import (
    BLOCK,
    FETCHED_INPUTS,
    NOISE_LOSS,
    PAIRS,
    TRUE_LOSS,
    KernelConfig,
    Memory,
)
from w2vgui.training.kernel.plan import noise_set
from w2vgui.training.kernel.rng import advanced, below
from w2vgui.training.kernel.step import Operands, find_dots, find_losses, find_slopes, limit_push, move

_SURE = 1 << 20
_EXAMPLE_BYTES = 3 * 8
# The rows listed from the first number up to the second, and from the third up to the fourth.
_Spans = tuple[int, int, int, int]


@inner
def train_blocks(
    config: KernelConfig, rate: float, measured: float, state: Any, memory: Memory, worker: int
) -> None:
    plans, scratch, sizes = memory.plans, memory.scratch, memory.plans.sizes[worker]
    count, positions, first_noise, end = sizes.examples, sizes.positions, sizes.first_noise, sizes.end
    listed, row_bytes, is_cbow = address_of(plans.rows[worker]), config.row_bytes, config.averages_context
    rows, bag_starts = integers_at(listed), integers_at(address_of(plans.bag_starts[worker]))
    hidden, before = address_of(scratch.hidden[worker]), address_of(scratch.before[worker])
    own, to_fetch = address_of(scratch.outputs[worker]), address_of(scratch.to_fetch[worker])
    signs, weights = address_of(scratch.signs[worker]), address_of(scratch.weights[worker])
    dots, slopes = address_of(scratch.dots[worker]), address_of(scratch.slopes[worker])
    losses, own_slots = address_of(scratch.losses[worker]), config.pairs_per_step + config.own_noise
    examples, slots = address_of(plans.examples[worker]), own_slots + config.shared_noise
    noise_per_step = config.shared_noise + config.block * config.own_noise
    noise, step, fresh_noise = first_noise, 0, first_noise

    for first in range(0, count, config.block):
        block, size = integers_at(examples + first * _EXAMPLE_BYTES), min(config.block, count - first)
        for i in range(size):
            spans = _input_rows(is_cbow, block, i, bag_starts)
            _gather(rows, spans, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)

        # Rows that the next block will meet for the first time are fetched while this one is worked on.
        last, _, _ = _example(block, size - 1)
        ahead = min(last + 1 + config.window, positions)
        waiting = _append(to_fetch, 0, rows, ahead, min(ahead + size, positions))
        ahead = ahead if is_cbow else last + 1
        start, stop = bag_starts[ahead], bag_starts[min(ahead + size, positions)]
        waiting = _append(to_fetch, waiting, rows, start, min(stop, start + FETCHED_INPUTS))

        # In a table or a refrain, the block's pairs all pull on the same few rows at once.
        block_rate = rate / max(1.0, rate * config.repeat_pull * _repeats(block, size, rows))
        state = advanced(state)
        for turn in range(config.steps_per_block):
            pairs = _list_pairs(config, block, size, turn, rows, noise, own, weights)
            operands = Operands(hidden, row_bytes, own, own_slots, listed + 8 * noise, config.shared_noise)
            step += 1
            noise = first_noise + (noise_set(step) if config.shared_noise else step) * noise_per_step
            if noise > fresh_noise:
                waiting = _append(to_fetch, waiting, rows, noise, min(noise + noise_per_step, end))
                fresh_noise = noise

            find_dots(operands, dots)
            if below(state, _SURE) < measured * _SURE:
                find_losses(slots, signs, weights, dots, losses)
                _add_losses(losses, config.pairs_per_step, slots, pairs, memory.tally[worker])
            if rate:
                find_slopes(slots, signs, weights, dots, block_rate, slopes)
                if config.most_push:
                    limit_push(slopes, config.pairs_per_step, slots, config.most_push)
                move(operands, slopes, to_fetch, waiting)
            waiting = 0

        for i in range(size if rate else 0):
            spans = _input_rows(is_cbow, block, i, bag_starts)
            _scatter(rows, spans, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)


@inner
def _example(block: Any, number: int) -> tuple[int, int, int]:
    return block[3 * number], block[3 * number + 1], block[3 * number + 2]


@inner
def _input_rows(averages_context: bool, block: Any, example: int, bag_starts: Any) -> _Spans:
    """An example's input is the mean of some rows: a word's, its n-grams', or its context's."""
    position, low, high = _example(block, example)
    start, end = bag_starts[position], bag_starts[position + 1]
    if averages_context:
        return bag_starts[low], start, end, bag_starts[high]
    return start, end, end, end


@inner
def _gather(rows: Any, spans: _Spans, hidden: int, before: int, row_bytes: int) -> None:
    a, b, c, d = spans
    if b - a == 1 and c == d:
        for column in range(0, row_bytes, VECTOR_BYTES):
            value = load(rows[a] + column)
            store(hidden + BLOCK * column, value)
            store(before + BLOCK * column, value)
        return
    share = splat(1 / (b - a + d - c))
    for column in range(0, row_bytes, VECTOR_BYTES):
        value = splat(0)
        for i in range(a, b + d - c):
            value = fma(share, load(rows[i + (c - b) * (i >= b)] + column), value)
        store(hidden + BLOCK * column, value)
        store(before + BLOCK * column, value)


@inner
def _scatter(rows: Any, spans: _Spans, hidden: int, before: int, row_bytes: int) -> None:
    """Each row gets the input's whole change, as in word2vec and fastText."""
    a, b, c, d = spans
    for i in range(a, b + d - c):
        row = rows[i + (c - b) * (i >= b)]
        for column in range(0, row_bytes, VECTOR_BYTES):
            change = load(hidden + BLOCK * column) - load(before + BLOCK * column)
            store(row + column, load(row + column) + change)


@inner
def _repeats(block: Any, size: int, rows: Any) -> float:
    """How many of a block's words equal another word picked at random from its windows, on average."""
    (_, low, _), (_, _, high) = _example(block, 0), _example(block, size - 1)
    matches = 0
    for position in range(low, high):
        for i in range(BLOCK):
            centre, _, _ = _example(block, min(i, size - 1))
            matches += rows[position] == rows[centre]
    return (matches - BLOCK) * size / (BLOCK * (high - low - 1))


@inner
def _list_pairs(
    config: KernelConfig, block: Any, size: int, turn: int, rows: Any, noise: int, own: int, weights: int
) -> int:
    """Fills in the outputs and weights of a block's step number `turn`, and counts its pairs."""
    outputs, weight, true_slots = integers_at(own), floats_at(weights), config.pairs_per_step
    noise_slots, pairs = config.own_noise + config.shared_noise, 0
    noise_weight = config.noise_per_pair / noise_slots
    for i in range(BLOCK):
        example = min(i, size - 1)
        position, low, high = _example(block, example)
        low += turn * true_slots
        count = min(max(high - 1 - low, 0), true_slots)
        if config.averages_context:
            count = 1
            outputs[i], weight[i] = rows[position], i < size
        else:
            for slot in range(true_slots):
                # A slot with no pair still needs a row. Its weight of zero leaves that row as it is.
                context = low + slot + (low + slot >= position) if slot < count else position
                outputs[slot * BLOCK + i] = rows[context]
                weight[slot * BLOCK + i] = (slot < count) & (i < size)
        count *= i < size
        pairs += count
        weight[true_slots * BLOCK + i] = count * noise_weight
        drawn = noise + example * config.own_noise
        for slot in range(config.own_noise):
            outputs[(true_slots + slot) * BLOCK + i] = rows[drawn + slot]
    first_noise = floats_at(weights + 4 * BLOCK * true_slots)
    for slot in range(1, noise_slots):
        for i in range(BLOCK):
            first_noise[slot * BLOCK + i] = first_noise[i]
    return pairs


@inner
def _append(target: int, used: int, rows: Any, start: int, end: int) -> int:
    for i in range(start, end):
        integers_at(target)[used] = rows[i]
        used += 1
    return used


@inner
def _add_losses(losses: int, true_slots: int, slots: int, pairs: int, tally: Any) -> None:
    true_loss = noise_loss = 0.0
    for i in range(true_slots * BLOCK):
        true_loss += floats_at(losses)[i]
    for i in range(true_slots * BLOCK, slots * BLOCK):
        noise_loss += floats_at(losses)[i]
    tally[TRUE_LOSS] += true_loss
    tally[NOISE_LOSS] += noise_loss
    tally[PAIRS] += pairs
