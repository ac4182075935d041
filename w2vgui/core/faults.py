"""Describes an error of the program's own, for someone who will report it."""

import platform
import traceback
from contextlib import suppress
from importlib import metadata

from w2vgui import __version__

_LIBRARIES = ("PySide6-Essentials", "pyqtgraph", "numpy", "numba", "scipy", "scikit-learn", "matplotlib")


def versions() -> str:
    """Imports none of the libraries, since the fault may be that one of them can't be imported."""
    libraries = []
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            libraries.append(f"{name} {metadata.version(name)}")
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    return f"w2vgui {__version__}, Python {platform.python_version()}, {system}\n{', '.join(libraries)}"


def trace_of(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))


def place_of(error: BaseException) -> tuple[object, ...]:
    """The same for each repeat of a fault, even if its message holds a number that changes."""
    lines = tuple((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    return type(error), lines, error.__cause__ and place_of(error.__cause__)
