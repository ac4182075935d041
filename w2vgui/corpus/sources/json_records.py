"""JSON Lines, and JSON that holds a list of records."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.cells import flattened
from w2vgui.corpus.sources.source import TOO_DEEP, Source, Unreadable
from w2vgui.corpus.sources.tables import Record, documents_of_records

# Unlike stricter parsers, this one takes the NaN that Python writes for missing text, and raw tabs.
_DECODER = json.JSONDecoder(strict=False)


def read_json(source: Source) -> Iterator[Document]:
    try:
        yield from documents_of_records(source, _lines(source) if _has_lines(source) else _whole(source))
    except RecursionError as error:
        raise Unreadable(TOO_DEEP) from error


def _has_lines(source: Source) -> bool:
    """Whether the first line is a value in itself, and others follow."""
    first = list(islice(filter(str.strip, source.lines()), 2))
    if len(first) < 2:
        return False
    try:
        _DECODER.decode(first[0])
    except json.JSONDecodeError:
        return False
    return True


def _lines(source: Source) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield f"line {number}", flattened(_parsed(line.strip().removeprefix("\ufeff"), _DECODER, number))


def _whole(source: Source) -> Iterator[Record]:
    def report(record: dict[str, Any]) -> dict[str, Any]:
        source.report(1)  # which also lets other threads run during a long parse
        return record

    value = _parsed(source.text(), json.JSONDecoder(strict=False, object_hook=report), 1)
    for number, record in enumerate(_records(value), 1):
        source.report(1)
        yield f"record {number}", flattened(record)


def _parsed(text: str, decoder: json.JSONDecoder, first_line: int) -> Any:
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise Unreadable(f"line {line:,} is not valid JSON, or is cut off ({error.msg})") from error


def _records(value: Any) -> list[Any]:
    """The list may be wrapped, as in {"data": [...]}, keyed by id, or laid out by column."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):  # pandas, "split"
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]
    if lists:
        return max(lists, key=len)
    if len(parts) == 1 and isinstance(parts[0], dict | list):
        return _records(parts[0])
    if parts and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if parts and all(isinstance(part, dict) for part in parts):
        rows = dict.fromkeys(chain.from_iterable(parts))
        if all(map(str.isdigit, rows)):  # as pandas writes a table
            return [{column: cells.get(row) for column, cells in value.items()} for row in rows]
        return [{"key": key, **record} for key, record in value.items()]
    if len(parts) > 1 and all(isinstance(part, str) and len(part.split()) > 3 for part in parts):
        return [{"key": key, "text": text} for key, text in value.items()]
    return [value]
