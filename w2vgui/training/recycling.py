"""Memory for snapshots, used again once nothing refers to it. Fresh pages cost more than filling them."""

import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from w2vgui.core.arrays import Floats

_MOST_SPARES = 4
_spares: ContextVar[deque[Floats] | None] = ContextVar("spares", default=None)


@contextmanager
def recycling() -> Iterator[None]:
    """For this thread only. The spare memory is given back at the end."""
    token = _spares.set(deque(maxlen=_MOST_SPARES))
    try:
        yield
    finally:
        _spares.reset(token)


def blank_like(table: Floats) -> Floats:
    """As `np.empty_like`, in C order."""
    spares = _spares.get()
    if spares is None or not table.size:
        return np.empty(table.shape, table.dtype)
    memory = spares.pop() if spares else None
    if memory is None or memory.nbytes != table.nbytes:
        memory = np.empty(table.nbytes, np.uint8)
    # Through a memoryview, so that every later view keeps `lent` alive, and not just `memory`.
    lent = np.frombuffer(memory.data, table.dtype)
    weakref.finalize(lent, _take_back, weakref.ref(spares), memory)
    return lent.reshape(table.shape)


def copy_of(table: Floats) -> Floats:
    copy = blank_like(table)
    copy[:] = table
    return copy


def _take_back(owner: "weakref.ref[deque[Floats]]", memory: Floats) -> None:
    if (spares := owner()) is not None:
        spares.append(memory)
