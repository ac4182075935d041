"""The update of `reference.py` for BLOCK inputs at once, in vector instructions.

The inputs lie interleaved, as `memory` draws them, so that one column of them fits in registers.
"""

from typing import Any, NamedTuple

from w2vgui.compiled.instructions import CACHE_LINE, floats_at, integers_at, prefetch_to_write
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import (
    LANES,
    VECTOR_BYTES,
    fma,
    load,
    magnitude,
    registers,
    splat,
    store,
    totals,
    where_less,
)
from w2vgui.training.kernel.memory import BLOCK

CUT = 6.0  # a pair that is right by this much takes no step; a wrong one must, or it would stay wrong
_SLOTS_AT_ONCE = LANES // BLOCK
_SLOT_BYTES = 4 * BLOCK
_HAS_ROOM = LANES == 16  # in registers, for a column of inputs both before and after


class Operands(NamedTuple):
    """Where a step's vectors are. The lists of addresses are readable one slot past their ends."""

    hidden: int
    row_bytes: int
    own: int  # a list of BLOCK outputs for each of the first slots
    own_slots: int
    shared: int  # a list of one output for each of the later slots
    shared_slots: int


@inner
def find_dots(operands: Operands, dots: int) -> None:
    hidden, row_bytes, own, own_slots, shared, shared_slots = operands
    for slot in range(0, own_slots, _SLOTS_AT_ONCE):
        rows, sums = integers_at(own + 8 * BLOCK * slot), registers()
        for column in range(0, row_bytes, VECTOR_BYTES):
            for i in range(LANES):
                x = load(hidden + BLOCK * column + i % BLOCK * VECTOR_BYTES)
                sums[i] = fma(x, load(rows[i] + column), sums[i])
        store(dots + slot * _SLOT_BYTES, totals(sums))
    for slot in range(0, shared_slots, _SLOTS_AT_ONCE):
        rows, sums = integers_at(shared + 8 * slot), registers()
        for column in range(0, row_bytes, VECTOR_BYTES):
            for i in range(LANES):
                x = load(hidden + BLOCK * column + i % BLOCK * VECTOR_BYTES)
                sums[i] = fma(x, load(rows[i // BLOCK] + column), sums[i])
        store(dots + (own_slots + slot) * _SLOT_BYTES, totals(sums))


@inner
def _exp(z: Any) -> Any:
    """As (the Taylor series of exp(z / 32)) ** 32: within 1e-4 of the truth for |z| < 6."""
    one, t = splat(1), z * splat(1 / 32)
    e = fma(t, fma(t, fma(t, fma(t, splat(1 / 24), splat(1 / 6)), splat(0.5)), one), one)
    for _ in range(5):
        e = e * e
    return e


@inner
def find_slopes(slots: int, signs: int, weights: int, dots: int, rate: float, slopes: int) -> None:
    """How far each pair moves: ±rate × weight × σ(∓dot), with + for a true pair."""
    for at in range(0, slots * _SLOT_BYTES, VECTOR_BYTES):
        sign = load(signs + at)
        z = sign * load(dots + at)
        e = _exp(where_less(z, splat(-20), splat(-20), z))
        slope = sign * load(weights + at) * splat(rate) / (splat(1) + e)
        store(slopes + at, where_less(z, splat(CUT), slope, splat(0)))


@inner
def limit_push(slopes: int, first_noise: int, slots: int, most: float) -> None:
    """Shortens the step of each input whose noise slopes add up to more than `most`.

    A new word gives every noise word a chance of ½. Many of them would throw it far past its place.
    """
    slope = floats_at(slopes)
    for i in range(BLOCK):
        push = 0.0
        for slot in range(first_noise, slots):
            push -= slope[slot * BLOCK + i]
        if push > most:
            for slot in range(slots):
                slope[slot * BLOCK + i] *= most / push


@inner
def find_losses(slots: int, signs: int, weights: int, dots: int, losses: int) -> None:
    """Each pair's weight × −ln σ(±dot)."""
    for at in range(0, slots * _SLOT_BYTES, VECTOR_BYTES):
        z = load(signs + at) * load(dots + at)
        size = magnitude(z)
        e = where_less(size, splat(20), _exp(splat(0) - size), splat(0))
        s = e / (splat(2) + e)  # ln(1 + e) is twice atanh(s), whose series is short
        s2 = s * s
        series = fma(s2, fma(s2, fma(s2, splat(2 / 9), splat(2 / 7)), splat(2 / 5)), splat(2 / 3))
        loss = fma(s, fma(s2, series, splat(2)), (size - z) * splat(0.5))
        store(losses + at, loss * load(weights + at))


@inner
def move(operands: Operands, slopes: int, to_fetch: int, waiting: int) -> None:
    """Moves inputs and outputs along each other. Meanwhile it fetches the `waiting` rows at `to_fetch`."""
    hidden, row_bytes, own, own_slots, shared, shared_slots = operands
    for column in range(0, row_bytes, VECTOR_BYTES):
        if column % CACHE_LINE == 0:
            for i in range(waiting):
                prefetch_to_write(integers_at(to_fetch)[i] + column)
        old, new, inputs = registers(), registers(), hidden + BLOCK * column
        for i in range(BLOCK):
            old[i] = new[i] = load(inputs + i * VECTOR_BYTES)
        # An own output often waits for the input before, which shares it. The shared outputs fill that wait.
        for turn in range(max(shared_slots // 2, own_slots)):
            for slot in range(2 * turn, min(2 * turn + 2, shared_slots)):
                address = integers_at(shared)[slot] + column
                output = moved = load(address)
                slope = floats_at(slopes + (own_slots + slot) * _SLOT_BYTES)
                for i in range(BLOCK):
                    step = splat(slope[i])
                    new[i] = fma(step, output, new[i])
                    moved = fma(step, old[i] if _HAS_ROOM else load(inputs + i * VECTOR_BYTES), moved)
                store(address, moved)
            if turn < own_slots:
                rows, slope = integers_at(own + 8 * BLOCK * turn), floats_at(slopes + turn * _SLOT_BYTES)
                for i in range(BLOCK):
                    address, step = rows[i] + column, splat(slope[i])
                    output = load(address)
                    new[i] = fma(step, output, new[i])
                    x = old[i] if _HAS_ROOM else load(inputs + i * VECTOR_BYTES)
                    store(address, fma(step, x, output))
        for i in range(BLOCK):
            store(inputs + i * VECTOR_BYTES, new[i])
