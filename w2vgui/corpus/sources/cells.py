"""Typed and nested values as the text cells of one row."""

import datetime
import math
from typing import Any

from w2vgui.core.limits import MAX_NESTING
from w2vgui.corpus.sources.source import TOO_DEEP, Unreadable


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        return "" if math.isnan(value) else str(int(value))  # a spreadsheet holds the year 1999 as 1999.0
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def flattened(record: Any) -> dict[str, str]:
    """{"user": {"name": ...}} gives the column user.name. What is not an object gives the column text."""
    if not isinstance(record, dict):
        record = {"text": record}
    cells: dict[str, list[str]] = {}
    for key, value in record.items():
        _collect(key, value, cells, 1)
    return {column: _joined(values) for column, values in cells.items()}


def _collect(column: str, value: Any, cells: dict[str, list[str]], depth: int) -> None:
    if depth > MAX_NESTING:
        raise Unreadable(TOO_DEEP)
    if isinstance(value, dict):
        for key, inner in value.items():
            _collect(f"{column}.{key}", inner, cells, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _collect(column, inner, cells, depth + 1)
    else:
        cells.setdefault(column, []).append(as_text(value))


def _joined(values: list[str]) -> str:
    """A list of single words is a sentence that was split already; any other is a list of paragraphs."""
    if len(values) == 1:
        return values[0]
    return ("\n\n" if any(" " in value for value in values) else " ").join(values)
