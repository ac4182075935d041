"""Work that holds the GIL or can't be stopped, run in a process of its own."""

import multiprocessing
import signal
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent

Result = TypeVar("Result")
_POLL_SECONDS = 0.05


def run_in_child(function: Callable[..., Result], *args: Any, progress: Progress = silent) -> Result:
    """Returns `function(*args, progress)`, for a module-level function. Cancelling kills the process."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs,), daemon=True)
    child.start()
    theirs.close()
    reached = ("", 0.0)
    try:
        while True:
            progress(*reached)
            if ours.poll(_POLL_SECONDS):
                kind, value = ours.recv()
                if kind == "result":
                    return value
                if kind == "error":
                    raise value
                if kind == "ready":  # a large task sent any sooner would block, and delay a cancel
                    ours.send((function, args))
                else:
                    reached = value
    except (EOFError, ConnectionError) as error:
        raise W2VError("A background process ended unexpectedly. It may have run out of memory.") from error
    finally:
        child.kill()
        child.join()
        ours.close()


def _serve(parent: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    parent.send(("ready", None))
    function, args = parent.recv()
    try:
        parent.send(("result", function(*args, lambda *reached: parent.send(("progress", reached)))))
    except Exception as error:
        if not isinstance(error, W2VError):  # a traceback doesn't cross to the parent
            error.add_note(f"In a child process:\n{traceback.format_exc()}")
        parent.send(("error", error))
