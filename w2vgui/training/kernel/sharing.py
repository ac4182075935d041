"""Keeps workers from writing the same row, so that the result doesn't depend on their timing.

A row that one worker touches in a round is trained in place. A row that several touch is contested:
each trains a copy, and the changes are added up in a fixed order.
"""

from typing import Any

import numpy as np

from w2vgui.compiled.instructions import CACHE_LINE, address_of, count_bits, prefetch, prefetch_to_write
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.memory import KernelConfig, Sharing

_AHEAD = 8  # rows; one that another core wrote last takes hundreds of nanoseconds to arrive


@inner
def mark(rows: Any, end: int, sharing: Sharing, worker: int) -> None:
    touched = sharing.touched[worker]
    for i in range(len(sharing.contested)):
        touched[i] = 0
    for i in range(end):
        row = np.uint64(rows[i])
        touched[row >> np.uint64(6)] |= 1 << np.int64(row & np.uint64(63))


@inner
def find_contested(sharing: Sharing, worker: int) -> None:
    """Each worker does its share of the table."""
    count, size = len(sharing.touched), len(sharing.contested)
    for i in range(size * worker // count, size * (worker + 1) // count):
        once = twice = 0
        for other in range(count):
            twice |= once & sharing.touched[other, i]
            once |= sharing.touched[other, i]
        sharing.contested[i] = twice


@inner
def take_rows(config: KernelConfig, rows: Any, end: int, sharing: Sharing, worker: int) -> None:
    """Copies the worker's contested rows, and turns the plan's row numbers into addresses."""
    touched, ranks, queue = sharing.touched[worker], sharing.ranks[worker], sharing.queue[worker]
    copies, row_bytes, count = address_of(sharing.copies[worker]), config.row_bytes, 0
    for i in range(len(sharing.contested)):
        ranks[i] = count
        count = _list_rows(i, touched[i] & sharing.contested[i], queue, count)
    for i in range(count):
        ahead = min(i + _AHEAD, count - 1)
        source, next_source = config.table + queue[i] * row_bytes, config.table + queue[ahead] * row_bytes
        for column in range(0, row_bytes, VECTOR_BYTES):
            if column % CACHE_LINE == 0:
                prefetch(next_source + column)
                prefetch_to_write(copies + ahead * row_bytes + column)
            store(copies + i * row_bytes + column, load(source + column))
    for i in range(end):
        row = rows[i]
        group, bit = np.uint64(row >> 6), 1 << (row & 63)
        bits = touched[group] & sharing.contested[group]
        copy = copies + (ranks[group] + count_bits(bits & (bit - 1))) * row_bytes
        in_place = config.table + row * row_bytes
        rows[i] = in_place + (copy - in_place) * ((bits & bit) != 0)


@inner
def merge(config: KernelConfig, heat: Any, sharing: Sharing, worker: int) -> None:
    """Each worker does its share of the contested rows."""
    count, queue, total = len(sharing.touched), sharing.queue[worker], 0
    for i in range(len(sharing.contested)):
        total = _list_rows(i, sharing.contested[i], queue, total)
    row_bytes, versions = config.row_bytes, sharing.versions[worker]
    first_copy, worker_bytes = address_of(sharing.copies), sharing.copies.strides[0]
    end = total * (worker + 1) // count
    for i in range(total * worker // count, end):
        row, copies = queue[i], 0
        group, bit = np.uint64(row >> 6), 1 << (row & 63)
        for other in range(count):
            theirs = sharing.touched[other, group] & sharing.contested[group]
            rank = sharing.ranks[other, group] + count_bits(theirs & (bit - 1))
            versions[np.uint64(copies)] = first_copy + other * worker_bytes + rank * row_bytes
            copies += (theirs & bit) != 0
        # Each worker alone takes a frequent word most of the way, so their plain sum would overshoot.
        share = splat(min(1, (1 + heat[row]) / (copies * heat[row])))
        address = config.table + row * row_bytes
        ahead = config.table + queue[min(i + _AHEAD, end - 1)] * row_bytes
        for column in range(0, row_bytes, VECTOR_BYTES):
            prefetch_to_write(ahead + column)
            old, change = load(address + column), splat(0)
            for other in range(copies):
                prefetch(versions[other] + _AHEAD * row_bytes + column)
                change = change + (load(versions[other] + column) - old)
            store(address + column, fma(share, change, old))


@inner
def _list_rows(group: int, bits: int, queue: Any, used: int) -> int:
    while bits:
        queue[used] = 64 * group + count_bits(~bits & (bits - 1))
        bits &= bits - 1
        used += 1
    return used
