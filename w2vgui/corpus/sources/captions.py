"""Subtitles and transcripts, in SubRip (.srt) and WebVTT (.vtt)."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from w2vgui.corpus.documents import Document
from w2vgui.corpus.lines import SENTENCE_END
from w2vgui.corpus.sources.source import Source

_TIMING = re.compile(r"^[\d:]+[.,]\d{3} +--> +[\d:]+[.,]\d{3}", re.MULTILINE)
_STYLE = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")


def read_captions(source: Source) -> Iterator[Document]:
    yield Document(source.name, "".join(_spoken(source)), has_paragraphs=True)


def _spoken(source: Source) -> Iterator[str]:
    """A sentence runs on from one caption to the next."""
    before: list[str] = []
    for _, group in groupby(source.lines(), key=lambda line: not line.strip()):
        cue = list(group)
        start = next((at + 1 for at, line in enumerate(cue) if _TIMING.match(line)), len(cue))
        lines = [html.unescape(_STYLE.sub("", line)).strip() for line in cue[start:]]
        for line in lines:
            if line and line not in before[-1:]:  # rolling captions show each line twice
                yield line + ("\n" if SENTENCE_END.search(line) else " ")
                before = [line]
