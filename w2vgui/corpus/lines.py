"""From text as it was laid out to one passage a line, with broken words joined. The work is on UTF-8."""

import re
import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import regex

from w2vgui.core.limits import MAX_PASSAGE_BYTES
from w2vgui.core.spelling import COLOUR_CODE

SENTENCE_END = re.compile(r"[.!?…。！？।؟][\"'”’»)\]]*$")
_INNER_SENTENCE_END = re.compile(r"[.!?][\"'”’»)]* +\w")
_FIRST_LETTER = re.compile(r"[^\W\d_]")
_BLANK_LINE = re.compile(rb"\n[ \t\f]+(?=\n)")
_INDENT = re.compile(rb"\n(?:  |\t)")
# An unspaced script is wrapped in the middle of words, so no space must come between its lines.
_UNSPACED = rb"(?:[\xe3-\xe9][\x80-\xbf]|\xe0[\xb8-\xbb]|\xef\xbc)[\x80-\xbf]"
_UNSPACED_WRAP = re.compile(rb"\n(?<=%s\n)(?=%s)" % (_UNSPACED, _UNSPACED))
_CUTS = (b"\n\n", b"\n", b". ", "。".encode(), b" ", b"\t", "，".encode())
_LONGEST_NUMBER = 40  # bytes of a phone or card number
_SAMPLE_BYTES = 100_000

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


def plain_bytes(text: str) -> bytes:
    """With one kind of line end and no terminal colour codes."""
    data = text.encode(errors="replace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return COLOUR_CODE.sub(b"", data) if b"\x1b" in data else data


def whole_blocks(pieces: Iterable[str]) -> Iterator[bytes]:
    """The same text, cut between paragraphs where it can be, and else between lines, sentences or words."""
    rest = b""
    for piece in map(plain_bytes, pieces):
        if rest:
            cut = _last_cut(rest, len(rest) // 2, len(rest))
            yield rest[:cut]
            piece = rest[cut:] + piece
        rest = piece
    if rest:
        yield rest


def _last_cut(data: bytes, start: int, end: int) -> int:
    for mark in _CUTS:
        if (at := data.rfind(mark, start, end)) >= 0:
            if mark == b" ":  # a number in groups stays whole
                reach = max(start, at - _LONGEST_NUMBER)
                before = reach + len(data[reach:at].rstrip(b"0123456789 +-()"))
                at = data.index(b" ", before)
            return at + len(mark)
    while end < len(data) and data[end] & 0xC0 == 0x80:  # inside a character
        end -= 1
    return end


def looks_wrapped(block: bytes) -> bool:
    """Whether lines end because they are full, as in a novel, and not because a sentence or post ends."""
    start = max(0, (len(block) - _SAMPLE_BYTES) // 2)  # past the title and the contents
    text = block[start : start + _SAMPLE_BYTES].decode(errors="ignore")
    lines = [line.rstrip() for line in text.strip().split("\n")]
    pairs = [(line, after) for line, after in pairwise(lines) if line and after]
    if not pairs:
        return False
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    if not 20 <= width <= 160:
        return False
    inner_ends = sum(bool(_INNER_SENTENCE_END.search(line)) for line in lines)
    margin = (0.8 if inner_ends else 0.95) * width  # with no punctuation to go by, the fit must be close
    full = sum(len(line) + len(after.split()[0][:20]) >= margin for line, after in pairs)
    finished = sum(bool(SENTENCE_END.search(line[-6:])) for line, _ in pairs)
    if full < 0.7 * len(pairs) or finished > 0.5 * len(pairs):
        return False
    has_paragraphs = lines.count("") >= len(lines) / 200
    if not has_paragraphs and inner_ends <= 0.2 * len(lines):
        return False
    return not (_start_afresh(pairs) or _end_on_weighty_words(pairs) or _fill_their_last_lines(lines, width))


# Headlines and titles may be as even in length as wrapped lines, but a wrap falls at any place in a sentence.
def _start_afresh(pairs: list[tuple[str, str]]) -> bool:
    """Whether nearly all lines start with a capital, though the line before has no full stop."""
    openings = [_FIRST_LETTER.search(after) for line, after in pairs if not SENTENCE_END.search(line[-6:])]
    capitals = sum(bool(letter and letter[0].isupper()) for letter in openings)
    is_all_capitals = all(line.isupper() for line, _ in pairs)
    return capitals >= max(4, 0.85 * len(openings)) and not is_all_capitals


def _end_on_weighty_words(pairs: list[tuple[str, str]]) -> bool:
    """Whether lines avoid ending on the text's commonest words, such as "the" and "of"."""
    rows = [line.lower().split() for line, _ in pairs]
    counts = Counter(word for row in rows for word in row)
    commonest = dict(counts.most_common(5))
    expected = len(rows) * sum(commonest.values()) / counts.total()
    # A short text said many times over has too few different line ends to judge by.
    is_varied = len({row[-1] for row in rows}) >= 20
    return is_varied and expected >= 15 and sum(row[-1] in commonest for row in rows) < 0.15 * expected


def _fill_their_last_lines(lines: list[str], width: int) -> bool:
    """Whether the lines before blank ones are like all others. A paragraph's is short, or ends a sentence."""
    last = [line for line, after in pairwise([*lines, ""]) if line and not after]
    closing = sum(len(line) < 0.7 * width or bool(SENTENCE_END.search(line[-6:])) for line in last)
    return len(last) >= 4 and closing < 0.2 * len(last)


def unwrapped(block: bytes) -> bytes:
    block = _BLANK_LINE.sub(b"\n", block)
    if 4 * block.count(b"\n\n") < block.count(b"\n  ") + block.count(b"\n\t") < block.count(b"\n") / 2:
        block = _INDENT.sub(b"\n\n", block)  # paragraphs are marked by indenting, not by blank lines
    if any(lead in block for lead in b"\xe0\xe3\xe4\xe5"):
        block = _UNSPACED_WRAP.sub(b"", block)
    return b"\n\n".join(part.strip().replace(b"\n", b" ") for part in block.split(b"\n\n"))


def with_short_lines(block: bytes) -> bytes:
    """A line too long to show as a passage is cut, if possible after a sentence. The block ends a line."""
    parts, start, checked = [], 0, 0
    while len(block) - checked > MAX_PASSAGE_BYTES:
        end = checked + MAX_PASSAGE_BYTES
        if (line_end := block.rfind(b"\n", checked, end)) >= 0:
            checked = line_end + 1
        else:
            checked = _last_cut(block, end - MAX_PASSAGE_BYTES // 2, end)
            parts.append(block[start:checked])
            start = checked
    block = b"\n".join([*parts, block[start:]]) if parts else block
    return block if block.endswith(b"\n") else block + b"\n"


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
