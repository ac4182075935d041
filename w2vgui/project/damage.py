"""What counts as damage in a project file.

Only `Damaged` does. It comes from an explicit check, or from a library that refuses the file's bytes.
Any other error is a fault of the program's own, and is left to show as one.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from w2vgui.core.errors import W2VError

Record = TypeVar("Record")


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


def checked(value: Any, form: Any, what: str) -> Any:
    """`value`, which came from JSON, if it has this form.

    A form is a type, None, `[form]` for a list, `[form, form, ...]` for a list of just those items,
    `{"key": form}` for an object with at least those keys, `{str: form}` for one with any keys,
    or a tuple of alternatives.
    """
    expect(_has_form(value, form), what)
    return value


def _has_form(value: Any, form: Any) -> bool:
    if isinstance(form, tuple):
        return any(_has_form(value, each) for each in form)
    if isinstance(form, list):
        if form == [str]:  # a vocabulary has millions
            return isinstance(value, list) and set(map(type, value)) <= {str}
        forms = form * len(value) if isinstance(value, list) and len(form) == 1 else form
        return isinstance(value, list) and len(value) == len(forms) and all(map(_has_form, value, forms))
    if isinstance(form, dict):
        return isinstance(value, dict) and all(
            key in value and _has_form(value[key], each)
            for key, each in (dict.fromkeys(value, form[str]) if str in form else form).items()
        )
    if form in (int, float) and isinstance(value, int):
        return abs(value) < 2**63
    return value is None if form is None else isinstance(value, form)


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


def checked_record(kind: Callable[..., Record], values: Mapping[str, Any]) -> Record:
    """Settings or the like, which check their own fields."""
    try:
        return kind(**values)
    except (W2VError, TypeError) as error:
        raise Damaged(str(error).rstrip(".")) from error
