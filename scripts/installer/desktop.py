"""A virtual screen, on which Windows programs are run and used as a person would."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PIL import ImageGrab

Found = TypeVar("Found")
_PATIENCE_SECONDS = 600


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def wait_for(what: str, look: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(1)
    return found


def find_window(title: str) -> str:
    """The id of the newest window whose title matches this pattern, or nothing."""
    return _xdotool("search", "--onlyvisible", "--name", title).strip().rpartition("\n")[2]


def await_window(title: str) -> str:
    return wait_for(f"the window {title}", lambda: find_window(title))


def press(title: str, keys: str, *, after_typing: str = "") -> None:
    _xdotool("windowfocus", await_window(title), "sleep", "1")
    if after_typing:  # in place of what the field holds
        _xdotool("key", "Home", "shift+End", "type", "--delay", "60", after_typing)
    _xdotool("key", "--delay", "200", *keys.split())


def photograph(path: Path, *, after_seconds: float = 3) -> None:
    time.sleep(after_seconds)
    ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).save(path)


def _xdotool(*arguments: str) -> str:
    variables = {**os.environ, "LC_ALL": "C.UTF-8"}
    return subprocess.run(["xdotool", *arguments], env=variables, capture_output=True, text=True).stdout
