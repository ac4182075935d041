"""What divides the cells of a table that is saved as text. csv.Sniffer is misled by prose and by titles."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from w2vgui.corpus.prose import prose_length

if TYPE_CHECKING:
    from _csv import Reader

SAMPLE_ROWS = 200

_DELIMITERS = "\t;,|"
_JUDGED_ROWS = 50
_TITLE_WORDS = 3
_LARGEST_CELL = 2**31 - 1


def split_rows(lines: Iterable[str], delimiter: str, **dialect: Any) -> "Reader":
    csv.field_size_limit(_LARGEST_CELL)
    return csv.reader(lines, delimiter=delimiter, **{"skipinitialspace": True, **dialect})


def ranked_delimiters(sample: str) -> dict[str, bool]:
    """Those in use, first the one that gives most rows as many cells; and whether each makes a table."""
    fits, is_table = {}, {}
    for delimiter in filter(sample.__contains__, _DELIMITERS):
        rows = [row for row in islice(split_rows(io.StringIO(sample), delimiter), SAMPLE_ROWS) if any(row)]
        if not (widths := Counter(len(row) for row in rows if len(row) > 1)):
            continue
        width, count = widths.most_common(1)[0]
        # A comma in prose has a space after it, and the words on both sides run on.
        spaced = sample.count(f"{delimiter} ") >= 0.9 * sample.count(delimiter) and delimiter in ",;"
        is_prose = spaced and ((len(rows[0]) == 1 and count < 0.9 * len(rows) - 3) or _all_prose(rows))
        fits[delimiter] = count + 0.5 * (len(rows[0]) == width) - 0.25 * spaced
        is_table[delimiter] = widths.total() >= 0.5 * len(rows) and not is_prose
    return {delimiter: is_table[delimiter] for delimiter in sorted(fits, key=lambda mark: -fits[mark])}


def delimiter_of(sample: str) -> str | None:
    """None if there is only one column."""
    return next((delimiter for delimiter, is_table in ranked_delimiters(sample).items() if is_table), None)


def looks_like_table(sample: str) -> bool:
    """For a file whose name doesn't say so: short titles, over rows with as many cells and some prose."""
    first = re.split(f"[{_DELIMITERS}]", sample.lstrip("\n ").partition("\n")[0])
    if len(first) < 2 or any(len(cell.split()) > _TITLE_WORDS for cell in first):
        return False  # which spares nearly all prose the sniffing
    if not (delimiter := delimiter_of(sample)):
        return False
    quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    rows = split_rows(io.StringIO(sample), delimiter, skipinitialspace=False, quoting=quoting)
    titles, *body = islice((row for row in rows if "".join(row).strip()), _JUDGED_ROWS)
    # Prose has a space after its commas, and a table has none.
    is_spaced = any(cell.startswith(" ") for cells in (titles, *body[:3]) for cell in cells)
    return (
        (delimiter == "\t" or (len(body) >= 3 and not is_spaced))
        and len(titles) > 1
        and all(1 <= len(title.split()) <= _TITLE_WORDS for title in titles)
        and sum(len(cells) == len(titles) for cells in body) >= 0.9 * len(body)
        and any(len(cell.split()) > _TITLE_WORDS for cells in body for cell in cells)
    )


def _all_prose(rows: list[list[str]]) -> bool:
    """Whether no row is a header, and no column holds ids or numbers."""
    has_header = any(len(row) > 1 and all(len(cell.split()) == 1 for cell in row) for row in rows[:5])
    return not has_header and sum(all(map(prose_length, row)) for row in rows) > 0.5 * len(rows)
