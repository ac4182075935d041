"""Keeps lanes from writing the same row, so that the result doesn't depend on their timing.

A row that one lane touches in a round is trained in place. A row that several touch is contested:
each trains a copy, and the changes are added up in a fixed order.
"""

from typing import Any

import numpy as np

from w2vgui.compiled.instructions import address_of, count_bits, integers_at
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.state import Lanes, Recipe


@inner
def mark(lanes: Lanes, lane: int) -> None:
    touched, rows = lanes.touched[lane], lanes.rows[lane]
    for i in range(len(touched)):
        touched[i] = 0
    for i in range(lanes.sizes[lane, 3]):
        row = np.uint64(rows[i])
        touched[row >> np.uint64(6)] |= 1 << np.int64(row & np.uint64(63))


@inner
def find_contested(lanes: Lanes, lane: int) -> None:
    """Each lane does its share of the table."""
    count, size = lanes.touched.shape
    for i in range(size * lane // count, size * (lane + 1) // count):
        once = twice = 0
        for other in range(count):
            twice |= once & lanes.touched[other, i]
            once |= lanes.touched[other, i]
        lanes.contested[i] = twice


@inner
def take_rows(recipe: Recipe, lanes: Lanes, lane: int) -> None:
    """Copies the lane's contested rows, and turns the plan's row numbers into addresses."""
    touched, ranks, rows = lanes.touched[lane], lanes.ranks[lane], lanes.rows[lane]
    copies, row_bytes = address_of(lanes.copies[lane]), recipe.row_bytes
    rank = 0
    for i in range(len(touched)):
        ranks[i] = rank
        bits = touched[i] & lanes.contested[i]
        while bits:
            source = recipe.table + (64 * i + _lowest(bits)) * row_bytes
            for column in range(0, row_bytes, VECTOR_BYTES):
                store(copies + rank * row_bytes + column, load(source + column))
            rank += 1
            bits &= bits - 1
    for i in range(lanes.sizes[lane, 3]):
        row = rows[i]
        group, bit = np.uint64(row >> 6), 1 << (row & 63)
        bits = touched[group] & lanes.contested[group]
        copy = copies + (ranks[group] + count_bits(bits & (bit - 1))) * row_bytes
        in_place = recipe.table + row * row_bytes
        rows[i] = in_place + (copy - in_place) * ((bits & bit) != 0)


@inner
def merge(recipe: Recipe, heat: Any, rate: float, lanes: Lanes, lane: int) -> None:
    """Each lane does its share of the contested rows."""
    count, size = lanes.touched.shape
    row_bytes, found = recipe.row_bytes, integers_at(address_of(lanes.own[lane, 1]))
    first_copy, lane_bytes = address_of(lanes.copies), lanes.copies.strides[0]
    for i in range(lane, size, count):
        contested = bits = lanes.contested[i]
        while bits:
            row, bit = 64 * i + _lowest(bits), bits & -bits
            bits &= bits - 1
            copies = 0
            for other in range(count):
                theirs = lanes.touched[other, i] & contested
                rank = lanes.ranks[other, i] + count_bits(theirs & (bit - 1))
                found[copies] = first_copy + other * lane_bytes + rank * row_bytes
                copies += (theirs & bit) != 0
            # Each lane alone takes a frequent word most of the way, so their plain sum would overshoot.
            pull = heat[row] * rate
            share = splat(min(1, (1 + pull) / (copies * pull)))
            address = recipe.table + row * row_bytes
            for column in range(0, row_bytes, VECTOR_BYTES):
                old = load(address + column)
                change = (load(found[0] + column) - old) + (load(found[1] + column) - old)
                for other in range(2, copies):
                    change = change + (load(found[other] + column) - old)
                store(address + column, fma(share, change, old))


@inner
def _lowest(bits: int) -> int:
    return count_bits(~bits & (bits - 1))
