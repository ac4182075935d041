"""Subtitles and transcripts, in SubRip (.srt) and WebVTT (.vtt)."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from w2vgui.corpus.documents import Document
from w2vgui.corpus.lines import SENTENCE_END
from w2vgui.corpus.sources.source import Source

_TIME = r"-?\d+(?:[:.,] ?\d+){1,3}"
_TIMING = re.compile(rf"{_TIME}\s*[-–—]+ ?>\s*{_TIME}(?:\s+\w+:\S+)*")
_STYLE = re.compile(r"(?i)</?(?:[bcisuv]|font|lang|ruby|rt|span)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}")
_BREAK = re.compile(r"<br ?/?>|\\N")
_NOT_A_CUE = re.compile(r"WEBVTT|NOTE(?:\s|$)|(?:STYLE|REGION)$")


def read_captions(source: Source) -> Iterator[Document]:
    yield Document(source.name, "".join(_spoken(source)), has_paragraphs=True)


def _spoken(source: Source) -> Iterator[str]:
    """A sentence runs on from one caption to the next."""
    cues = [cue for cue in _cues(source) if cue]
    is_rolling = any(len(cue) > 1 and cue[0] == before[-1] for before, cue in pairwise(cues))
    last = ""
    for cue in cues:
        for line in cue:
            if is_rolling and line == last:
                source.leave_out("lines that rolling captions show twice", line)
            else:
                yield line + ("\n" if SENTENCE_END.search(line) else " ")
            last = line


def _cues(source: Source) -> Iterator[list[str]]:
    """The lines of each. Whatever is not a time, a cue's name or a note is speech."""
    cue: list[str] = []
    is_vtt = source.suffix == ".vtt"
    for _, group in groupby(map(str.strip, source.lines()), key=bool):
        lines = list(group)
        is_note = is_vtt and bool(_NOT_A_CUE.match(lines[0]))
        for at, (line, after) in enumerate(pairwise([*lines, ""])):
            is_name = _TIMING.match(after) and (
                line.isdigit() or (is_vtt and at == 0 and not SENTENCE_END.search(line))
            )
            if timing := _TIMING.match(line):
                yield cue
                cue, is_note, line = [], False, line[timing.end() :]
            elif is_note or is_name:
                if line != "WEBVTT" and not line.isdigit():
                    source.leave_out("captions' notes, names and styles", line)
                continue
            if line := html.unescape(_STYLE.sub("", _BREAK.sub(" ", line))).strip():
                cue.append(line)
    yield cue
