"""Subtitles and transcripts, in SubRip (.srt) and WebVTT (.vtt)."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from w2vgui.corpus.documents import Document
from w2vgui.corpus.lines import SENTENCE_END
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.turns import LABELS, are_speakers, turn
from w2vgui.corpus.sources.written_dates import date_in

_TIME = r"-?\d+(?:[:.,] ?\d+){1,3}"
_TIMING = re.compile(rf"({_TIME})\s*[-–—]+ ?>\s*{_TIME}(?:\s+\w+:\S+)*")
_STYLE = re.compile(r"(?i)</?(?:[bcisuv]|font|lang|ruby|rt|span)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
_NAME = re.compile(r"((?:[^\s:]+ ){0,6}[^\s:]+): ")
_BREAK = re.compile(r"<br ?/?>|\\N")
_NOT_A_CUE = re.compile(r"WEBVTT|NOTE(?:\s|$)|(?:STYLE|REGION)$")


@dataclass
class _Cue:
    time: str = ""
    speaker: str = ""
    lines: list[str] = field(default_factory=list)


def read_captions(source: Source) -> Iterator[Document]:
    cues = [cue for cue in _cues(source) if cue.lines]
    _take_names(cues)
    is_rolling = any(
        len(cue.lines) > 1 and cue.lines[0] == before.lines[-1] for before, cue in pairwise(cues)
    )
    if not any(cue.speaker for cue in cues):
        yield Document(source.name, "".join(_spoken(cues, is_rolling, source)), has_paragraphs=True)
        return
    source.leave_out(LABELS, " ".join(cue.speaker for cue in cues))
    for before, cue in pairwise(cues):
        cue.speaker = cue.speaker or before.speaker
    date = date_in(source.name)  # Zoom names a recording by its day
    for number, (speaker, group) in enumerate(groupby(cues, key=lambda cue: cue.speaker), 1):
        own = list(group)
        text = "".join(_spoken(own, is_rolling, source)).strip()
        yield turn(source, number, [text], speaker=speaker, date=date, time=own[0].time)


def _take_names(cues: list[_Cue]) -> None:
    """Zoom starts each caption with a name and a colon. In a film's subtitles, few start like that."""
    named = [(cue, name) for cue in cues if not cue.speaker and (name := _NAME.match(cue.lines[0]))]
    if 2 * len(named) > len(cues) and are_speakers([name[1] for _, name in named]):
        for cue, name in named:
            cue.speaker, cue.lines[0] = name[1], cue.lines[0][name.end() :]


def _spoken(cues: list[_Cue], is_rolling: bool, source: Source) -> Iterator[str]:
    """A sentence runs on from one caption to the next."""
    last = ""
    for line in (line for cue in cues for line in cue.lines):
        if is_rolling and line == last:
            source.leave_out("lines that rolling captions show twice", line)
        else:
            yield line + ("\n" if SENTENCE_END.search(line) else " ")
        last = line


def _cues(source: Source) -> Iterator[_Cue]:
    """Whatever is not a time, a cue's name or a note is speech."""
    cue = _Cue()
    is_vtt = source.suffix == ".vtt" or source.opening.startswith("WEBVTT")
    for _, group in groupby(map(str.strip, source.lines()), key=bool):
        lines = list(group)
        is_note = is_vtt and bool(_NOT_A_CUE.match(lines[0]))
        for at, (line, after) in enumerate(pairwise([*lines, ""])):
            is_name = _TIMING.match(after) and (
                line.isdigit() or (is_vtt and at == 0 and not SENTENCE_END.search(line))
            )
            if timing := _TIMING.match(line):
                yield cue
                cue, is_note, line = _Cue(timing[1]), False, line[timing.end() :]
            elif is_note or is_name:
                if line != "WEBVTT" and not line.isdigit():
                    source.leave_out("captions' notes, names and styles", line)
                continue
            if voice := _VOICE.search(line):
                yield cue
                cue = _Cue(cue.time, html.unescape(voice[1]).strip())
            if line := html.unescape(_STYLE.sub("", _BREAK.sub(" ", line))).strip():
                cue.lines.append(line)
    yield cue
