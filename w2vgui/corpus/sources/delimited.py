"""CSV and its kin, with commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from w2vgui.corpus.delimiters import delimiter_of, split_rows
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source, Unreadable
from w2vgui.corpus.sources.tables import documents_of_grid

_HINT = re.compile(r'"?sep=(.)"?\n')  # as Excel writes it
_SAMPLE_CHARACTERS = 1 << 19
_ONE_COLUMN = "\x1f"  # a delimiter that text doesn't have
_OFTEN_UNQUOTED = ("\t", "|", _ONE_COLUMN)


def read_delimited(source: Source) -> Iterator[Document]:
    return documents_of_grid(source, delimited_rows(source))


def delimited_rows(source: Source) -> Iterator[list[str]]:
    sample, lines = source.head_text(_SAMPLE_CHARACTERS), source.lines()
    if hint := _HINT.match(sample):
        lines = chain(["\n"], islice(lines, 1, None))
    delimiter = hint[1] if hint else delimiter_of(sample) or _ONE_COLUMN
    if delimiter in _OFTEN_UNQUOTED and _quotes_are_text(source, delimiter):
        return (line.rstrip("\n").split(delimiter) for line in lines)
    return _quoted_rows(lines, delimiter)


def _quotes_are_text(source: Source, delimiter: str) -> bool:
    """Whether the file was written with no quoting, so that a stray quote would swallow the rows after it."""
    reader = split_rows(source.lines(), delimiter, strict=True)
    try:
        for number, _ in enumerate(reader, 1):
            if reader.line_num > number:  # a quoted line break
                break
    except csv.Error:
        return True
    return False


def _quoted_rows(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    """A stray quote within one line is forgiven, but not one that would swallow the rows after it."""
    latest, done = (0, ""), 0
    noted = ((latest := each)[1] for each in enumerate(lines, 1))
    while True:
        try:
            for row in split_rows(noted, delimiter, strict=True):
                done = latest[0]
                yield row
            return
        except csv.Error as error:
            if latest[0] > done + 1 or "end of data" in str(error):
                raise Unreadable(
                    f"the quotation mark on line {done + 1:,} is not closed. Mend that row"
                ) from error
        yield next(split_rows(chain([latest[1]], noted), delimiter))
        done = latest[0]
