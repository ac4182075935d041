"""The dates that exports write, as 2020-03-15, which sorts and filters."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from itertools import pairwise

# How each month starts in English, German, Dutch, French, Spanish, Portuguese and Italian.
_MONTHS = (
    "jan|jän|ene|genn", "feb|f[eé]v", "mar|mär|maa", "a[pbv]r", "ma[yig]|mei", "jun|juin|giu", "jul|juil|lug",
    "aug|ao[uû]|ago", "sep|set", "o[ckut]t", "nov", "d[eéi][cz]",
)  # fmt: skip
_MONTH = "|".join(f"({names})" for names in _MONTHS)
_DAY_FIRST = re.compile(rf"(?i)\b(?P<day>\d\d?)(?:\.|er|st|nd|rd|th)? (?:de )?(?:{_MONTH})\w*\.?,? (?:de )?")
_MONTH_FIRST = re.compile(rf"(?i)\b(?:{_MONTH})\w*\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?:[\d:]+ \+\d+ )?")
_IN_DIGITS = re.compile(r"(?<!\d)((?:19|20)\d\d)-?([01]\d)-?([0-3]\d)(?!\d)")
_YEAR = re.compile(r"[12]\d{3}\b")
_NUMBER = re.compile(r"\d+")


def date_in(text: str) -> str:
    """One that names its month or starts with its year. Empty if there is none."""
    with suppress(ValueError):
        if digits := _IN_DIGITS.search(text):
            return date(*map(int, digits.groups())).isoformat()
        for form, first_month in ((_DAY_FIRST, 2), (_MONTH_FIRST, 1)):
            if (found := form.search(text)) and (year := _YEAR.match(text, found.end())):
                month = next(month for month in range(12) if found[first_month + month])
                return date(int(year[0]), month + 1, int(found["day"])).isoformat()
    return ""


def numbered_dates(written: Iterable[str]) -> dict[str, str]:
    """For the dates of one log, in order. If day and month could be either way round, they stay so."""
    parts = {text: [int(number) for number in _NUMBER.findall(text)] for text in written}
    first = next(iter(parts), "")
    orders = ["ymd"] if first[:4].isdigit() else ["dmy"] if "." in first else ["dmy", "mdy"]
    readings = []
    for order in orders:
        with suppress(ValueError):
            days = (dict(zip(order, numbers, strict=True)) for numbers in parts.values())
            readings.append([date(_full_year(day["y"]), day["m"], day["d"]) for day in days])
    readings = [days for days in readings if all(a <= b for a, b in pairwise(days))] or readings
    if readings and readings[0] == readings[-1]:
        return {text: day.isoformat() for text, day in zip(parts, readings[0], strict=True)}
    return {text: f"{a:02}/{b:02}/{_full_year(year)}" for text, (a, b, year) in parts.items()}


def _full_year(year: int) -> int:
    return year + 2000 * (year < 100)
