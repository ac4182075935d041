"""Words that a hyphen breaks at a line end."""

import re
import string
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

import regex

_BREAK = re.compile(rb"-(?<=[A-Za-z\x80-\xff]-)[ \t]*\n[ \t\f]*(?=[A-Za-z\x80-\xff])")
_SOFT_BREAK = re.compile(rb"\xc2\xad[ \t]*\n[ \t]*(?=\S)")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}]*\Z")
_FIRST_WORD = regex.compile(r"[\p{L}\p{M}]*")
_REACH = 60
# Lower case, with spaces in place of punctuation. 0xE2 starts the curly quotes and the dashes.
_GAPS = (string.punctuation + string.whitespace).encode() + b"\xe2"
_SPACED = bytes.maketrans(
    string.ascii_uppercase.encode() + _GAPS, string.ascii_lowercase.encode() + b" " * len(_GAPS)
)
_FEW_BREAKS = 30
_ENOUGH_BREAKS = 8


def rejoined(block: bytes) -> bytes:
    """`exam-ple` loses its hyphen. `well-known` keeps it: the text has both halves but not the whole."""
    if b"\xad" in block:
        block = _SOFT_BREAK.sub(b"", block)
    if b"\x90" in block:
        block = block.replace("\u2010\n".encode(), b"-\n")
    parts = _BREAK.split(block)
    if len(parts) == 1:
        return block
    occurs = _word_finder(b"\xff".join(parts), len(parts))  # the broken words themselves are no evidence
    halves = [_halves(before, after) for before, after in pairwise(parts)]
    compounds = [bool(pair and occurs(pair[0]) and occurs(pair[1])) for pair in halves]
    # Some texts are wrapped at the hyphens that they have, and never break a word.
    only_compounds = len(halves) >= _ENOUGH_BREAKS and sum(compounds) > 0.6 * len(halves)
    joined = [parts[0]]
    for pair, is_compound, after in zip(halves, compounds, parts[1:], strict=True):
        if not pair:
            joined.append(b"-\n")
        elif (is_compound or only_compounds) and not occurs("".join(pair)):
            joined.append(b"-")
        joined.append(after)
    return b"".join(joined)


def _halves(before: bytes, after: bytes) -> tuple[str, str] | None:
    """None if they can't be one word."""
    left = _LAST_WORD.findall(before[-_REACH:].decode(errors="ignore"))[0]
    right = _FIRST_WORD.findall(after[:_REACH].decode(errors="ignore"))[0]
    return (left, right) if left and right and (left.isupper() or not right[0].isupper()) else None


def _word_finder(text: bytes, breaks: int) -> Callable[[str], int]:
    """How often a word occurs. For a few words, searching is quicker than counting them all."""
    spaced = b" %s " % text.translate(_SPACED)
    if breaks <= _FEW_BREAKS:
        return lambda word: spaced.count(b" %s " % word.encode().translate(_SPACED))
    counts = Counter(spaced.split())
    return lambda word: counts[word.encode().translate(_SPACED)]
