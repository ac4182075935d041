"""The pairs among a tile's own words, which fill only a band around the diagonal.

    inputs →  0 1 2 3 4 5
    slot 0    . x x . . .       A band of 2 has 18 pairs, where a full product would work on 36.
    slot 1    x . x x . .
    slot 2    x x . x x .

The loops over pairs run while this is compiled, and leave one multiplication for each pair.
"""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils

from w2vgui.compiled.instructions import instruction
from w2vgui.compiled.lanes import VECTOR_BYTES, ZERO, fma, load, splat, store, store_sums, vector
from w2vgui.training.kernel.memory import BLOCK, SLOT_BYTES

BANDS = (2, 3, BLOCK - 1)
_ROWS, _FLOATS, _REGISTERS = map(types.CPointer, (types.int64, types.float32, vector))


@instruction(types.void, types.intp, _ROWS, _ROWS, types.intp, types.intp)
def find_band_dots(builder: Any, band: Any, inputs: Any, outputs: Any, row_bytes: Any, dots: Any) -> None:
    for width in _branches(builder, band):
        together = 3 if width <= 3 else 2  # as many slots as have registers for their sums
        for first in range(0, BLOCK, together):
            slots = range(first, first + together)
            pairs = [(slot, i) for slot in slots for i in range(BLOCK)]
            sums = {pair: cgutils.alloca_once_value(builder, ZERO) for pair in pairs}
            with cgutils.for_range_slice(builder, band.type(0), row_bytes, band.type(VECTOR_BYTES)) as loop:
                met = {
                    slot: load(builder, builder.add(_read(builder, outputs, slot), loop[0])) for slot in slots
                }
                for i in range(BLOCK):
                    x = load(builder, builder.add(_read(builder, inputs, i), loop[0]))
                    for slot in _partners(i, width, slots):
                        builder.store(fma(builder, x, met[slot], builder.load(sums[slot, i])), sums[slot, i])
            address = builder.add(dots, dots.type(first * SLOT_BYTES))
            store_sums(builder, address, [builder.load(sums[pair]) for pair in pairs])


@instruction(types.void, types.intp, _ROWS, _FLOATS, types.intp, _REGISTERS, _REGISTERS)
def move_band(builder: Any, band: Any, outputs: Any, slopes: Any, column: Any, old: Any, change: Any) -> None:
    """Moves one column of the outputs along the `old` inputs, and adds to the inputs' `change`."""
    for width in _branches(builder, band):
        for slot in range(BLOCK):
            address = builder.add(_read(builder, outputs, slot), column)
            output = load(builder, address)
            # It moves in two halves, since one long sum would keep the processor waiting.
            halves = [output, None]
            for number, i in enumerate(_partners(slot, width, range(BLOCK))):
                step = splat(builder, _read(builder, slopes, slot * BLOCK + i))
                total = fma(builder, step, output, _read(builder, change, i))
                builder.store(total, cgutils.gep(builder, change, i))
                x, half = _read(builder, old, i), halves[number % 2]
                halves[number % 2] = builder.fmul(step, x) if half is None else fma(builder, step, x, half)
            store(builder, address, builder.fadd(*halves))


def _partners(place: int, width: int, others: range) -> list[int]:
    return [other for other in others if 0 < abs(other - place) <= width]


def _branches(builder: Any, band: Any) -> Iterator[int]:
    """What is built for each of BANDS runs only if `band` equals it."""
    for width in BANDS:
        with builder.if_then(builder.icmp_signed("==", band, band.type(width))):
            yield width


def _read(builder: Any, pointer: Any, index: int) -> Any:
    return builder.load(cgutils.gep(builder, pointer, index))
