"""Running with no terminal, as from the Start menu, where Python has no standard streams."""

import faulthandler
import os
import sys
from pathlib import Path
from types import TracebackType
from typing import TextIO

import platformdirs

from w2vgui.core.faults import trace_of, versions

_LONGEST_LOG = 1_000_000
_LONGEST_TRACE = 800  # a system message box doesn't scroll
_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND


def log_path() -> Path:
    return platformdirs.user_log_path("w2vgui", appauthor=False) / "errors.log"


def do_without_terminal() -> None:
    """Warnings and crashes go to the log, and an error that ends the program is shown in a box."""
    sys.stderr = _open_log()
    faulthandler.enable(sys.stderr)
    sys.excepthook = _show_fault


def alert(text: str) -> None:
    """Uses the system's own box, since Qt may be what failed."""
    print(text, file=sys.stderr)
    _show_box(text)


def _show_box(message: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "w2vgui", _ERROR_IN_FRONT)


def _show_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    print(versions(), trace_of(error), sep="\n", file=sys.stderr)
    _show_box(
        "w2vgui met an error of its own, and has to close. Press Ctrl+C to copy these details. "
        f"All of them are in {log_path()}.\n\n{versions()}\n\n{trace_of(error)[-_LONGEST_TRACE:]}"
    )


def _open_log() -> TextIO:
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_long = path.exists() and path.stat().st_size > _LONGEST_LOG
        return path.open("w" if is_long else "a", buffering=1, encoding="utf-8", errors="replace")
    except OSError:
        return Path(os.devnull).open("w", encoding="utf-8", errors="replace")
