"""The update of `reference.py` for BLOCK inputs at once, in vector instructions.

Each loop is shaped to fill the 16 vector registers of AVX2, so that it multiplies more than it loads.
"""

import math
from typing import Any, NamedTuple

from w2vgui.compiled.instructions import CACHE_LINE, floats_at, integers_at, prefetch_to_write
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import (
    VECTOR_BYTES,
    fma,
    load,
    magnitude,
    registers,
    splat,
    store,
    store_totals,
    where_less,
)
from w2vgui.training.kernel.band import find_band_dots, move_band
from w2vgui.training.kernel.memory import BLOCK, SLOT_BYTES

CUT = 6.0  # a pair that is right by this much takes no step; a wrong one must, or it would stay wrong


class Operands(NamedTuple):
    """Where a step's vectors are."""

    row_bytes: int
    inputs: Any  # the addresses of BLOCK rows
    own: int  # a list of BLOCK outputs for each of the first slots
    own_slots: int
    shared: int  # a list of one output for each of the later slots, which are even in number
    shared_slots: int
    band: int  # as in KernelConfig


@inner
def find_dots(operands: Operands, dots: int) -> None:
    row_bytes, inputs, own, own_slots, shared, shared_slots, band = operands
    for slot in range(own_slots):
        rows, sums = integers_at(own + 8 * BLOCK * slot), registers()
        for column in range(0, row_bytes, VECTOR_BYTES):
            for i in range(BLOCK):
                sums[i] = fma(load(inputs[i] + column), load(rows[i] + column), sums[i])
        store_totals(dots + slot * SLOT_BYTES, sums)
    find_band_dots(band, inputs, integers_at(shared), row_bytes, dots)
    for slot in range(BLOCK if band else 0, shared_slots, 2):
        rows, sums = integers_at(shared + 8 * slot), registers()
        for column in range(0, row_bytes, VECTOR_BYTES):
            first, second = load(rows[0] + column), load(rows[1] + column)
            for i in range(BLOCK):
                x = load(inputs[i] + column)
                sums[i], sums[BLOCK + i] = fma(x, first, sums[i]), fma(x, second, sums[BLOCK + i])
        store_totals(dots + (own_slots + slot) * SLOT_BYTES, sums)


@inner
def _exp(z: Any) -> Any:
    """As (the Taylor series of exp(z / 32)) ** 32: within 1e-4 of the truth for |z| < 6."""
    one, t = splat(1), z * splat(1 / 32)
    e = fma(t, fma(t, fma(t, fma(t, splat(1 / 24), splat(1 / 6)), splat(0.5)), one), one)
    for _ in range(5):
        e = e * e
    return e


@inner
def _margins(weight: Any, dot: Any) -> Any:
    """By how much each pair is right."""
    return where_less(weight, splat(0), splat(0) - dot, dot)


@inner
def find_slopes(slots: int, weights: int, dots: int, rate: float, slopes: int) -> None:
    """How far each pair moves: rate × weight × σ(−margin)."""
    # In two loops, since the processor overlaps the turns of one long loop poorly.
    for at in range(0, slots * SLOT_BYTES, VECTOR_BYTES):
        z = _margins(load(weights + at), load(dots + at))
        odds = _exp(where_less(z, splat(-20), splat(-20), z))
        store(slopes + at, where_less(z, splat(CUT), odds, splat(math.inf)))
    for at in range(0, slots * SLOT_BYTES, VECTOR_BYTES):
        store(slopes + at, load(weights + at) * splat(rate) / (splat(1) + load(slopes + at)))


@inner
def limit_push(slopes: int, first_noise: int, slots: int, most: float) -> None:
    """Shortens the step of each input whose noise slopes add up to more than `most`.

    A new word gives every noise word a chance of ½. Many of them would throw it far past its place.
    """
    pushes, slope = splat(0), floats_at(slopes)
    for slot in range(first_noise, slots):
        pushes = pushes - load(slopes + slot * SLOT_BYTES)
    store(slopes + slots * SLOT_BYTES, pushes)
    for i in range(BLOCK):
        push = slope[slots * BLOCK + i]
        for slot in range(slots if push > most else 0):
            slope[slot * BLOCK + i] *= most / push


@inner
def find_losses(slots: int, weights: int, dots: int, losses: int) -> None:
    """Each pair's |weight| × −ln σ(margin)."""
    for at in range(0, slots * SLOT_BYTES, VECTOR_BYTES):
        weight = load(weights + at)
        z = _margins(weight, load(dots + at))
        size = magnitude(z)
        e = where_less(size, splat(20), _exp(splat(0) - size), splat(0))
        s = e / (splat(2) + e)  # ln(1 + e) is twice atanh(s), whose series is short
        s2 = s * s
        series = fma(s2, fma(s2, fma(s2, splat(2 / 9), splat(2 / 7)), splat(2 / 5)), splat(2 / 3))
        loss = fma(s, fma(s2, series, splat(2)), (size - z) * splat(0.5))
        store(losses + at, loss * magnitude(weight))


@inner
def fetch(to_fetch: int, waiting: int, column: int) -> None:
    """Starts to fetch one column of the rows listed at `to_fetch`. All at once would stall the processor."""
    if column % CACHE_LINE == 0:
        for i in range(waiting):
            prefetch_to_write(integers_at(to_fetch)[i] + column)


@inner
def move(operands: Operands, slopes: int, to_fetch: int, waiting: int) -> None:
    """Moves inputs and outputs along each other, a column at a time."""
    row_bytes, inputs, own, own_slots, shared, shared_slots, band = operands
    for column in range(0, row_bytes, VECTOR_BYTES):
        fetch(to_fetch, waiting, column)
        old, change = registers(), registers()
        for i in range(BLOCK):
            old[i] = load(inputs[i] + column)
        for slot in range(own_slots):
            rows, slope = integers_at(own + 8 * BLOCK * slot), floats_at(slopes + slot * SLOT_BYTES)
            for i in range(BLOCK):
                address, step = rows[i] + column, splat(slope[i])
                output = load(address)
                change[i] = fma(step, output, change[i])
                store(address, fma(step, old[i], output))
        move_band(band, integers_at(shared), floats_at(slopes), column, old, change)
        for slot in range(BLOCK if band else 0, shared_slots):
            address = integers_at(shared)[slot] + column
            output, slope = load(address), floats_at(slopes + (own_slots + slot) * SLOT_BYTES)
            # In two halves, since one long sum would keep the processor waiting.
            even = odd = output
            for i in range(0, BLOCK, 2):
                step = splat(slope[i])
                change[i], even = fma(step, output, change[i]), fma(step, old[i], even)
                step = splat(slope[i + 1])
                change[i + 1] = fma(step, output, change[i + 1])
                odd = fma(step, old[i + 1], odd) if i else step * old[1]
            store(address, even + odd)
        for i in range(BLOCK):  # loaded again, since two inputs may be one row
            store(inputs[i] + column, load(inputs[i] + column) + change[i])
