"""From text as it was laid out to one passage a line. The work is on UTF-8 bytes, for speed."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from w2vgui.core.limits import MAX_PASSAGE_BYTES
from w2vgui.core.spelling import COLOUR_CODE

SENTENCE_END = re.compile(r"[.!?…。！？।؟][\"'”’»)\]]*$")
_INNER_SENTENCE_END = re.compile(r"[.!?][\"'”’»)]* +\w")
_BLANK_LINE = re.compile(rb"\n[ \t\f]+(?=\n)")
_INDENT = re.compile(rb"\n(?:  |\t)")
# An unspaced script is wrapped in the middle of words, so no space must come between its lines.
_UNSPACED = rb"(?:[\xe3-\xe9][\x80-\xbf]|\xe0[\xb8-\xbb]|\xef\xbc)[\x80-\xbf]"
_UNSPACED_WRAP = re.compile(rb"\n(?<=%s\n)(?=%s)" % (_UNSPACED, _UNSPACED))
_CUTS = (b"\n\n", b"\n", b" ", b"\t", "。".encode(), "，".encode())
_SAMPLE_BYTES = 100_000


def plain_bytes(text: str) -> bytes:
    """With one kind of line end and no terminal colour codes."""
    data = text.encode(errors="replace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return COLOUR_CODE.sub(b"", data) if b"\x1b" in data else data


def whole_blocks(pieces: Iterable[str]) -> Iterator[bytes]:
    """The same text, cut between paragraphs where it can be, and else between lines or words."""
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
    return has_paragraphs or inner_ends > 0.2 * len(lines)


def unwrapped(block: bytes) -> bytes:
    block = _BLANK_LINE.sub(b"\n", block)
    if 4 * block.count(b"\n\n") < block.count(b"\n  ") + block.count(b"\n\t") < block.count(b"\n") / 2:
        block = _INDENT.sub(b"\n\n", block)  # paragraphs are marked by indenting, not by blank lines
    if any(lead in block for lead in b"\xe0\xe3\xe4\xe5"):
        block = _UNSPACED_WRAP.sub(b"", block)
    return b"\n\n".join(part.strip().replace(b"\n", b" ") for part in block.split(b"\n\n"))


def with_short_lines(block: bytes) -> bytes:
    """A line too long to show as a passage is cut between words. The block ends with a line end."""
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
