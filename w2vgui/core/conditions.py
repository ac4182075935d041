"""A filter as it is written: a column, a sign and a value."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import plain_label

_SIGN = re.compile(r"[<>!]=|[=<>≤≥≠]")
# Before anything that reads as a column and a sign, so that a value may hold a comma or “and”.
_NEXT_CONDITION = re.compile(r"(?:[,;]|\sand\s)(?=(?:(?!\sand\s)[^,;])*[=<>≤≥≠])")
_SPELT = {"≤": "<=", "≥": ">=", "≠": "!="}
_SHOWN = {spelt: shown for shown, spelt in _SPELT.items()}


def split_conditions(text: str) -> list[str]:
    """Those that are typed on one line."""
    return [condition.strip() for condition in _NEXT_CONDITION.split(text) if condition.strip()]


class Condition(NamedTuple):
    column: str
    sign: str  # =, !=, <, <=, > or >=
    value: str

    def __str__(self) -> str:
        return "".join(self)

    @property
    def is_range(self) -> bool:
        return self.sign not in ("=", "!=")

    @classmethod
    def parse(cls, text: str, columns: Iterable[str] = ()) -> "Condition":
        """Knowing the `columns` allows a title that has a sign in it, and gives each title one spelling."""
        readings = [
            cls(text[: sign.start()].strip(), _SPELT.get(sign[0], sign[0]), text[sign.end() :].strip())
            for sign in _SIGN.finditer(text)
            if text[: sign.start()].strip()
        ]
        if not readings:
            raise W2VError(
                f"A filter is a column and a value, as in region=north or year>=1945, not {text!r}."
            )
        titles = {spelling: title for title in columns for spelling in (plain_label(title), title)}
        for reading in readings:
            if title := titles.get(reading.column) or titles.get(plain_label(reading.column)):
                return reading._replace(column=title)
        return readings[0]


def in_words(conditions: Iterable[Condition]) -> str:
    """Such as "party = Whig or Federalist and year ≥ 1800"."""
    parts: dict[tuple[str, ...], list[str]] = {}
    for each in conditions:
        parts.setdefault(each[:2] if each.sign == "=" else each, []).append(each.value)
    return " and ".join(
        f"{column} {_SHOWN.get(sign, sign)} {' or '.join(values)}"
        for (column, sign, *_), values in parts.items()
    )
