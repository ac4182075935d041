"""From a grid of cells, as people lay one out, to records: where the table starts, and its titles."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from w2vgui.core.spelling import plain_label
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.tables import Record, prose_length

Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells

_SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 12
_SURE = 3  # votes: a title over numbers, and one over prose
_DIGITS = re.compile(r"\d+")


def records_of_grid(source: Source, grid: Iterable[list[str]]) -> Iterator[Record]:
    rows = ((number, cells) for number, cells in enumerate(grid, 1) if any(map(str.strip, cells)))
    sample = [(number, [cell.strip() for cell in cells]) for number, cells in islice(rows, _SAMPLE_ROWS)]
    if not sample:
        return
    if len(sample) > 2 and sample[2][1][0].startswith('{"ImportId"'):
        # Qualtrics puts the questions and its own ids under the header.
        source.collector.leave_out("a survey's questions", " ".join(sample[1][1]))
        del sample[1:3]
    start, has_header = _table_start(sample, {plain_label(name) for name in source.settings.column})
    for _, cells in sample[:start]:
        source.collector.leave_out("titles above tables", " ".join(cells))
    header = sample[start][1] if has_header else []
    body = [cells for _, cells in sample[start + has_header :]]
    width = max(len(header), min(map(len, body), default=0)) if header else max(map(len, body))
    titles = _distinct_titles(header, width)
    prose = max(range(width), key=lambda i: sum(prose_length(cells[i]) for cells in body if i < len(cells)))
    for number, cells in chain(sample[start + has_header :], rows):
        if any(cells[width:]):  # the text has commas, and nobody quoted it
            end = prose + len(cells) - width + 1
            cells[prose:end] = [", ".join(cells[prose:end])]
            source.collector.tally["overfull"] += 1
        if cells != header:  # files that were joined end to end repeat it
            yield f"row {number}", dict(zip(titles, cells, strict=False))


def _distinct_titles(header: list[str], width: int) -> list[str]:
    titles: dict[str, None] = {}
    for number, cell in enumerate(header + [""] * (width - len(header)), 1):
        title = " ".join(cell.split()) or f"column {number}"
        titles[f"{title} ({number})" if title in titles else title] = None
    return list(titles)


def _table_start(rows: list[Row], named: set[str]) -> tuple[int, bool]:
    """The table's first row, and whether that holds the column titles."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    top = range(min(_MOST_TITLE_ROWS, len(rows)))
    for at in top:
        if any(plain_label(cell) in named and not cell.isdigit() for cell in rows[at][1]):
            return at, True
    width = max(filled)
    lower = filled[len(rows) // 2 :]
    usual = Counter(lower).most_common(1)[0][0]
    # A title fills a cell or two. A header fills as many as a row does, though its corner may be empty.
    wide = [
        at for at in top if filled[at] + (not rows[at][1][0] and filled[at] == width - 1) > usual / 2
    ] or [0]
    first = wide[0]
    has_empty_corner = filled[first] == width - 1 and not rows[first][1][0]
    for at in wide[1:]:  # a title with a comma in it can be as wide as the table
        is_wider = filled[at] > max(filled[:at]) and not has_empty_corner
        is_terse = at == first + 1 and all(cell.isidentifier() for cell in rows[at][1])
        votes = _header_votes(rows, at)
        if (votes > 0 and (is_wider or _is_set_apart(rows, at))) or (votes >= _SURE and is_terse):
            return at, True
    if _header_votes(rows, first) > 0:
        return first, True
    is_title = first and all(prose_length(cells[0]) for _, cells in rows[:first])
    return first if is_title else 0, False


def _is_set_apart(rows: list[Row], at: int) -> bool:
    """Whether an empty row lies between this one and the few above it, and none below it."""
    before, own, *after = (number for number, _ in rows[at - 1 : at + 2])
    return at <= 3 and own > before + 1 and after == [own + 1]


def _header_votes(rows: list[Row], at: int) -> float:
    first = rows[at][1]
    body = [cells for _, cells in rows[at + 1 :] if cells != first]
    if not body:
        return float(at == 0 and all(prose_length(cell) <= 3 for cell in first))
    columns = ([cells[i] for cells in body if i < len(cells) and cells[i]] for i in range(len(first)))
    return sum(_vote(cell, below) for cell, below in zip(first, columns, strict=True) if cell and below)


def _vote(cell: str, below: list[str]) -> float:
    """Above zero if a cell is unlike those below it, as a title is."""
    if cell in below:
        return -2
    lengths = [prose_length(value) for value in below]
    coded = sum(
        length < 2 and bool(_DIGITS.search(value)) for value, length in zip(below, lengths, strict=True)
    )
    if coded > 0.8 * len(below):  # ids, dates, amounts or links
        shapes = {_DIGITS.sub("9", value) for value in below}
        is_like = _DIGITS.sub("9", cell) in shapes or (len(shapes) > 3 and len(_DIGITS.findall(cell)) > 1)
        return -2 if is_like else 2
    if sorted(lengths)[len(lengths) // 2] > 3:
        is_label = prose_length(cell) <= 3 and not cell.endswith((".", "!", "。"))
        is_question = cell.endswith("?") and sum(value.endswith("?") for value in below) < 0.1 * len(below)
        return 1 if is_label or is_question else -1
    return 0.25
