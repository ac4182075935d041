"""Trains on a plan, a block of inputs at a time."""

from typing import Any

from w2vgui.compiled.instructions import doubles_at, floats_at, int32s_at, integers_at, prefetch
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, load, load_int32s, splat, store, where_less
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
from w2vgui.training.kernel.plan import CYCLE, USES, noise_set
from w2vgui.training.kernel.rng import advanced, below
from w2vgui.training.kernel.step import Operands, find_dots, find_losses, find_slopes, limit_push, move

_SURE = 1 << 20


@inner
def train_blocks(
    config: KernelConfig, nearness: int, rate: float, measured: float, state: Any, worker: Worker
) -> None:
    positions, first_noise, end = worker.positions, worker.first_noise, worker.end
    rows, bag_starts = integers_at(worker.rows), integers_at(worker.bag_starts)
    listed, blocks, repeats = worker.rows, worker.blocks, floats_at(worker.repeats)
    hidden, parts, outputs, to_fetch = worker.hidden, worker.parts, worker.outputs, worker.to_fetch
    weights, dots, slopes = worker.weights, worker.dots, worker.slopes
    row_bytes, true_slots, is_cbow = config.row_bytes, config.true_slots, config.averages_context
    has_means = is_cbow or config.has_subwords
    slots = true_slots + config.own_noise + config.shared_noise
    own_slots = 0 if config.has_tiles else true_slots + config.own_noise
    inputs, shared = integers_at(worker.inputs), outputs + 8 * BLOCK * own_slots
    operands = Operands(row_bytes, inputs, outputs, own_slots, shared, slots - own_slots, config.band)
    noise_per_step = config.shared_noise + config.block * config.own_noise
    noise, step, fetched_noise, fetched = first_noise, 0, first_noise, 0
    for i in range(BLOCK):
        inputs[i] = hidden + i * row_bytes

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
            to_fetch, 0, listed, first_input, min(bag_starts[fetched], first_input + FETCHED_INPUTS)
        )
        part_slots = 0
        if has_means:
            part_slots = list_parts(is_cbow, block, rows, bag_starts, hidden, row_bytes, parts, dots)
            gather(parts, part_slots, dots, hidden, row_bytes, to_fetch, waiting)
            waiting = 0
        else:
            own_rows = positions + block[POSITION]
            _append(worker.inputs, 0, listed, own_rows, own_rows + BLOCK)
        waiting = _append(to_fetch, waiting, listed, start, fetched)

        # In a table or a refrain, the block's pairs all pull on the same few rows at once.
        block_rate = rate / max(1.0, rate * config.repeat_pull * repeats[number])
        state = advanced(state)
        for turn in range(config.steps_per_block):
            if config.has_tiles:
                pairs = _list_tile(config, address, turn, rows, nearness, shared, weights)
            else:
                pairs = _list_own_pairs(config, block, turn, rows, noise, outputs, weights)
            _append(
                shared, slots - own_slots - config.shared_noise, listed, noise, noise + config.shared_noise
            )
            noise_weights = pairs * splat(-config.noise_per_pair / (slots - true_slots))
            for slot in range(true_slots, slots):
                store(weights + slot * SLOT_BYTES, noise_weights)
            step += 1
            noise = first_noise + (noise_set(step) if config.shared_noise else step) * noise_per_step
            # A few at every step, and early enough for the first use of each set.
            wanted = (
                (step + CYCLE * USES) * noise_per_step // USES
                if config.shared_noise
                else (step + 1) * noise_per_step
            )
            wanted = min(first_noise + wanted, end)
            waiting, fetched_noise = _append(to_fetch, waiting, listed, fetched_noise, wanted), wanted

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
def _list_tile(
    config: KernelConfig,
    block: int,
    turn: int,
    rows: Any,
    nearness: int,
    outputs: int,
    weights: int,
) -> Any:
    """Fills in the true outputs and weights of a tile's step number `turn`. Returns each input's pairs."""
    first, low, high = int32s_at(block)[POSITION], load_int32s(block + 4 * LOW), load_int32s(block + 4 * HIGH)
    pairs = zero = splat(0)
    span = config.true_slots * config.steps_per_block
    for slot in range(config.true_slots):
        offset = turn + slot * config.steps_per_block
        context = first + offset - span * (offset >= span - config.margin)  # the left margin comes last
        integers_at(outputs)[slot] = rows[context]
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
def _append(target: int, used: int, rows: int, start: int, end: int) -> int:
    """Copies whole vectors, and so may write past the end."""
    for i in range(0, 8 * (end - start), VECTOR_BYTES):
        store(target + 8 * used + i, load(rows + 8 * start + i))
    return used + end - start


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
