"""Puts a column of dates or numbers in order, and tells on which side of a cut each one lies."""

import re
from calendar import isleap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import pairwise

import numpy as np
from dateutil import parser

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError

_Span = tuple[float, float]  # the earliest and the latest that a cell can mean
_NOWHERE = (np.nan, np.nan)
_FIX = "Write the dates in full and year first, as 2020-03-15"

_NUMBER = re.compile(r"[-+]?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_CLOCK = re.compile(
    r"T?(?<!\d)\d\d?:\d\d[\d:.]*(\s*[AaPp]\.?[Mm]\b\.?)?\s*(Z\b|UTC|(?!OCT)[A-Z]{2,3}T\b)?([-+]\d\d:?\d\d)?"
)
_YEAR, _MONTH, _DAY = r"(?:1\d{3}|20\d\d)", r"(?:0?[1-9]|1[0-2])", r"\d\d?(?:st|nd|rd|th)?"
_NAME = "(?<![a-z])(?:{})(?![a-z])".format(
    "|".join(name for names in parser.parserinfo.MONTHS for name in names)
)
_GAP, _MARK = r"(?:[-_./,\s]{0,3}|\sof\s)", r"(?:[-_/\s]|\.\s?)"
# These only find a date, which may stand in a file's name. The fullest form that is there is read.
_FORMS = {
    form: re.compile(rf"(?<!\d)(?:{pattern})(?!\d)", re.IGNORECASE)
    for form, pattern in {
        "year first": rf"{_YEAR}(?:{_MARK}|年){_MONTH}(?:{_MARK}|月)\d\d?日?|{_YEAR}[01]\d[0-3]\d",
        "year last": rf"\d\d?{_MARK}\d\d?{_MARK}{_YEAR}",
        "named day": rf"(?:{_DAY}{_GAP}{_NAME}|{_NAME}{_GAP}{_DAY}(?!\d)){_GAP}{_YEAR}"
        rf"|{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}",
        "month": rf"{_NAME}{_GAP}{_YEAR}|{_YEAR}{_GAP}{_NAME}"
        rf"|{_YEAR}[-_./年]{_MONTH}月?|^{_MONTH}[-./]{_YEAR}$",
        "year": _YEAR,
    }.items()
}
_SHORT_YEAR = re.compile(rf"(\d\d?[-./]\d\d?[-./]|({_DAY}{_GAP})?{_NAME}{_GAP}({_DAY}{_GAP})?'?)\d\d", re.I)


@dataclass(frozen=True, eq=False)
class Scale:
    """Dates are in years, so that 2 July 2020 is 2020.5; other numbers are as they are. NaN is neither."""

    cells: Sequence[str]
    earliest: Floats
    latest: Floats  # later for a whole year or month, and for 01/02/2020 if nothing settles it
    cuts: dict[float, str]  # in order, each as it was written
    where: str
    are_dates: bool

    def cut_at_end(self) -> "Scale":
        """With each cut just after what it names. Among dates, that is the whole year, month or day."""
        spans = _spans({cut: _found(cut) for cut in self.cuts.values()} if self.are_dates else {})
        ends = {np.fmax(place, spans.get(cut, _NOWHERE)[1]): cut for place, cut in self.cuts.items()}
        cuts = {np.nextafter(end, np.inf): f"the end of {cut}" for end, cut in ends.items()}
        return replace(self, cuts=cuts)

    @property
    def period_names(self) -> list[str]:
        """They follow from the cuts alone, so that a command can name a period."""
        cuts = list(self.cuts.values())
        between = (f"{start} to before {end}" for start, end in pairwise(cuts))
        return [f"before {cuts[0]}", *between, f"from {cuts[-1]}"]

    def periods(self) -> Ints:
        """For each cell, how many cuts it has reached; -1 if it has no value."""
        first, last = (np.searchsorted(list(self.cuts), end, "right") for end in (self.earliest, self.latest))
        for row in np.flatnonzero(first != last)[:1]:
            cell, cut = self.cells[row], list(self.cuts.values())[first[row]]
            is_swappable = _found(cell)[0] == "year last"
            doubt = "its day or its month may come first" if is_swappable else "it names no exact day"
            raise W2VError(
                f"Can't tell whether {cell!r} in {self.where} is before {cut}: {doubt}. "
                f"{_FIX}, or cut at the start of a year."
            )
        return np.where(np.isnan(self.earliest), -1, first)


def holds_date(text: str) -> bool:
    return bool(_found(text)[0])


def read_scale(cells: Sequence[str], cuts: Iterable[str | float] = (), where: str = "the column") -> Scale:
    """`where` names the cells in a message. The time of day is ignored."""
    written = [str(cut).strip() for cut in cuts]
    distinct = list(dict.fromkeys(cells))
    numbers = _numbers([cell for cell in distinct if _NUMBER.fullmatch(cell.strip())], where)
    days = {cell: _without_clock(cell) for cell in distinct if cell not in numbers}
    forms = {day: _found(day) for day in set(days.values())}  # far fewer than the times
    found = {cell: forms[day] for cell, day in days.items()}
    for cell, day in days.items():
        if not forms[day][0] and _SHORT_YEAR.fullmatch(day):
            raise W2VError(f"Can't tell the year of {cell!r} in {where}. {_FIX}.")
    are_dates = (
        (any(form for form, _ in found.values()) and len(found) >= len(numbers) / 100)  # not one stray remark
        or not all(map(_NUMBER.fullmatch, written))
        or (bool(numbers) and all(_found(cell)[0] == "year first" for cell in numbers))
    )  # fmt: skip
    places = dict(sorted({_cut(cut, are_dates): cut for cut in written}.items()))
    if numbers and places and max(places) < 10**4 and (days := _unix_days(numbers)):
        found |= {cell: ("year first", day) for cell, day in days.items()}
        are_dates = True
    elif are_dates:
        found |= {cell: _number_as_date(cell, number, where) for cell, number in numbers.items()}
    spans = {cell: (number, number) for cell, number in numbers.items()}
    spans |= {cell: span for cell, span in _spans(found).items() if span is not _NOWHERE}
    ends = np.array([spans.get(cell, _NOWHERE) for cell in cells], np.float64).reshape(-1, 2)
    return Scale(cells, ends[:, 0], ends[:, 1], places, where, are_dates)


def _numbers(cells: list[str], where: str) -> dict[str, float]:
    """A comma marks decimals in the whole column, or thousands in the whole column."""
    commas = [cell.strip() for cell in cells if "," in cell]
    is_decimal = not all(map(_THOUSANDS.fullmatch, commas))
    is_grouping = any(cell.count(",") > 1 or "." in cell for cell in commas)
    if commas and is_decimal == is_grouping:
        raise W2VError(
            f"Can't tell whether the comma of {commas[0]!r} in {where} marks thousands or decimals. "
            "Write the numbers without commas, as 1234.5."
        )
    return {cell: float(cell.replace(",", "." if is_decimal else "")) for cell in cells}


def _unix_days(numbers: dict[str, float]) -> dict[str, str]:
    """Their days, if all are seconds or milliseconds since 1970, as sites export them."""
    seconds = np.array(list(numbers.values()))
    seconds[seconds > 1e11] /= 1000
    if not (3e8 < seconds.min() <= seconds.max() < 4e9):
        return {}
    days = (seconds // 86_400).astype("datetime64[D]").astype(str)
    return dict(zip(numbers, days.tolist(), strict=True))


def _number_as_date(cell: str, number: float, where: str) -> tuple[str, str]:
    if abs(number) < 10**4:
        return _found(f"{number:.0f}") if number.is_integer() else ("", "")
    if (found := _found(cell))[0] != "year first":
        raise W2VError(f"{cell!r} in {where} is a number, not a date. {_FIX}, or cut at a number.")
    return found


def _without_clock(text: str) -> str:
    return (_CLOCK.sub(" ", text) if ":" in text else text).strip(", ")


def _found(text: str) -> tuple[str, str]:
    """The form of the date in `text`, and the date as it is written."""
    text = _without_clock(text)
    for form, pattern in _FORMS.items():
        if match := pattern.search(text):
            return form, match[0]
    return "", ""


def _spans(found: dict[str, tuple[str, str]]) -> dict[str, _Span]:
    """One 15/11/2020 shows that the day comes first in them all, unless there is an 11/15/2020 too."""
    readings = {each: _readings(*each) for each in set(found.values()) if each[0]}
    orders = {order for days in readings.values() if len(days) == 1 for order in days} & {"dmy", "mdy"}
    spans = {}
    for (form, text), days in readings.items():
        possible = [day for order, day in days.items() if order in orders] or list(days.values())
        if not possible:  # a year alone, or a day that no calendar has
            year = int(_FORMS["year"].findall(text)[0] if not text.isdigit() else text[:4])
            possible = [date(year, 1, 1), date(year, 12, 31)]
        spans[form, text] = in_years(min(possible)), in_years(max(possible))
    return {cell: spans.get(each, _NOWHERE) for cell, each in found.items()}


def _readings(form: str, text: str) -> dict[str, date]:
    """The days that bound what a date can mean, each under the way of reading that gives it."""
    days = {}
    if form in ("year first", "year last"):  # the parser is too slow for these, the commonest
        parts = (text[:4], text[4:6], text[6:]) if text.isdigit() else re.findall(r"\d+", text)
        for order in ["ymd"] if form == "year first" else ["dmy", "mdy"]:
            with suppress(ValueError):
                days[order] = date(*(int(parts[order.index(part)]) for part in "ymd"))
    elif form != "year":
        words = " ".join(re.findall(r"\d+|[A-Za-z]{3,}", text))
        for end, day in (("first", 1), ("last", 31))[: 2 if form == "month" else 1]:
            with suppress(ValueError):
                days[end] = parser.parse(words, default=datetime(2000, 1, day)).date()
    return days


def in_years(day: date) -> float:
    return day.year + (day - date(day.year, 1, 1)).days / (365 + isleap(day.year))


def day_of(years: float) -> date:
    """The inverse of `in_years`."""
    return date(int(years), 1, 1) + timedelta(round(years % 1 * (365 + isleap(int(years)))))


def _cut(text: str, among_dates: bool) -> float:
    """A year or a month cuts at its start."""
    form, written = _found(text)
    if _NUMBER.fullmatch(text) and not (among_dates and form == "year first"):
        return _numbers([text], "the cuts")[text]
    days = _readings(form, written) if form and written == text else {}
    if not days or (form == "year last" and len(set(days.values())) > 1):
        raise W2VError(f"Can't cut at {text!r}. Give a number or a date, such as 1900 or 2020-03-15.")
    return in_years(min(days.values()))
