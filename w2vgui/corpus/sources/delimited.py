"""CSV and its kin, with commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source, Unreadable
from w2vgui.corpus.sources.tables import documents_of_records, prose_length, records_of_grid

_DELIMITERS = "\t;,|"
_HINT = re.compile(r'"?sep=(.)"?\n')  # as Excel writes it
_SAMPLE_CHARACTERS = 1 << 19
_SAMPLE_ROWS = 200
_LARGEST_CELL = 2**31 - 1


def read_delimited(source: Source) -> Iterator[Document]:
    csv.field_size_limit(_LARGEST_CELL)
    sample, lines = source.head_text(_SAMPLE_CHARACTERS), source.lines()
    if hint := _HINT.match(sample):
        delimiter: str | None = hint[1]
        lines = chain(["\n"], islice(lines, 1, None))
    else:
        delimiter = _delimiter(sample)
    if delimiter is None:
        grid = _single_column(lines, source)
    elif _quotes_are_text(source, delimiter):
        grid = (line.rstrip("\n").split(delimiter) for line in lines)
    else:
        grid = _rows(lines, delimiter)
    yield from documents_of_records(source, records_of_grid(source, grid))


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _delimiter(sample: str) -> str | None:
    """The one that gives most rows the same number of cells. csv.Sniffer is misled by prose and by titles."""
    fits = {}
    for delimiter in _DELIMITERS:
        rows = [row for row in islice(_rows(io.StringIO(sample), delimiter), _SAMPLE_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        width, count = widths.most_common(1)[0]
        # A comma in prose has a space after it, and the words on both sides run on.
        spaced = sample.count(f"{delimiter} ") >= 0.9 * sample.count(delimiter) and delimiter in ",;"
        is_prose = spaced and ((len(rows[0]) == 1 and count < 0.9 * len(rows) - 3) or _all_prose(rows))
        if widths.total() >= 0.5 * len(rows) and not is_prose:
            fits[delimiter] = count + 0.5 * (len(rows[0]) == width) - 0.25 * spaced
    return max(fits, key=fits.__getitem__, default=None)


def _all_prose(rows: list[list[str]]) -> bool:
    """Whether no row is a header, and no column holds ids or numbers."""
    has_header = any(len(row) > 1 and all(len(cell.split()) == 1 for cell in row) for row in rows[:5])
    return not has_header and sum(all(map(prose_length, row)) for row in rows) > 0.5 * len(rows)


def _single_column(lines: Iterable[str], source: Source) -> Iterator[list[str]]:
    if _quotes_are_text(source, "\x1f"):
        return ([line.rstrip("\n")] for line in lines)
    return _rows(lines, "\x1f")


def _quotes_are_text(source: Source, delimiter: str) -> bool:
    """Whether the file was written with no quoting, so that a stray quote would swallow the rows after it."""
    reader = csv.reader(source.lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    has_quoted_break, line = False, 0
    try:
        for _ in reader:
            has_quoted_break |= reader.line_num > line + 1
            line = reader.line_num
    except csv.Error as error:
        if delimiter in "\t\x1f|" and not has_quoted_break:
            return True
        if reader.line_num > line + 1 or "end of data" in str(error):
            raise Unreadable(
                f"the quotation mark on line {line + 1:,} is not closed. Mend that row"
            ) from error
    return False
