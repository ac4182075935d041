"""One corpus as several: by a column, a file, a folder, or the dates in any of them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

DATE = "date"
MAX_PARTS = 100

Moment = tuple[float, float, float]  # a year, month and day; or any number, as if it were a year

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_YEAR, _MONTH, _DAY = r"(?<!\d)(1\d{3}|20\d\d)", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_DATES = (
    re.compile(rf"{_YEAR}{_MONTH}{_DAY}(?!\d)"),
    re.compile(rf"{_YEAR}(?:[-_./]{_MONTH}(?:[-_./]{_DAY})?)?(?!\d)"),
)


class Split(NamedTuple):
    parts: list["Corpus"]
    notes: list[str]


def ways_to_split(corpus: "Corpus") -> list[str]:
    """The corpus's columns, and DATE if its file names hold dates and no column has that name."""
    has_dates = DATE not in corpus.columns and any(map(moment_in, set(corpus.column("file"))))
    return [*corpus.columns, DATE] if has_dates else list(corpus.columns)


def split(corpus: "Corpus", by: str, at: Sequence[str | float] = (), only: Sequence[str] = ()) -> Split:
    """A part for each value of the column `by`, or for each period that the dates or numbers `at` mark off.

    A period starts at its cut. `only` names the parts to keep, in order.
    """
    labels, names = _labelled(corpus, by, at)
    if unknown := [name for name in only if name not in names]:
        raise W2VError(f"{corpus.name} has no part called {unknown[0]!r}. By {by} it has: {listed(names)}.")
    kept = list(dict.fromkeys(only)) or names
    if len(kept) < 2:
        raise W2VError(
            f"Splitting {corpus.name} by {by} leaves nothing to compare, only: {listed(kept) or 'none'}."
        )
    if len(kept) > MAX_PARTS:
        raise W2VError(
            f"By {by}, {corpus.name} has {len(kept):,} parts. Keep at most {MAX_PARTS}, or cut at dates."
        )
    members: dict[str, list[int]] = {}
    for document, label in enumerate(labels):
        members.setdefault(label, []).append(document)
    lacking = len(members.get("", ()))
    notes = (
        [f"Left out {lacking:,} of {len(labels):,} documents, which have no usable {by}."] if lacking else []
    )
    return Split([corpus.select(np.array(members[name]), name) for name in kept], notes)


def part_names(corpus: "Corpus", by: str, at: Sequence[str | float] = ()) -> list[str]:
    return _labelled(corpus, by, at)[1]


def moment_in(text: str) -> Moment | None:
    """The first date in `text`, which may be only a year; otherwise the number that it is."""
    for pattern in _DATES:
        found = pattern.search(text)
        if found and (found[3] or not _NUMBER.fullmatch(text)):
            return float(found[1]), float(found[2] or 1), float(found[3] or 1)
    return (float(text), 1, 1) if _NUMBER.fullmatch(text) else None


def _labelled(corpus: "Corpus", by: str, at: Sequence[str | float]) -> tuple[list[str], list[str]]:
    """Each document's part, or "" if it has none; and the parts that have documents, in order."""
    ways = {way.casefold(): way for way in (DATE, *corpus.columns)}
    way = by if by in corpus.columns else ways.get(by.casefold())
    if way is None:
        raise W2VError(
            f"{corpus.name} can't be split by {by!r}. Choose from: {listed(ways_to_split(corpus))}."
        )
    values = [value.strip() for value in corpus.column(way if way in corpus.columns else "file")]
    distinct = set(values) - {""}
    if not at and way in corpus.columns:
        are_numbers = all(map(_NUMBER.fullmatch, distinct))
        return values, sorted(distinct, key=lambda value: (float(value) if are_numbers else 0, value))
    moments = {value: moment for value in distinct if (moment := moment_in(value))}
    if not moments:
        where = f"column {way}" if way in corpus.columns else "file names"
        raise W2VError(f"{corpus.name} has no dates or numbers, such as 1851 or 2020-03-15, in its {where}.")
    if at:
        cuts, names = _periods(at)
    else:
        cuts = sorted({(year, 1.0, 1.0) for year, _, _ in moments.values()})
        names = ["", *(f"{year:.0f}" for year, _, _ in cuts)]
    label_of = {value: names[bisect_right(cuts, moment)] for value, moment in moments.items()}
    used = set(label_of.values())
    return [label_of.get(value, "") for value in values], [name for name in names if name in used]


def _periods(at: Sequence[str | float]) -> tuple[list[Moment], list[str]]:
    written = {}
    for text in (str(cut).strip() for cut in at):
        if (moment := moment_in(text)) is None:
            raise W2VError(f"Can't cut at {text!r}. Give a number or a date, such as 1900 or 2020-03-15.")
        written[moment] = text
    cuts = sorted(written)
    between = [f"{written[start]} to before {written[end]}" for start, end in pairwise(cuts)]
    return cuts, [f"before {written[cuts[0]]}", *between, f"from {written[cuts[-1]]}"]
