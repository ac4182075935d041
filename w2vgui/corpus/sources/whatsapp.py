"""WhatsApp's exported chats, from Android and iPhone, in any locale."""

import re
from collections.abc import Iterator

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.turns import LABELS, are_speakers, turn
from w2vgui.corpus.sources.written_dates import numbered_dates

_MARKS = "\u200e\u200f\u202a\u202c"  # of the direction of writing
_DATE = r"(?P<date>\d{1,4}\u200f?(?:[-/]|\. ?)\d\d?\u200f?(?:[-/]|\. ?)\d{1,4})\.?"
# Words may stand on either side of the time: klo 14.08, 下午6:00, 6:00 p. m., 6:00 da tarde.
_TIME = r"(?P<time>[^\d\n\]]{0,8}\d\d?[:.]\d\d(?:[:.]\d\d)?[^\d\n\]:–-]{0,12}?)"
_HEAD = re.compile(
    rf"^[{_MARKS}]*(?P<iphone>\[)?[{_MARKS}]*{_DATE}[,،]?\s{_TIME}(?(iphone)\]| [-–]) "
    r"(?:(?P<speaker>[^\n:\"“„«]{1,60}?)\s?:(?: |$))?",
    re.MULTILINE,
)
_DELETED = (
    "This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    "|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    "|Ce message a été supprimé|Vous avez supprimé ce message|Mensagem apagada|Esta mensagem foi apagada"
    "|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd"
    "|Bu mesaj silindi|Данное сообщение удалено|Pesan ini telah dihapus"
)
# An iPhone starts the app's own words with a left-to-right mark. Android brackets most of them.
_NOTICE = re.compile(
    rf"\A(?:{_DELETED}|null|Missed (?:voice|video) call|Waiting for this message)\.?\Z"
    r"|\A\u200e.*|\A<[^<>\n]+>$|\A\S+\.\w{3,4} \([^()\n]+\)$"
    r"|\u200e<[^<>\n]+>|\A.* • \u200e.*|\u200e\w+ \w+\Z| <\w+(?: \w+){2,5}\.?>$",
    re.MULTILINE,
)
_NOTICES = "a chat's notices, such as “Media omitted”"


def is_chat(source: Source) -> bool:
    if not _HEAD.match(source.opening.lstrip("\n")):
        return False
    names = [head["speaker"] for head in _HEAD.finditer(source.opening)]
    speakers = list(filter(None, names))
    return are_speakers(speakers) and len(speakers) > len(names) / 4  # a group starts with who joined it


def read_chat(source: Source) -> Iterator[Document]:
    text = source.text()
    dates = numbered_dates(head["date"] for head in _HEAD.finditer(text))
    heads = _HEAD.finditer(text)
    head, number = next(heads, None), 0
    while head:
        after = next(heads, None)
        message = text[head.end() : after.start() if after else None].strip()
        source.report(head.end() / len(text))
        source.leave_out(LABELS, head[0])
        if not head["speaker"]:
            source.leave_out(_NOTICES, message)
        elif message := source.leave_out.cut(_NOTICES, _NOTICE, message).strip():
            number += 1
            speaker, time = head["speaker"].strip(f"{_MARKS}~ \u202f\xa0"), head["time"].strip()
            yield turn(source, number, [message], speaker=speaker, date=dates[head["date"]], time=time)
        head = after
