"""Reads analogy and similarity files, as published or as a spreadsheet saves them."""

import csv
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from w2vgui.analysis.evaluation.benchmark import Benchmark, Pair, Question
from w2vgui.core.errors import W2VError
from w2vgui.core.files import read_text
from w2vgui.core.resources import RESOURCES
from w2vgui.core.spelling import check_encoding

MAX_BYTES = 20_000_000
_SAMPLED_ROWS = 60  # enough to tell what each column holds
_IN_ORDER = [0, 1, 2, 3]
_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_COLUMN_NAME = re.compile(r"(word|w|term)[ _]?[1-4a-d]|[a-d]|expected|answer|target", re.IGNORECASE)
_BUILT_IN = {
    "english-analogies.txt": "English analogies (model-labelled)",
    "english-similarity.txt": "English similarity (model-labelled)",
}
_Row = tuple[int, str, list[str]]  # its line, its section and its cells


@cache
def built_in() -> list[Benchmark]:
    return [
        replace(read_benchmark(RESOURCES / "benchmarks" / file, "utf-8"), name=name)
        for file, name in _BUILT_IN.items()
    ]


def read_benchmark(path: str | Path, encoding: str = "") -> Benchmark:
    """Four words a row make an analogy file; two words and a score make a similarity file."""
    path = Path(path)
    text = _text_of(path, encoding)
    lines = text.splitlines()
    marks = sorted(filter(text.__contains__, "\t;,|"), key=lambda mark: -sum(mark in line for line in lines))
    for delimiter in [*marks, " "]:
        if found := _benchmark_in(_rows(lines, delimiter), path):
            return found
    raise W2VError(
        f"{path} is not a benchmark. Each line of an analogy file has four words (man king woman queen); "
        "each line of a similarity file has two words and a score (cup mug 9.1)."
    )


def _text_of(path: Path, encoding: str) -> str:
    if encoding:
        check_encoding(encoding)
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise W2VError(f"{path} is too large for a benchmark: the limit is {MAX_BYTES // 10**6} MB.")
    return read_text(path, encoding)


def _rows(lines: list[str], delimiter: str) -> list[_Row]:
    rows, section = [], ""
    for number, line in enumerate(lines, 1):
        cells = line.split() if delimiter == " " and '"' not in line else _cells(line, delimiter)
        first = (cells[0] if cells and cells[0] else next(filter(None, cells), "#"))[0]
        if first == ":":
            section = " ".join(filter(None, cells)).lstrip(": ")
        elif first != "#":
            rows.append((number, section, cells))
    return rows


def _cells(line: str, delimiter: str) -> list[str]:
    """Line by line, so that a stray quote can't swallow the rows after it."""
    if '"' in line:
        line = " ".join(line.split()) if delimiter == " " else line
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
    else:
        cells = line.split(delimiter)
    return list(map(str.strip, cells))


def _benchmark_in(rows: list[_Row], path: Path) -> Benchmark | None:
    words, numbers = _columns(rows[:: 1 + len(rows) // _SAMPLED_ROWS])
    scores = [column for column in numbers if words[1:] and column > words[1]]
    questions: dict[int, Question] = {}
    pairs: dict[int, Pair] = {}
    if len(words) == 4 and not scores:
        questions = _questions(rows, words)
    elif len(words) >= 2 and (scores or len(numbers) == 1):
        pairs = _pairs(rows, [*words[:2], (scores or numbers)[0]])
    read = questions.keys() | pairs.keys()
    if not read:
        return None
    first = min(read)  # a title or a header may come before it
    skipped = tuple(line for line, _, _ in rows if line > first and line not in read)
    if len(skipped) > len(read):
        return None
    return Benchmark(path.name, tuple(questions.values()), tuple(pairs.values()), str(path), skipped)


def _columns(rows: list[_Row]) -> tuple[list[int], list[int]]:
    """The columns that mostly hold words, and those that mostly hold numbers."""
    values = [(column, cell) for _, _, cells in rows for column, cell in enumerate(cells) if cell]
    filled = Counter(column for column, _ in values)
    numeric = Counter(column for column, cell in values if _NUMBER.fullmatch(cell))
    used = sorted(column for column, count in filled.items() if 2 * count >= len(rows))
    numbers = [column for column in used if 2 * numeric[column] >= filled[column]]
    return [column for column in used if column not in numbers], numbers


def _picked(cells: list[str], columns: list[int]) -> list[str]:
    if (
        columns == _IN_ORDER[: len(cells)] and len(cells) == len(columns) and "" not in cells
    ):  # as most rows are
        return cells
    return [cells[column] for column in columns if column < len(cells) and cells[column]]


def _questions(rows: list[_Row], columns: list[int]) -> dict[int, Question]:
    has_sections, width = bool(rows[-1][1]), columns[-1] + 1
    return {
        line: Question(section, *words)
        for line, section, cells in rows
        if len(words := _picked(cells, columns)) == 4
        and (len(cells) == width or not any(cells[width:]))
        and (section or not has_sections)
        and not (_COLUMN_NAME.fullmatch(words[0]) and _is_header(words, section))
    }


def _is_header(cells: list[str], section: str) -> bool:
    """Inside a section, `a b c d` is a question about letters."""
    are_letters = all(len(cell) == 1 for cell in cells)
    return all(map(_COLUMN_NAME.fullmatch, cells)) and not (section and are_letters)


def _pairs(rows: list[_Row], columns: list[int]) -> dict[int, Pair]:
    # With commas between cells, an unquoted 7,35 has two cells, and must not be read as 7.
    width = Counter(len(cells) for _, _, cells in rows).most_common(1)[0][0]
    return {
        line: Pair(section, found[0], found[1], float(found[2].replace(",", ".").replace("−", "-")))
        for line, section, cells in rows
        if len(found := _picked(cells, columns)) == 3
        and _NUMBER.fullmatch(found[2])
        and not any(cells[width:])
    }
