"""From text as it was laid out to one passage a line. The work is on UTF-8 bytes, for speed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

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
