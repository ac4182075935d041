"""Tells a table that was saved under a name such as .txt from plain text."""

import csv
import io
from itertools import islice

_ROWS = 50


def looks_like_table(head: str) -> bool:
    """Short titles, over rows with as many cells and some prose."""
    if _is_even([line.split("\t") for line in head.split("\n")[:_ROWS] if line.strip()]):
        return True
    first = head.partition("\n")[0]
    for mark in filter(first.__contains__, ",;|"):
        rows = list(islice(filter(None, csv.reader(io.StringIO(head), delimiter=mark)), _ROWS))
        # Prose has a space after its commas, and a table has none.
        if not any(cell.startswith(" ") for cells in rows[:4] for cell in cells) and _is_even(rows, fewest=3):
            return True
    return False


def _is_even(rows: list[list[str]], fewest: int = 1) -> bool:
    titles, *body = rows or [[]]
    if len(titles) < 2 or len(body) < fewest or not all(1 <= len(title.split()) <= 3 for title in titles):
        return False
    even = sum(len(cells) == len(titles) for cells in body) >= 0.9 * len(body)
    return even and any(len(cell.split()) > 3 for cells in body for cell in cells)
