"""A set of questions with their right answers, and the files that hold one."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from w2vgui.analysis.evaluation.columns import NUMBER, Columns, Unclear, find_columns, is_header
from w2vgui.core.errors import W2VError
from w2vgui.core.files import read_text
from w2vgui.core.resources import RESOURCES
from w2vgui.core.spelling import check_encoding, fold
from w2vgui.core.wording import listed
from w2vgui.corpus.delimiters import SAMPLE_ROWS, ranked_delimiters, split_rows

MAX_BYTES = 20_000_000
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_BUILT_IN = {
    "english-analogies.txt": "English analogies (model-labelled)",
    "english-similarity.txt": "English similarity (model-labelled)",
}
_Row = tuple[int, str, list[str]]  # its line, its section and its cells


class Question(NamedTuple):
    """`a` is to `b` as `c` is to `expected`."""

    section: str
    a: str
    b: str
    c: str
    expected: str


class Pair(NamedTuple):
    section: str
    first: str
    second: str
    rating: float


@dataclass(frozen=True, eq=False)
class Benchmark:
    """Holds questions or pairs, never both."""

    name: str
    questions: tuple[Question, ...] = ()
    pairs: tuple[Pair, ...] = ()
    source: str = ""  # the file that it was read from
    skipped_lines: tuple[int, ...] = ()

    def __repr__(self) -> str:
        size = f"{len(self.pairs):,} pairs" if self.pairs else f"{len(self.questions):,} analogies"
        return f"<Benchmark {self.name!r}: {size}>"

    def __len__(self) -> int:
        return len(self.questions) + len(self.pairs)

    @property
    def kind(self) -> str:
        return "analogy" if self.questions else "similarity"

    @property
    def measure(self) -> str:
        return "accuracy" if self.questions else "Spearman correlation"

    @property
    def warning(self) -> str:
        """Which lines of the file were left out, or nothing."""
        if not self.skipped_lines:
            return ""
        wanted = "four words" if self.questions else "two words and a score"
        return f"{self.name}: left out line {listed(self.skipped_lines, 5)}, for want of {wanted}."


@cache
def built_in() -> list[Benchmark]:
    return [
        replace(read_benchmark(RESOURCES / "benchmarks" / file, "utf-8"), name=name)
        for file, name in _BUILT_IN.items()
    ]


def read_benchmark(path: str | Path, encoding: str = "") -> Benchmark:
    """Four words a row make an analogy file; two words and a score make a similarity file."""
    return _parsed(_text_of(Path(path), encoding), Path(path))


@lru_cache(maxsize=4)
def _parsed(text: str, path: Path) -> Benchmark:
    """Remembered, since on a small model this takes longer than the scoring."""
    lines = text.splitlines()
    sample = "\n".join(lines[:: 1 + len(lines) // SAMPLE_ROWS]).replace('"', "")  # a quote may be a stray
    reason = ""
    for delimiter in [*ranked_delimiters(sample), " "]:
        try:
            if found := _benchmark_in(_rows(lines, delimiter), path):
                return found
        except Unclear as unclear:
            reason = f": {unclear}"
            break
    raise W2VError(
        f"{path} is not a benchmark{reason}. "
        "Each line of an analogy file has four words (man king woman queen); "
        "each line of a similarity file has two words and a score (cup mug 9.1)."
    )


def _text_of(path: Path, encoding: str) -> str:
    if encoding:
        check_encoding(encoding)
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise W2VError(f"{path} is too large for a benchmark: the limit is {MAX_BYTES // 10**6} MB.")
    return read_text(path, encoding)


def _rows(lines: list[str], delimiter: str) -> list[_Row]:
    rows: list[_Row] = []
    section = ""
    for number, line in enumerate(lines, 1):
        cells = line.split() if delimiter == " " and '"' not in line else _cells(line, delimiter)
        first = (cells[0] if cells and cells[0] else next(filter(None, cells), "#"))[0]
        if first == ":":
            section = " ".join(filter(None, cells)).lstrip(": ")
        elif (
            first != "#"
            or any(map(_SHEET_ERROR.fullmatch, cells[:1]))
            or (not rows and delimiter != " " and is_header(cells))
        ):
            rows.append((number, section, cells))
    return rows


def _cells(line: str, delimiter: str) -> list[str]:
    """Line by line, so that a stray quote can't swallow the rows after it."""
    if '"' in line:
        line = " ".join(line.split()) if delimiter == " " else line
        cells = next(split_rows([line[:10_000]], delimiter), [])
    else:
        cells = line.split(delimiter)
    return list(map(str.strip, cells))


def _benchmark_in(rows: list[_Row], path: Path) -> Benchmark | None:
    columns = find_columns([cells for _, _, cells in rows], in_sections=bool(rows and rows[0][1]))
    if columns is None or not (rows := rows[columns.start :]):
        return None
    questions = _questions(rows, columns) if columns.rating is None else {}
    pairs = {} if columns.rating is None else _pairs(rows, [*columns.words, columns.rating], columns.width)
    read = questions.keys() | pairs.keys()
    if not read:
        return None
    first = 0 if columns.start else min(read)  # a title may come before it
    skipped = tuple(line for line, _, _ in rows if line > first and line not in read)
    if len(skipped) > len(read):
        return None
    return Benchmark(path.name, tuple(questions.values()), tuple(pairs.values()), str(path), skipped)


def _picked(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] for column in columns if column < len(cells) and cells[column]]


def _questions(rows: list[_Row], columns: Columns) -> dict[int, Question]:
    has_sections, label = bool(rows[-1][1]), [] if columns.section is None else [columns.section]
    pick, last = itemgetter(*columns.words), max(columns.words)
    return {
        line: Question(section or "".join(_picked(cells, label)).lstrip(": "), *words)
        for line, section, cells in rows
        if len(cells) > last
        and all(words := pick(cells))
        and not any(cells[columns.width :])
        and (section or not has_sections)
        and not (columns.start and is_header(words))  # each section may repeat it
    }


def _pairs(rows: list[_Row], columns: list[int], width: int) -> dict[int, Pair]:
    # With commas between cells, an unquoted 7,35 has two cells, and must not be read as 7.
    return {
        line: Pair(section, found[0], found[1], float(rating.replace(",", ".").replace("−", "-")))
        for line, section, cells in rows
        if len(found := _picked(cells, columns)) == 3
        and NUMBER.fullmatch(rating := fold(found[2]))
        and not any(cells[width:])
    }
