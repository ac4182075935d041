"""Trains on a plan, a block of inputs at a time."""

from typing import Any

from w2vgui.compiled.instructions import doubles_at, floats_at, int32s_at, integers_at, prefetch
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import load, load_int32s, splat, store, where_less
from w2vgui.training.kernel.means import gather, list_parts, scatter
from w2vgui.training.kernel.memory import (
    BLOCK,
    BLOCK_BYTES,
    FETCHED_INPUTS,
    HIGH,
    LOW,
    NOISE_LOSS,
    PAIRS,
    POSITION,
    SLOT_BYTES,
    TRUE_LOSS,
    KernelConfig,
    Worker,
)
from w2vgui.training.kernel.plan import noise_set
from w2vgui.training.kernel.rng import advanced, below
from w2vgui.training.kernel.step import Operands, find_dots, find_losses, find_slopes, limit_push, move

_SURE = 1 << 20


@inner
def train_blocks(
    config: KernelConfig, nearness: int, rate: float, measured: float, state: Any, worker: Worker
) -> None:
    positions, first_noise, end = worker.positions, worker.first_noise, worker.end
    rows, bag_starts = integers_at(worker.rows), integers_at(worker.bag_starts)
    blocks, repeats = worker.blocks, floats_at(worker.repeats)
    hidden, parts, outputs, to_fetch = worker.hidden, worker.parts, worker.outputs, worker.to_fetch
    weights, dots, slopes = worker.weights, worker.dots, worker.slopes
    row_bytes, true_slots, is_cbow = config.row_bytes, config.true_slots, config.averages_context
    has_means = is_cbow or config.has_subwords
    slots = true_slots + config.own_noise + config.shared_noise
    own_slots = 0 if config.has_tiles else true_slots + config.own_noise
    inputs, shared = integers_at(worker.inputs), outputs + 8 * BLOCK * own_slots
    operands = Operands(row_bytes, inputs, outputs, own_slots, shared, slots - own_slots)
    noise_per_step = config.shared_noise + config.block * config.own_noise
    noise, step, fresh_noise, fetched = first_noise, 0, first_noise, 0

    for number in range(worker.block_count):
        address = blocks + number * BLOCK_BYTES
        block = int32s_at(address)
        prefetch(address + 4 * BLOCK_BYTES)
        # Rows that a later block will meet for the first time are fetched while this one is worked on.
        start = max(fetched, block[POSITION])
        ahead = block[POSITION] + 2 * config.block * config.spacing + config.window
        fetched = max(start, min(ahead, start + config.block + 2, positions))
        first_input = bag_starts[start]
        waiting = _append(
            to_fetch, 0, rows, first_input, min(bag_starts[fetched], first_input + FETCHED_INPUTS)
        )
        part_slots = 0
        if has_means:
            part_slots = list_parts(is_cbow, block, rows, bag_starts, hidden, row_bytes, parts, dots)
            gather(parts, part_slots, dots, hidden, row_bytes, to_fetch, waiting)
            waiting = 0
        waiting = _append(to_fetch, waiting, rows, start, fetched)
        for i in range(BLOCK):
            position = _within(block[POSITION + i], positions)
            inputs[i] = hidden + i * row_bytes if has_means else rows[positions + position]

        # In a table or a refrain, the block's pairs all pull on the same few rows at once.
        block_rate = rate / max(1.0, rate * config.repeat_pull * repeats[number])
        state = advanced(state)
        for turn in range(config.steps_per_block):
            if config.has_tiles:
                pairs = _list_tile(config, address, turn, rows, positions, nearness, shared, weights)
            else:
                pairs = _list_own_pairs(config, block, turn, rows, noise, outputs, weights)
            _append(shared, slots - own_slots - config.shared_noise, rows, noise, noise + config.shared_noise)
            noise_weights = pairs * splat(-config.noise_per_pair / (slots - true_slots))
            for slot in range(true_slots, slots):
                store(weights + slot * SLOT_BYTES, noise_weights)
            step += 1
            noise = first_noise + (noise_set(step) if config.shared_noise else step) * noise_per_step
            if noise > fresh_noise:
                waiting = _append(to_fetch, waiting, rows, noise, min(noise + noise_per_step, end))
                fresh_noise = noise

            find_dots(operands, dots)
            if below(state, _SURE) < measured * _SURE:
                find_losses(slots, weights, dots, slopes)
                _add_losses(slopes, weights, true_slots, slots, doubles_at(worker.tally))
            if rate:
                find_slopes(slots, weights, dots, block_rate, slopes)
                if config.most_push:
                    limit_push(slopes, true_slots, slots, config.most_push)
                move(operands, slopes, to_fetch, waiting)
            waiting = 0

        if has_means and rate:
            scatter(parts, part_slots, hidden, row_bytes)


@inner
def _within(position: int, positions: int) -> int:
    """A slot with no pair still needs a row. Its weight of zero leaves that row as it is."""
    return min(max(position, 0), positions - 1)


@inner
def _list_tile(
    config: KernelConfig,
    block: int,
    turn: int,
    rows: Any,
    positions: int,
    nearness: int,
    outputs: int,
    weights: int,
) -> Any:
    """Fills in the true outputs and weights of a tile's step number `turn`. Returns each input's pairs."""
    first, low, high = int32s_at(block)[POSITION], load_int32s(block + 4 * LOW), load_int32s(block + 4 * HIGH)
    pairs = zero = splat(0)
    for slot in range(config.true_slots):
        context = first - config.margin + turn + slot * config.steps_per_block
        integers_at(outputs)[slot] = rows[_within(context, positions)]
        place, weight = splat(context), load(nearness + 4 * (first - context))
        weight = where_less(place, low, zero, where_less(place, high, weight, zero))
        store(weights + slot * SLOT_BYTES, weight)
        pairs = pairs + weight
    return pairs


@inner
def _list_own_pairs(
    config: KernelConfig, block: Any, turn: int, rows: Any, noise: int, own: int, weights: int
) -> Any:
    """The same where each input has one true output of its own, and perhaps its own noise words."""
    outputs = integers_at(own)
    for i in range(BLOCK):
        position, low, high = block[POSITION + i], block[LOW + i], block[HIGH + i]
        target = position if config.averages_context else low + turn + (low + turn >= position)
        is_pair = low + turn < high - 1
        outputs[i], floats_at(weights)[i] = rows[target * is_pair], is_pair
        drawn = noise + min(i, config.block - 1) * config.own_noise
        for slot in range(config.own_noise):
            outputs[(1 + slot) * BLOCK + i] = rows[drawn + slot]
    return load(weights)


@inner
def _append(target: int, used: int, rows: Any, start: int, end: int) -> int:
    for i in range(start, end):
        integers_at(target)[used] = rows[i]
        used += 1
    return used


@inner
def _add_losses(losses: int, weights: int, true_slots: int, slots: int, tally: Any) -> None:
    true_loss = noise_loss = pairs = 0.0
    for i in range(true_slots * BLOCK):
        true_loss += floats_at(losses)[i]
        pairs += floats_at(weights)[i]
    for i in range(true_slots * BLOCK, slots * BLOCK):
        noise_loss += floats_at(losses)[i]
    tally[TRUE_LOSS] += true_loss
    tally[NOISE_LOSS] += noise_loss
    tally[PAIRS] += pairs
