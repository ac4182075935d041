"""Counts, lists and long texts as they stand in a sentence."""

import re
from collections.abc import Sequence

_FLAGS = re.compile(r" \(--[a-z][^()\n]{0,60}\)")


def number_of(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def listed(names: Sequence[object], most: int = 12) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


def in_a_series(names: Sequence[object], most: int = 12) -> str:
    """As `listed`, with “and” before the last."""
    if 1 < len(names) <= most:
        return f"{listed(names[:-1], most)} and {names[-1]}"
    return listed(names, most)


def without_flags(message: str) -> str:
    """For the window. A message names the control, and gives any flag after it in parentheses."""
    return _FLAGS.sub("", message)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
