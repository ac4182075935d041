"""Transcripts and chats of meetings, from Teams, Zoom and Otter, in which a label heads each turn."""

import re
from collections.abc import Iterator
from itertools import pairwise

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.turns import LABELS, are_speakers, turn
from w2vgui.corpus.sources.written_dates import date_in

_NAME = r"(?P<speaker>[^\s:](?:[^\n\t:]{0,70}?[^\s:])?)"
_TIME = r"(?P<time>\d\d?:\d\d(?::\d\d)?)"
_CLOCK = r"(?:\d{4}-\d\d-\d\d )?(?P<time>\d\d:\d\d:\d\d)"
_HEADS = [
    re.compile(f"^{pattern}", re.MULTILINE)
    for pattern in (
        rf"{_NAME}(?:[ \xa0]{{2,9}}|\t){_TIME} *$",  # Teams and Otter. One space would also fit John 3:16
        rf"(?P<time>\d+:\d+:\d+)\.\d+ --> [\d:.]+ *\n{_NAME} *\n(?=.)",  # Teams until 2023
        rf"\[{_NAME}\] {_TIME} *$",  # Zoom's saved captions
        rf"{_CLOCK}\s+From +{_NAME}(?: +[Tt]o +[^\n:]+?)? ?:",  # Zoom's chat
        rf"{_CLOCK}\t{_NAME}:\t",  # the chat of a Zoom recording
    )
]
_MAY_BE_TIME = re.compile(r":\d")
_NOTICE = re.compile(r"(?m)^.{0,80} (?:started|stopped) transcription *$|^Transcribed by https://otter.ai$")
_TITLE_CHARACTERS = 1500
_TITLE_WORDS = 12  # in a line
_JUDGED_CHARACTERS = 20_000


def is_meeting(source: Source) -> bool:
    return _head_pattern(source) is not None


def _head_pattern(source: Source) -> re.Pattern[str] | None:
    """The labels start near the top, their times run forwards, and their names come back."""
    if not _MAY_BE_TIME.search(source.opening, 0, _TITLE_CHARACTERS):
        return None
    for pattern in _HEADS:
        heads = list(pattern.finditer(source.opening, 0, _JUDGED_CHARACTERS))
        if not are_speakers([head["speaker"] for head in heads]) or heads[0].start() > _TITLE_CHARACTERS:
            continue
        steps = list(pairwise(heads))
        forwards = sum(_seconds(one["time"]) <= _seconds(other["time"]) for one, other in steps)
        spoken = sum(bool(source.opening[one.end() : other.start()].strip()) for one, other in steps)
        if min(forwards, spoken) >= 0.8 * len(steps):
            return pattern
    return None


def _seconds(time: str) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":"))))


def read_meeting(source: Source) -> Iterator[Document]:
    pattern, text = _head_pattern(source), source.text()
    assert pattern
    text = source.leave_out.cut("a transcript's title and notices", _NOTICE, text)
    heads = list(pattern.finditer(text))
    title = text[: heads[0].start()]
    date = date_in(title) or date_in(heads[0][0]) or date_in(source.name)
    if any(len(line.split()) > _TITLE_WORDS for line in title.split("\n")):  # somebody's introduction
        yield Document(source.name, title)
    else:
        source.leave_out("a transcript's title and notices", title)
    ends = [*(head.start() for head in heads[1:]), len(text)]
    for number, (head, end) in enumerate(zip(heads, ends, strict=True), 1):
        source.report(end / len(text))
        source.leave_out(LABELS, head[0])
        lines = text[head.end() : end].strip().split("\n")
        yield turn(source, number, lines, speaker=head["speaker"], date=date, time=head["time"])
