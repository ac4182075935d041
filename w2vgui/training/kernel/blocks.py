"""Trains on a plan, a block of examples at a time."""

from typing import Any

from w2vgui.compiled.instructions import address_of, floats_at, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES
from w2vgui.training.kernel.chance import advanced, below
from w2vgui.training.kernel.inputs import gather, input_rows, scatter
from w2vgui.training.kernel.plan import noise_set
from w2vgui.training.kernel.state import BLOCK, FETCHED_INPUTS, Lanes, Recipe
from w2vgui.training.kernel.step import find_dots, find_losses, find_slopes, limit_push, move

_SURE = 1 << 20


@inner
def train_blocks(recipe: Recipe, rate: float, measured: float, state: Any, lanes: Lanes, lane: int) -> None:
    count, positions = lanes.sizes[lane, 0], lanes.sizes[lane, 1]
    first_noise, end = lanes.sizes[lane, 2], lanes.sizes[lane, 3]
    listed, row_bytes, is_cbow = address_of(lanes.rows[lane]), recipe.row_bytes, recipe.averages_context
    rows, examples = integers_at(listed), integers_at(address_of(lanes.examples[lane]))
    bag_starts = integers_at(address_of(lanes.bag_starts[lane]))
    hidden, before = address_of(lanes.hidden[lane, 0]), address_of(lanes.hidden[lane, 1])
    own, soon = address_of(lanes.own[lane, 0]), address_of(lanes.own[lane, 1])
    signs, weights = address_of(lanes.terms[lane, 0]), address_of(lanes.terms[lane, 1])
    dots, slopes = address_of(lanes.terms[lane, 2]), address_of(lanes.terms[lane, 3])
    owned, sharing = recipe.pairs_per_step + recipe.own_noise, recipe.shared_noise
    noise_per_step = sharing + recipe.block * recipe.own_noise
    noise, step, fresh_noise = first_noise, 0, first_noise

    for first in range(0, count, recipe.block):
        size = min(recipe.block, count - first)
        for i in range(size):
            runs = input_rows(is_cbow, examples, first + i, bag_starts)
            gather(rows, runs, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)

        # Rows that the next block will meet for the first time are fetched while this one is worked on.
        following = examples[3 * (first + size - 1)] + 1
        ahead = min(following + recipe.window, positions)
        waiting = _append(soon, 0, rows, ahead, min(ahead + size, positions))
        ahead = ahead if is_cbow else following
        start, stop = bag_starts[ahead], bag_starts[min(ahead + size, positions)]
        waiting = _append(soon, waiting, rows, start, min(stop, start + FETCHED_INPUTS))

        # In a table or a refrain, the block's pairs all pull on the same few rows at once.
        block_rate = rate / max(1.0, rate * recipe.repeat_pull * _repeats(examples, first, size, rows))
        state = advanced(state)
        for turn in range(recipe.steps_per_block):
            pairs = _list_pairs(recipe, examples, first, size, turn, rows, noise, own, weights)
            shared = listed + 8 * noise
            step += 1
            noise = first_noise + (noise_set(step) if sharing else step) * noise_per_step
            if noise > fresh_noise:
                waiting = _append(soon, waiting, rows, noise, min(noise + noise_per_step, end))
                fresh_noise = noise

            find_dots(hidden, row_bytes, own, owned, shared, sharing, dots)
            if below(state, _SURE) < measured * _SURE:
                find_losses(owned + sharing, signs, weights, dots, slopes)
                _add_losses(slopes, recipe.pairs_per_step, owned + sharing, pairs, lanes.tally[lane])
            if rate:
                find_slopes(owned + sharing, signs, weights, dots, block_rate, slopes)
                if recipe.most_push:
                    limit_push(slopes, recipe.pairs_per_step, owned + sharing, recipe.most_push)
                move(hidden, row_bytes, own, owned, shared, sharing, slopes, soon, waiting)
            waiting = 0

        for i in range(size if rate else 0):
            runs = input_rows(is_cbow, examples, first + i, bag_starts)
            scatter(rows, runs, hidden + i * VECTOR_BYTES, before + i * VECTOR_BYTES, row_bytes)


@inner
def _repeats(examples: Any, first: int, size: int, rows: Any) -> float:
    """How many of a block's words equal another word picked at random from its windows, on average."""
    low, high = examples[3 * first + 1], examples[3 * (first + size - 1) + 2]
    matches = 0
    for position in range(low, high):
        for i in range(BLOCK):
            matches += rows[position] == rows[examples[3 * (first + min(i, size - 1))]]
    return (matches - BLOCK) * size / (BLOCK * (high - low - 1))


@inner
def _list_pairs(
    recipe: Recipe,
    examples: Any,
    first: int,
    size: int,
    turn: int,
    rows: Any,
    noise: int,
    own: int,
    weights: int,
) -> int:
    """Fills in the outputs and weights of a block's step number `turn`, and counts its pairs."""
    outputs, weight, true_slots = integers_at(own), floats_at(weights), recipe.pairs_per_step
    noise_slots, pairs = recipe.own_noise + recipe.shared_noise, 0
    noise_weight = recipe.noise_per_pair / noise_slots
    for i in range(BLOCK):
        example = first + min(i, size - 1)
        position, low = examples[3 * example], examples[3 * example + 1] + turn * true_slots
        count = min(max(examples[3 * example + 2] - 1 - low, 0), true_slots)
        if recipe.averages_context:
            count = 1
            outputs[i], weight[i] = rows[position], i < size
        else:
            for slot in range(true_slots):
                # A slot with no pair still needs a row. Its weight of zero leaves that row as it is.
                context = low + slot + (low + slot >= position) if slot < count else position
                outputs[slot * BLOCK + i], weight[slot * BLOCK + i] = (
                    rows[context],
                    (slot < count) & (i < size),
                )
        count *= i < size
        pairs += count
        weight[true_slots * BLOCK + i] = count * noise_weight
        for slot in range(recipe.own_noise):
            outputs[(true_slots + slot) * BLOCK + i] = rows[
                noise + (example - first) * recipe.own_noise + slot
            ]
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
    tally[0] += true_loss
    tally[1] += noise_loss
    tally[2] += pairs
