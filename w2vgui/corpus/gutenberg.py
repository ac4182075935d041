"""The header and licence that Project Gutenberg puts around a book."""

import re
from collections.abc import Callable, Iterable, Iterator

# Apart, since a pattern that starts with fixed text is found many times as fast.
_MARKS = [
    re.compile(rb"\*\*\* ?(?P<start>START) OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"),
    re.compile(rb"\*\*\* ?(?P<end>END) OF TH(?:E|IS) PROJECT GUTENBERG"),
    re.compile(rb"End of (?:the |this )?Project (?P<end>Gutenberg)"),
    re.compile(rb"eBooks(?<=new\seBooks)(?P<licence_end>\.)"),
]
_HEADER_BYTES = 20_000


def without_boilerplate(blocks: Iterable[bytes], found: Callable[[], object]) -> Iterator[bytes]:
    """Calls `found` for each book. Several books may follow one another, with other text between."""
    in_book = in_licence = False
    for block in blocks:
        if not in_licence and b"PROJECT GUTENBERG" not in block:
            yield block
            continue
        kept, start = [], 0
        for mark in sorted((mark for each in _MARKS for mark in each.finditer(block)), key=re.Match.start):
            if mark.lastgroup == "start":
                if not in_licence:
                    kept.append(block[start : _header_start(block, start, mark.start())])
                start, in_book, in_licence = mark.end(), True, False
                found()
            elif mark.lastgroup == "end" and in_book:
                kept.append(block[start : mark.start()])
                in_book, in_licence = False, True
            elif mark.lastgroup == "licence_end" and in_licence:
                start, in_licence = mark.end(), False
        yield b"".join(kept if in_licence else [*kept, block[start:]])


def _header_start(block: bytes, start: int, end: int) -> int:
    """The first line that names the project."""
    named = block.find(b"Project Gutenberg", max(start, end - _HEADER_BYTES), end)
    return end if named < 0 else max(start, block.rfind(b"\n", start, named))
