"""Keeps workers from writing the same row, so that the result doesn't depend on their timing.

A row that one worker touches in a round is trained in place. A row that several touch is contested:
each trains a copy, and the changes are added up in a fixed order.
"""

from typing import Any

from w2vgui.compiled.instructions import (
    count_bits,
    int32s_at,
    integers_at,
    prefetch,
    prefetch_to_write,
)
from w2vgui.compiled.jit import inner
from w2vgui.compiled.lanes import VECTOR_BYTES, fma, load, splat, store
from w2vgui.training.kernel.memory import Worker

_AHEAD = 5  # rows; one that another core wrote last takes hundreds of nanoseconds to arrive


@inner
def mark(worker: Worker, groups: int) -> None:
    rows, touched = integers_at(worker.rows), integers_at(worker.touched)
    for group in range(groups):
        touched[group] = 0
    for i in range(worker.end):
        touched[rows[i] >> 6] |= 1 << (rows[i] & 63)


@inner
def find_contested(workers: Any, number: int, contested: Any, groups: int) -> None:
    """Each worker does its share of the table."""
    count = len(workers)
    for group in range(groups * number // count, groups * (number + 1) // count):
        once = twice = 0
        for other in range(count):
            touched = integers_at(workers[other].touched)[group]
            once, twice = once | touched, twice | once & touched
        contested[group] = twice


@inner
def take_rows(worker: Worker, contested: Any, groups: int, table: int, row_bytes: int) -> None:
    """Copies the worker's contested rows, and turns the plan's row numbers into addresses."""
    rows, touched, copies = integers_at(worker.rows), integers_at(worker.touched), worker.copies
    ranks, queue, count = int32s_at(worker.ranks), int32s_at(worker.queue), 0
    contested_before = int32s_at(worker.contested_before)
    for group in range(groups):
        contested_before[group + 1] = contested_before[group] + count_bits(contested[group])
        count = ranks[group + 1] = _list_rows(group, touched[group] & contested[group], queue, count)
    for i in range(count):
        source, next_source = table + queue[i] * row_bytes, table + queue[i + _AHEAD] * row_bytes
        copy = copies + i * row_bytes
        for column in range(0, row_bytes, VECTOR_BYTES):
            prefetch(next_source + column)
            store(copy + column, load(source + column))
    for i in range(worker.end):
        row = rows[i]
        bits, bit = touched[row >> 6] & contested[row >> 6], 1 << (row & 63)
        copy = copies + (ranks[row >> 6] + count_bits(bits & (bit - 1))) * row_bytes
        in_place = table + row * row_bytes
        rows[i] = in_place + (copy - in_place) * ((bits & bit) != 0)


@inner
def merge(
    workers: Any, number: int, contested: Any, groups: int, table: int, row_bytes: int, heat: Any
) -> None:
    """Each worker does its share of the contested rows."""
    queue, versions, end = int32s_at(workers[number].queue), integers_at(workers[number].versions), 0
    for group in range(_share_start(workers, number, groups), _share_start(workers, number + 1, groups)):
        end = _list_rows(group, contested[group], queue, end)
    for i in range(end):
        row, copies = queue[i], 0
        group, bit = row >> 6, 1 << (row & 63)
        for other in range(len(workers)):
            worker = workers[other]
            theirs = integers_at(worker.touched)[group] & contested[group]
            rank = int32s_at(worker.ranks)[group] + count_bits(theirs & (bit - 1))
            versions[copies] = worker.copies + rank * row_bytes
            copies += (theirs & bit) != 0
        # Each worker alone takes a frequent word most of the way, so their plain sum would overshoot.
        share = splat(min(1.0, (1 + heat[row]) / (copies * heat[row])))
        address, ahead = table + row * row_bytes, table + queue[i + _AHEAD] * row_bytes
        for column in range(0, row_bytes, VECTOR_BYTES):
            prefetch_to_write(ahead + column)
            old, change = load(address + column), splat(0)
            for other in range(copies):
                prefetch(versions[other] + _AHEAD * row_bytes + column)
                change = change + (load(versions[other] + column) - old)
            store(address + column, fma(share, change, old))


@inner
def _share_start(workers: Any, number: int, groups: int) -> int:
    """A worker's first group of 64 rows. Shares are equal in work, and frequent rows have the most copies."""
    low, high, wanted = 0, groups, _work_before(workers, groups) * number // len(workers)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if _work_before(workers, middle) < wanted else (low, middle)
    return low


@inner
def _work_before(workers: Any, group: int) -> int:
    """For each row, the merge asks every worker for a copy, and then reads those that there are."""
    total = len(workers) * int32s_at(workers[0].contested_before)[group]
    for other in range(len(workers)):
        total += int32s_at(workers[other].ranks)[group]
    return total


@inner
def _list_rows(group: int, bits: int, queue: Any, used: int) -> int:
    while bits:
        queue[used] = 64 * group + count_bits(~bits & (bits - 1))
        bits &= bits - 1
        used += 1
    return used
