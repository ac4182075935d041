"""The text of a PDF's page in reading order, even if its columns were drawn a row at a time."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pypdfium2.raw import FPDFText_GetUnicode

_Box = tuple[float, float, float, float]  # left, bottom, right and top

_FEWEST_ROWS = 3
_NARROWEST = 9  # a column's width, in heights of its letters; a table's cells are mostly narrower
_LINE_ENDS = "\n\ufffe\x02"  # the last two are PDFium's marks for a broken word


def page_text(page: Any) -> str:
    text = page.get_textpage()
    gutters = _gutters(_runs([text.get_rect(at) for at in range(text.count_rects())]))
    whole = "".join(_by_column(text, gutters)) if gutters else text.get_text_range()
    return whole.replace("\ufffe", "-\n").replace("\x02", "-\n")


def _gap(one: _Box, other: _Box) -> float:
    """In heights of their letters. Below zero unless the other follows on the same line."""
    height = max(one[3] - one[1], other[3] - other[1], 1)
    is_level = min(one[3], other[3]) > max(one[1], other[1]) and other[0] > one[0]
    return max(0, other[0] - one[2]) / height if is_level else -1


def _runs(boxes: list[_Box]) -> list[_Box]:
    runs = boxes[:1]
    for box in boxes[1:]:
        if 0 <= _gap(last := runs[-1], box) < 1:
            runs[-1] = last[0], min(last[1], box[1]), box[2], max(last[3], box[3])
        else:
            runs.append(box)
    return runs


def _gutters(runs: list[_Box]) -> list[float]:
    """Just left of where long runs start, in row after row that has another long run before them."""
    pairs = [
        (one[2], other[0])
        for one, other in pairwise(runs)
        if _gap(one, other) > 0
        and all(run[2] - run[0] > _NARROWEST * (run[3] - run[1]) for run in (one, other))
    ]
    gutters = []
    while len(pairs) >= _FEWEST_ROWS:
        place = max((end - 1 for _, end in pairs), key=lambda x: (sum(a < x < b for a, b in pairs), -x))
        rest = [(start, end) for start, end in pairs if not start < place < end]
        if len(pairs) - len(rest) < max(_FEWEST_ROWS, len(runs) / 10):
            break
        gutters.append(place)
        pairs = rest
    return sorted(gutters)


def _by_column(text: Any, gutters: list[float]) -> Iterator[str]:
    """A line that runs across a gutter, such as a heading, ends the columns above it."""
    columns: list[list[str]] = [[] for _ in range(len(gutters) + 1)]
    for line in _lines(text):
        cells: dict[int, str] = {}
        column, last, is_across = 0, None, False
        for letter, box in line:
            if not letter.isspace():
                before, column = column, bisect(gutters, box[2])
                is_across |= last is not None and column != before and _gap(last, box) < 0.7
                last = box
            cells[column] = cells.get(column, "") + letter
        if is_across:
            yield from (cell for cells_above in columns for cell in cells_above)
            yield _ended("".join(letter for letter, _ in line))
            columns = [[] for _ in columns]
        else:
            for column, cell in cells.items():
                columns[column].append(_ended(cell))
    yield from (cell for column_cells in columns for cell in column_cells)


def _lines(text: Any) -> Iterator[list[tuple[str, _Box]]]:
    line = []
    for at in range(text.count_chars()):
        letter = chr(FPDFText_GetUnicode(text, at))
        line.append((letter, text.get_charbox(at, loose=True)))
        if letter in _LINE_ENDS:
            yield line
            line = []
    yield line


def _ended(line: str) -> str:
    line = line.strip()
    return line if line[-1:] in _LINE_ENDS else line + "\n"
