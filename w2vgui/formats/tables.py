"""Vectors as a table: from R, pandas or a spreadsheet, or as the projector's bare numbers."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.files import as_cell, read_text
from w2vgui.formats.rows import MAX_ROW_BYTES, BadRow, Block, checked_rows

_NUMBER = re.compile(r"(?i)\s*[-+]?(?:(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?|nan?|inf(?:inity)?)\s*")
_FRACTION = re.compile(r"\d[.,]\d|\de-\d", re.IGNORECASE)
_NUMBERED = re.compile(r"\D*(\d+)")
_SAMPLE_ROWS, _BLOCK_ROWS = 20, 2000
_BYTES = "latin-1"  # each byte stands for itself, until the words' encoding is known


@dataclass(frozen=True)
class TableLayout:
    delimiter: str
    is_quoted: bool
    has_header: bool
    labels: int  # columns before the numbers. The last has the words; with none, another file has them
    dim: int


def table_of(head: bytes) -> TableLayout | None:
    """None if this is no table of vectors, or is word2vec's own text."""
    lines = [line for line in head.decode(_BYTES).split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS] if line.strip()]
    if not lines or re.fullmatch(r"\s*\d+\s+\d+\s*", lines[0]):
        return None
    for delimiter in "\t;, ":
        is_quoted = delimiter in ";," or all(
            re.match(f'".*"{delimiter}', line) for line in lines[-_SAMPLE_ROWS // 2 :]
        )
        try:
            rows = list(_rows((f"{line}\n" for line in lines), delimiter, is_quoted))
        except csv.Error:
            continue
        if layout := _layout(rows, delimiter, is_quoted):
            return layout
    return None


def _layout(rows: list[list[str]], delimiter: str, is_quoted: bool) -> TableLayout | None:
    top, width = rows[0], len(rows[min(1, len(rows) - 1)])
    has_header = len(rows) > 1 and (_is_numbered(top[1:]) or not any(map(_NUMBER.fullmatch, top[1:])))
    body = rows[has_header:]
    if len(top) not in (width, width - has_header) or 2 * sum(len(row) == width for row in body) <= len(body):
        return None
    body = [row for row in body if len(row) == width]
    is_text = [not all(map(_NUMBER.fullmatch, column)) for column in zip(*body, strict=True)]
    labels = 2 if is_text[:2] == [False, True] else 1  # R and pandas may number the rows
    is_ours = top == ["word", *(f"d{i}" for i in range(1, width))] and width > 1
    if not (is_ours or any(is_text) or has_header or is_quoted) and any(
        _FRACTION.search(row[0]) for row in body
    ):
        return TableLayout(delimiter, False, False, 0, width) if width > 1 or len(body) == 1 else None
    words_are_single = 2 * sum(" " not in row[labels - 1] for row in body) >= len(body)
    has_fractions = any(_FRACTION.search(cell) for row in body for cell in row[labels:])
    is_table = (
        (has_header or is_quoted) and width - labels > 1 and is_text[labels - 1] and not any(is_text[labels:])
    )
    if is_ours or (is_table and words_are_single and has_fractions):
        return TableLayout(delimiter, is_quoted, has_header, labels, width - labels)
    return None


def _is_numbered(titles: list[str]) -> bool:
    """As 0, 1, 2 or V1, V2, V3."""
    numbers = [found[1] if (found := _NUMBERED.fullmatch(title)) else "" for title in titles]
    return len(titles) > 1 and any(
        numbers == [str(start + i) for i in range(len(titles))] for start in (0, 1, 2)
    )


def _rows(lines: Iterable[str], delimiter: str, is_quoted: bool) -> Iterator[list[str]]:
    if not is_quoted:
        return (line.rstrip(" \t\r\n").split(delimiter) for line in lines if line.strip(" \t\r\n"))
    if delimiter in " \t":  # R's write.table puts a backslash before a quotation mark
        lines = (re.sub(rf'\\"(?!{delimiter})', '""', line.rstrip()) for line in lines)
    return (row for row in csv.reader(lines, delimiter=delimiter) if any(row))


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk.decode(_BYTES)).split("\n")
        yield from (f"{line}\n" for line in lines)
        if len(rest) > MAX_ROW_BYTES:
            raise BadRow(f"is longer than {MAX_ROW_BYTES:,} bytes")
    yield rest


def table_blocks(chunks: Iterable[bytes], layout: TableLayout, words: list[bytes]) -> Iterator[Block]:
    """`words` are for a table that has none."""
    rows = islice(_rows(_lines(chunks), layout.delimiter, layout.is_quoted), int(layout.has_header), None)
    given = iter(words)

    def fields(row: list[str]) -> list[bytes]:
        numbers = " ".join(map(str.strip, row[layout.labels :])).replace(",", ".").replace("NA", "nan")
        word = "".join(row[layout.labels - 1 : layout.labels])
        if layout.delimiter == "," and word.startswith("'") and is_marked_as_text(word[1:]):
            word = word[1:]
        return [word.encode(_BYTES) if layout.labels else next(given, b""), numbers.encode(_BYTES)]

    try:
        while block := list(map(fields, islice(rows, _BLOCK_ROWS))):
            yield from checked_rows(block, layout.dim)
    except csv.Error as error:
        raise BadRow(f"or one soon after it can't be read ({error})") from error


def is_marked_as_text(word: str) -> bool:
    """Whether a spreadsheet export puts an apostrophe before this word, which reading takes off again."""
    bare = word.lstrip("'")
    return bool(as_cell(bare) != bare)


def own_labels_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}_metadata.tsv")


def projector_labels(path: Path) -> tuple[Path, list[str], Ints | None]:
    """The file of words that goes with the projector's vectors at `path`, its words, and any counts."""
    swapped = (
        re.sub("(?i)vectors?|vecs|tensors?|embeddings?", name, path.name) for name in ("metadata", "meta")
    )
    beside = (path.with_name(name) for name in (*swapped, "metadata.tsv", "meta.tsv", "labels.tsv"))
    found = next((each for each in (own_labels_path(path), *beside) if each != path and each.is_file()), None)
    if found is None:
        raise W2VError(
            f"{path} is numbers with no words, as for the projector. "
            f"Put its words beside it, in {own_labels_path(path).name} or metadata.tsv."
        )
    rows = [line.split("\t") for line in re.split("\r?\n", read_text(found).rstrip("\r\n"))]
    titles = [title.lower() for title in rows.pop(0)] if len(rows[0]) > 1 else []  # the projector's own rule
    at = next((titles.index(title) for title in ("word", "token", "label") if title in titles), 0)
    has_counts = titles == ["word", "count"] and all(re.fullmatch("[0-9]{1,18}", row[-1]) for row in rows)
    counts = np.array([int(row[-1]) for row in rows]) if has_counts else None
    return found, ["".join(row[at : at + 1]) for row in rows], counts
