"""The header and licence that Project Gutenberg puts around a book."""

import re
from collections.abc import Iterable, Iterator

from w2vgui.corpus.prose import LeftOut

_MARK = re.compile(
    rb"\*\*\* ?(?:(?P<start>START)|END) OF TH(?:E|IS) PROJECT GUTENBERG"
    rb"(?:[^*\n]{0,300}(?:\n[^*\n]{1,300}){0,2}\*\*\*|[^\n]{0,300})"
)
_HEADER = re.compile(
    rb"(?m)^\W{0,9}(?:(?:The )?Project Gutenberg(?:'s|\xe2\x80\x99s| (?i:e-?book|e-?text))"
    rb"|This (?i:ebook) is for the use of anyone)"
)
_FAREWELL = re.compile(rb"(?m)^ *End of (?:the |this )?Project Gutenberg.*(?:\n.+)?\s*\Z")
_LICENCE_START = re.compile(
    rb"This file should be named|Updated editions will replace|START: FULL LICENSE|FULL PROJECT GUTENBERG"
)
_LICENCE_END = re.compile(rb"about\s+new\s+eBooks\.")
_LICENCE_WORDS = re.compile(rb"Gutenberg(?:-tm|\xe2\x84\xa2|\s+Literary\s+Archive)|GUTENBERG LICENSE")
_HEADER_BYTES = 20_000
_FAREWELL_BYTES = 500
_LICENCE_BYTES = 30_000
_LICENCE_GAP = 3000  # between two uses of the trademark
_MOST_HELD = 1 << 25


def without_boilerplate(blocks: Iterable[bytes], leave_out: LeftOut) -> Iterator[bytes]:
    """Only what is recognised goes. Several books may follow one another, with other text between."""
    for block in _uncut(blocks):
        kept, done = [], 0
        for start, end in _boilerplate(block):
            kept.append(block[done:start])
            leave_out("Project Gutenberg's header and licence", block[start:end].decode(errors="replace"))
            done = end
        yield b"".join([*kept, block[done:]]) if kept else block


def _boilerplate(block: bytes) -> Iterator[tuple[int, int]]:
    """Where each mark lies, with the header or farewell before it, and the licence after a book's end."""
    marks, done = list(_MARK.finditer(block)) if b"PROJECT GUTENBERG" in block else [], 0
    for mark, limit in zip(marks, [*(mark.start() for mark in marks[1:]), len(block)], strict=False):
        pattern, reach = (_HEADER, _HEADER_BYTES) if mark["start"] else (_FAREWELL, _FAREWELL_BYTES)
        before = pattern.search(block, max(done, mark.start() - reach), mark.start())
        yield (before or mark).start(), (done := mark.end())
        if not mark["start"]:
            start, done = _licence(block, done, min(limit, done + _LICENCE_BYTES))
            yield start, done


def _uncut(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Joins two blocks where a header or a licence may run from one into the other."""
    held: list[bytes] = []
    size, tail = 0, b""
    for block in blocks:
        held.append(block)
        size, tail = size + len(block), (tail + block[-_HEADER_BYTES:])[-_HEADER_BYTES:]
        if size > _MOST_HELD or not (b"Gutenberg" in tail or b"GUTENBERG" in tail):
            yield b"".join(held)
            held, size = [], 0
    if held:
        yield b"".join(held)


def _licence(block: bytes, start: int, limit: int) -> tuple[int, int]:
    """Where it lies. It may be missing, or cut short."""
    opening, closing = _LICENCE_START.search(block, start, limit), _LICENCE_END.search(block, start, limit)
    if not (first := min(filter(None, (opening, closing)), key=re.Match.start, default=None)):
        return start, start
    start = max(start, block.rfind(b"\n", start, first.start()))
    if closing:
        return start, closing.end()
    end = first.end()
    if header := _HEADER.search(block, end, limit):  # of the next book
        limit = header.start()
    while named := _LICENCE_WORDS.search(block, end, min(limit, end + _LICENCE_GAP)):
        end = named.end()
    line_end = block.find(b"\n", end, limit)
    return start, limit if line_end < 0 else line_end
