"""What counts as damage in a project file.

Only `Damaged` does. It comes from an explicit check, or from a library that refuses the file's bytes.
Any other error is a fault of the program's own, and is left to show as one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray


class Damaged(Exception):
    """The message is a clause, such as "bad list of words"."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Damaged(f"bad {what}")


@contextmanager
def unpacking() -> Iterator[None]:
    """Goes around a call of zipfile, json or NumPy and nothing else: each has many ways to object."""
    try:
        yield
    except Exception as error:
        raise Damaged(error.args[0] if isinstance(error, KeyError) else error) from error


def checked(value: Any, kind: Any, what: str, **options: Any) -> Any:
    """`value`, which came from JSON, as a `kind`: any annotation, such as a list of dataclasses."""
    try:
        return msgspec.convert(value, kind, str_keys=True, **options)
    except msgspec.ValidationError as error:
        raise Damaged(f"bad {what}") from error


def checked_array(array: NDArray[Any] | None, what: str, kind: Any, *shape: int | None) -> NDArray[Any]:
    """None in `shape` allows any length."""
    if (
        array is None
        or array.ndim != len(shape)
        or not np.issubdtype(array.dtype, kind)
        or any(wanted not in (None, length) for wanted, length in zip(shape, array.shape, strict=True))
    ):
        raise Damaged(f"bad shape or type of {what}")
    return array
