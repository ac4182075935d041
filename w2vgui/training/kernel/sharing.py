"""Keeps lanes from writing the same row, so that the result doesn't depend on their timing.

A row that one lane touches in a round is trained in place. A row that several touch is contested:
each trains a copy, and the changes are added up in a fixed order.
"""

from typing import Any

import numpy as np

from w2vgui.compiled.instructions import (
    CACHE_LINE,
    address_of,
    count_bits,
    integers_at,
    prefetch,
    prefetch_to_write,
)
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.state import Lanes, Recipe

_AHEAD = 8  # rows; one that another core wrote last takes hundreds of nanoseconds to arrive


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
    touched, ranks, rows, queue = lanes.touched[lane], lanes.ranks[lane], lanes.rows[lane], lanes.queue[lane]
    copies, row_bytes, count = address_of(lanes.copies[lane]), recipe.row_bytes, 0
    for i in range(len(touched)):
        ranks[i] = count
        count = _list_rows(i, touched[i] & lanes.contested[i], queue, count)
    for i in range(count):
        ahead = min(i + _AHEAD, count - 1)
        source, next_source = recipe.table + queue[i] * row_bytes, recipe.table + queue[ahead] * row_bytes
        for column in range(0, row_bytes, VECTOR_BYTES):
            if column % CACHE_LINE == 0:
                prefetch(next_source + column)
                prefetch_to_write(copies + ahead * row_bytes + column)
            store(copies + i * row_bytes + column, load(source + column))
    for i in range(lanes.sizes[lane, 3]):
        row = rows[i]
        group, bit = np.uint64(row >> 6), 1 << (row & 63)
        bits = touched[group] & lanes.contested[group]
        copy = copies + (ranks[group] + count_bits(bits & (bit - 1))) * row_bytes
        in_place = recipe.table + row * row_bytes
        rows[i] = in_place + (copy - in_place) * ((bits & bit) != 0)


@inner
def merge(recipe: Recipe, heat: Any, lanes: Lanes, lane: int) -> None:
    """Each lane does its share of the contested rows."""
    count, queue, total = len(lanes.touched), lanes.queue[lane], 0
    for i in range(len(lanes.contested)):
        total = _list_rows(i, lanes.contested[i], queue, total)
    row_bytes, found = recipe.row_bytes, integers_at(address_of(lanes.own[lane, 1]))
    first_copy, lane_bytes = address_of(lanes.copies), lanes.copies.strides[0]
    end = total * (lane + 1) // count
    for i in range(total * lane // count, end):
        row, copies = queue[i], 0
        group, bit = np.uint64(row >> 6), 1 << (row & 63)
        for other in range(count):
            theirs = lanes.touched[other, group] & lanes.contested[group]
            rank = lanes.ranks[other, group] + count_bits(theirs & (bit - 1))
            found[copies] = first_copy + other * lane_bytes + rank * row_bytes
            copies += (theirs & bit) != 0
        # Each lane alone takes a frequent word most of the way, so their plain sum would overshoot.
        share = splat(min(1, (1 + heat[row]) / (copies * heat[row])))
        address, ahead = (
            recipe.table + row * row_bytes,
            recipe.table + queue[min(i + _AHEAD, end - 1)] * row_bytes,
        )
        for column in range(0, row_bytes, VECTOR_BYTES):
            prefetch_to_write(ahead + column)
            old, change = load(address + column), splat(0)
            for other in range(copies):
                prefetch(found[other] + _AHEAD * row_bytes + column)
                change = change + (load(found[other] + column) - old)
            store(address + column, fma(share, change, old))


@inner
def _list_rows(group: int, bits: int, queue: Any, used: int) -> int:
    while bits:
        queue[used] = 64 * group + count_bits(~bits & (bits - 1))
        bits &= bits - 1
        used += 1
    return used
