"""Phone and card numbers that are written with spaces, and so lie across several chunks."""

import re

import numpy as np
import regex

_GAP = r"[ \xa0\u202f\-‐‑]"
_LETTER = r"[\p{Latin}\p{Greek}\p{Cyrillic}]"
_SHAPES = regex.compile(
    rf"""(?=[+(0-9])(?<!\d|\d[.,:]|{_LETTER}(?=\d))(?:
        \+[1-9]\d{{0,3}}(?:{_GAP}?\(\d{{1,4}}\)\d{{0,4}})?(?:{_GAP}\d{{1,10}}){{1,6}}  # +44 20 7946 0958
        # (555) 867-5309
        |(?:[18]{_GAP}?)?\((?:\d{{3}}|0\d{{1,4}})\){_GAP}?\d{{3,4}}(?:{_GAP}|\.)?\d\d{_GAP}?\d\d?
        # a card, unless it lies in a longer row of numbers
        |(?<!\d{{4}}{_GAP})\d{{4}}(?:(?:{_GAP}\d{{4}}){{3}}|{_GAP}\d{{6}}{_GAP}\d{{4,5}})(?!{_GAP}\d{{4}}\b)
        |(?<!\d{_GAP})(?:
            0[1-9]\d{{0,3}}(?:{_GAP}\d{{3,8}}){{1,2}}  # 020 7946 0958
            |(?:
                0[1-9]\d?(?:{_GAP}\d{{2,3}}){{3,4}}  # 06 12 34 56 78
                |00[1-9]\d{{0,2}}(?:{_GAP}\d{{1,8}}){{2,5}}  # 0044 20 7946 0958
                |(?:1{_GAP})?[2-9]\d\d{_GAP}\d{{3}}{_GAP}\d{{4}}  # 555 867 5309
                |1[3-9]\d{_GAP}\d{{4}}{_GAP}\d{{4}}  # 138 0013 8001
            )(?!{_GAP}\d{{2}})
        )
    )(?!\d|[.,]\d|{_LETTER})""",
    regex.VERBOSE | regex.V1,
)
_YEAR_OR_ROUND = re.compile(r"(?:1[0-9]|20)[0-9]{2}|[1-9][0-9]*0|[0-9]{1,2}")
# What text without punctuation makes of “387,879 (2017)”, and binary digits in fours.
_NO_PHONE = re.compile(r"(?:1 )?[2-9][0-9]{2} [0-9]{3} (?:19[5-9]|20[0-3])[0-9]|[01 ]+")
_DIGITS = re.compile(r"\d+")
_SEPARATORS = str.maketrans(dict.fromkeys(" +-.()", "0"))
# No shape looks past a letter or a line end. Two letters, so that one is left for the next place.
_EDGE_BEFORE, _EDGE_AFTER = regex.compile(rb"(?r)[A-Za-z\n]"), re.compile(rb"[A-Za-z](?=[A-Za-z])|\n")
_FEWEST_DIGITS = 9
_WIDEST_NINE = 16  # bytes from a number's first digit to its ninth, at the densest place


def closed_up(text: str) -> str:
    """Each such number becomes one run of digits, of the same length, so that no offset changes."""
    return _SHAPES.sub(_closed_up, text)


def closed_up_block(block: bytes) -> bytes:
    """The same for whole lines of UTF-8. Only the places with many digits close together are searched."""
    digits = np.flatnonzero(np.frombuffer(block, np.uint8) - np.uint8(ord("0")) < 10)
    last = _FEWEST_DIGITS - 1
    crowded = digits[last:][digits[last:] - digits[:-last] <= _WIDEST_NINE]
    parts, end = [], 0
    for at in crowded.tolist():
        if at >= end:
            before, after = _EDGE_BEFORE.search(block, end, at), _EDGE_AFTER.search(block, at)
            start = before.start() if before else end
            parts.append(block[end:start])
            end = after.end() if after else len(block)
            parts.append(closed_up(block[start:end].decode()).encode())
    return b"".join([*parts, block[end:]]) if parts else block


def _closed_up(match: regex.Match[str]) -> str:
    number = match[0]
    digits = [at for at, byte in enumerate(number.encode()) if 0 <= byte - ord("0") < 10]
    # The test that `closed_up_block` makes first, so that the two always agree.
    if not any(b - a <= _WIDEST_NINE for a, b in zip(digits, digits[_FEWEST_DIGITS - 1 :], strict=False)):
        return number
    groups = _DIGITS.findall(number)
    is_list = number[0] not in "+(" and groups[-1][2:] and all(map(_YEAR_OR_ROUND.fullmatch, groups))
    return number if is_list or _NO_PHONE.fullmatch(number) else number.translate(_SEPARATORS)
