"""Turns a piece of text into examples, and lists every row that training on them will touch."""

from typing import Any

import numpy as np
from numba import uint64

from w2vgui.compiled.jit import inner
from w2vgui.training.kernel.chance import advanced, below, drawn
from w2vgui.training.kernel.state import Lanes, Recipe, Text, Words

_FARTHEST = 100  # windows of text that are searched for context outside the piece, however much is thinned
# A set of shared noise words serves _USES steps, so it is fetched once. They lie _CYCLE steps apart,
# since steps that are next to each other have the same words, and would learn less.
_USES, _CYCLE = 4, 8


@inner
def plan(
    text: Text, start: int, end: int, words: Words, recipe: Recipe, state: Any, lanes: Lanes, lane: int
) -> None:
    rows, examples, bag_starts = lanes.rows[lane], lanes.examples[lane], lanes.bag_starts[lane]
    positions = count = 0
    stretch = _stretch_of(text.starts, start)
    while text.starts[stretch] < end:
        if not text.skipped[stretch]:
            first, last = text.starts[stretch], text.starts[stretch + 1]
            inside, outside, margin = max(first, start), min(last, end), recipe.window * _FARTHEST
            # The words on each side of the piece are context, but are examples of other pieces.
            lowest = positions
            own, state = _thin(
                text.ids,
                inside - 1,
                max(first, inside - margin) - 1,
                -1,
                recipe.window,
                words.keep,
                state,
                rows,
                positions,
            )
            for i in range((own - lowest) // 2):
                rows[lowest + i], rows[own - 1 - i] = rows[own - 1 - i], rows[lowest + i]
            own_end, state = _thin(text.ids, inside, outside, 1, end - start, words.keep, state, rows, own)
            positions, state = _thin(
                text.ids,
                outside,
                min(last, outside + margin),
                1,
                recipe.window,
                words.keep,
                state,
                rows,
                own_end,
            )
            if positions - lowest > 1:
                for position in range(own, own_end):
                    state = advanced(state)
                    left = right = recipe.window
                    if recipe.shrinks_window:
                        # Each side is uniform on 1…window, but their sum is fixed, so no work is wasted.
                        left = 1 + below(state, recipe.window)
                        right = recipe.window + 1 - left
                    examples[count, 0] = position
                    examples[count, 1] = max(lowest, position - left)
                    examples[count, 2] = min(positions, position + right + 1)
                    count += 1
        stretch += 1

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

    sizes = lanes.sizes[lane]
    sizes[0], sizes[1], sizes[2] = count, positions, used
    steps = (count + recipe.block - 1) // recipe.block * recipe.steps_per_block
    sizes[3] = _draw_noise(words.noise, recipe, steps, advanced(state), rows, used)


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
def _draw_noise(table: Any, recipe: Recipe, steps: int, state: Any, rows: Any, used: int) -> int:
    sets = steps // (_CYCLE * _USES) * _CYCLE + min(steps % (_CYCLE * _USES), _CYCLE)
    for _ in range(sets * recipe.shared_noise):
        state = advanced(state)
        rows[used] = recipe.first_output + drawn(state, table)
        used += 1
    if recipe.own_noise:
        for _ in range(steps * recipe.block):
            first = used
            while used < first + recipe.own_noise:
                state = advanced(state)
                row = rows[used] = recipe.first_output + drawn(state, table)
                is_new = True
                for i in range(first, used):
                    is_new &= rows[i] != row
                used += is_new
    return used
