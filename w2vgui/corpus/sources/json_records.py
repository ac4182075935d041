"""JSON Lines, and JSON that holds lists of records."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import TOO_DEEP, Source, Unreadable
from w2vgui.corpus.sources.tables import Record, documents_of_records, flattened, has_text


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is numbered, like a repeated title in a table, so that no value replaces another."""
    record = dict(pairs)
    if len(record) < len(pairs):
        record, seen = {}, Counter[str]()
        for key, value in pairs:
            seen[key] += 1
            record[f"{key} ({seen[key]})" if record.get(key, value) != value else key] = value
    return record


# Unlike stricter parsers, this one takes the NaN that Python writes for missing text, and raw tabs.
_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_object)
_ASSIGNMENT = re.compile(r"\A\s*window\.YTD\.[\w.]+ *=")  # with which the files of a Twitter archive start


def read_json(source: Source) -> Iterator[Document]:
    try:
        records = _lines(source) if _has_lines(source) else _whole(source)
        yield from documents_of_records(source, records, asks=False)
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


def json_values(source: Source) -> Iterator[Any]:
    """That of each line, or of the whole file."""
    return (
        (value for _, value in _line_values(source)) if _has_lines(source) else iter([_whole_value(source)])
    )


def _line_values(source: Source) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield number, _parsed(line.strip().removeprefix("\ufeff"), _DECODER, number)


def _whole_value(source: Source) -> Any:
    def report(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        source.report(1)  # which also lets other threads run during a long parse
        return _object(pairs)

    text = _ASSIGNMENT.sub("", source.text(), count=1)
    return _parsed(text, json.JSONDecoder(strict=False, object_pairs_hook=report), 1)


def _lines(source: Source) -> Iterator[Record]:
    return ((f"line {number}", flattened(value)) for number, value in _line_values(source))


def _whole(source: Source) -> Iterator[Record]:
    value = _whole_value(source)
    lists = list(_lists(value, "", source))
    for key, records in lists:
        is_named = bool(key) and len(lists) > 1
        for number, record in enumerate(records, 1):
            source.report(1)
            place, cells = f"record {number}", flattened(record)
            yield (f"{key}, {place}", {"list": key} | cells) if is_named else (place, cells)


def _parsed(text: str, decoder: json.JSONDecoder, first_line: int) -> Any:
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise Unreadable(f"line {line:,} is not valid JSON, or is cut off ({error.msg})") from error


def _lists(value: Any, path: str, source: Source) -> Iterator[tuple[str, list[Any]]]:
    """Every list of records, with the keys that lead to it. Text that lies beside them is a record too."""
    if not isinstance(value, dict):
        yield path, value if isinstance(value, list) else [value]
        return
    if (rows := _laid_out_by_column(value)) is not None:
        yield path, rows
        return
    lists = {key: part for key, part in value.items() if _holds_records(part)}
    if len(value) == 1 and isinstance(next(iter(value.values())), dict | list):
        lists = value
    elif _is_keyed_by_id(value):
        records = (part if isinstance(part, dict) else {"text": part} for part in value.values())
        yield path, [{"key": key, **record} for key, record in zip(value, records, strict=True)]
        return
    found = {key: list(_lists(part, f"{path}.{key}" if path else key, source)) for key, part in lists.items()}
    # A list with no text, such as an article's authors, describes the text beside it.
    texts = {key: inner for key, inner in found.items() if _has_text(inner, source)}
    beside = {key: part for key, part in value.items() if key not in lists}
    if not lists or has_text(source, flattened(beside)):
        yield path, [{key: part for key, part in value.items() if key not in texts}]
        found = texts
    for inner in found.values():
        yield from inner


def _holds_records(part: Any) -> bool:
    if isinstance(part, dict):
        return any(map(_holds_records, part.values()))
    return isinstance(part, list) and any(isinstance(item, dict) for item in part)


def _has_text(lists: list[tuple[str, list[Any]]], source: Source) -> bool:
    return any(has_text(source, flattened(record)) for _, records in lists for record in records)


def _is_keyed_by_id(value: dict[str, Any]) -> bool:
    parts = list(value.values())
    if parts and all(isinstance(part, dict) for part in parts):
        return not _holds_records(value) or bool(parts[0].keys() & parts[-1].keys())
    return len(parts) > 1 and all(isinstance(part, str) and len(part.split()) > 3 for part in parts)


def _laid_out_by_column(value: dict[str, Any]) -> list[Any] | None:
    """The rows, if it is a table as pandas writes one."""
    parts, columns, data = list(value.values()), value.get("columns"), value.get("data")
    if isinstance(columns, list) and isinstance(data, list):
        if not all(isinstance(row, list) and len(row) == len(columns) for row in data):
            return None
        rest = {key: part for key, part in value.items() if key not in ("columns", "data", "index")}
        return [dict(zip(map(str, columns), row, strict=True)) for row in data] + [rest] * bool(rest)
    if len(parts) < 2:
        return None
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        is_table = not any(map(_holds_records, parts))
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)] if is_table else None
    if all(isinstance(part, dict) and all(map(str.isdigit, part)) for part in parts):
        rows: dict[str, dict[str, Any]] = {}
        for column, cells in value.items():
            for row, cell in cells.items():
                rows.setdefault(row, {})[column] = cell
        return list(rows.values())
    return None
