"""Compiling holds the GIL for seconds, so a process with other work to do leaves it to a child."""

import threading
from collections.abc import Callable
from typing import Any

from w2vgui.compiled.jit import would_compile
from w2vgui.core.child import run_in_child
from w2vgui.core.progress import Progress

_WAIT_SECONDS = 0.05


def compiler_aside(exercise: Callable[[Progress], None], last: Any, stage: str) -> Callable[[Progress], None]:
    """A function that fills the cache by running `exercise` in a child, unless its `last` kernel is there."""
    lock = threading.Lock()

    def compile_aside(progress: Progress) -> None:
        while not lock.acquire(timeout=_WAIT_SECONDS):  # another thread has started it
            progress(stage, 0.0)
        try:
            if would_compile(last):
                run_in_child(exercise, progress=progress)
        finally:
            lock.release()

    return compile_aside
