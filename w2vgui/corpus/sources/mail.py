"""E-mail, as one message or an mbox. A message is a document of what its sender wrote."""

import email
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate

from lxml import etree

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.markup import one_line, visible_text
from w2vgui.corpus.sources.source import Source

_SEPARATOR = re.compile(rb"From \S+ .*\d:\d\d.*\d{4}")
_FIRST_BLANK_LINE = re.compile(rb"\n[ \t]*(\r?\n)")
_QUOTED = "quoted replies and signatures"
# All that follows one of these is an earlier message, or a signature.
_REST = re.compile(
    r"(?ms)^(?:-- $|[ \t]*-{2,} ?(?:Original Message|Forwarded (?:message|by)|Ursprüngliche Nachricht"
    r"|Message d'origine|Mensaje original)|Begin forwarded message:|Sent from my \w+\s*\Z"
    r"|\*?(?:From|Von|De|Van) ?:[^\n]+\s+\*?(?:Sent|Date|Gesendet|Envoyé|Enviado(?: el)?|Verzonden) ?:).*"
)
# Lines that start with >, and the line or two above them that say who wrote them and when.
_QUOTE = re.compile(
    r"(?m)^(?:(?:(?:On|Am|Le|El|Op|Il|Em) .*\d.*\n)?(?=.*(?:wrote|writes|schrieb|écrit|escribió|schreef"
    r"|scritto|escreveu)).*: *\n+)?[ \t]*>(?!From ).*"
)
_QUOTED_ELEMENTS = (
    "//blockquote[@type='cite'] | //*[@id='divRplyFwdMsg']/following-sibling::* | //*[@id='divRplyFwdMsg']"
    " | //*[contains(@class, 'gmail_quote') or contains(@class, 'gmail_signature')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'moz-cite-prefix')]"
)


def read_mail(source: Source) -> Iterator[Document]:
    if source.is_utf16:
        source = replace(source, file=io.BytesIO(source.narrow_head(source.size)))
    is_mbox = bool(_SEPARATOR.match(source.first_bytes.lstrip()))
    for number, data in enumerate(_messages(source) if is_mbox else [source.head(source.size)], 1):
        data = _FIRST_BLANK_LINE.sub(rb"\n\1", data.removeprefix(b"\xef\xbb\xbf").lstrip(), count=1)
        message = email.message_from_bytes(data)
        sent = parsedate(_header(message, "Date", source))
        fields = {
            "author": _people(message, "From", source),
            "to": _people(message, "To", source),
            "date": "{:04}-{:02}-{:02}".format(*sent) if sent else "",
            "subject": _header(message, "Subject", source),
        }
        source.leave_out("mail headers", " ".join(fields.values()))
        text = "\n\n".join(_texts(message, source)).replace("\r\n", "\n")
        text = source.leave_out.cut(_QUOTED, _QUOTE, source.leave_out.cut(_QUOTED, _REST, text))
        yield Document(f"{source.name}, message {number}" if is_mbox else source.name, text, fields)


def _messages(source: Source) -> Iterator[bytes]:
    """The standard library's mbox needs a file on disk, which an archive's member is not."""
    lines: list[bytes] = []
    source.file.seek(0)
    for line in source.file:
        if line.startswith(b"From ") and _SEPARATOR.match(line) and any(map(bytes.strip, lines)):
            source.report()
            yield b"".join(lines)
            lines.clear()
        lines.append(line)
    yield b"".join(lines)


def _decoded(data: bytes, charset: str | None, source: Source) -> str:
    """Many messages name no character set, or a wrong one."""
    # Text in an older Western set is hardly ever valid UTF-8, while UTF-8 always passes for such a set.
    is_western = (charset or "").lower().startswith(("iso-8859", "windows-125", "latin"))
    for encoding in ("utf-8", charset) if is_western else (charset, "utf-8"):
        with suppress(LookupError, UnicodeDecodeError):
            return data.decode(encoding or "utf-8")
    return data.decode(source.settings.encoding or "cp1252", "replace")


def _words(header: object, source: Source) -> str:
    try:
        parts = decode_header(header)  # type: ignore[arg-type]
    except HeaderParseError:
        return str(header)
    texts = (part if isinstance(part, str) else _decoded(part, charset, source) for part, charset in parts)
    return one_line("".join(texts))


def _header(message: Message, name: str, source: Source) -> str:
    return _words(message.get(name, ""), source)


def _people(message: Message, name: str, source: Source) -> str:
    """Names are decoded last, since one may hold a comma."""
    header = message.get(name, "")
    people = getaddresses([header if isinstance(header, str) else _words(header, source)])
    return "; ".join(_words(person, source) or address for person, address in people)


def _texts(part: Message, source: Source) -> Iterator[str]:
    kind = part.get_content_type()
    is_attached = part.get_content_disposition() == "attachment"
    if part.is_multipart() and not is_attached:
        inner = [each for each in part.get_payload() if isinstance(each, Message)]
        texts = ("\n\n".join(_texts(each, source)) for each in inner)
        # Alternatives say the same, with plain text first.
        yield from [next(filter(str.strip, texts), "")] if kind == "multipart/alternative" else texts
    elif is_attached or kind not in ("text/plain", "text/html"):
        source.collector.tally["attached"] += 1
    elif isinstance(data := part.get_payload(decode=True), bytes):
        text = _decoded(data, part.get_content_charset(), source)
        if kind == "text/html":
            yield _without_quoted_elements(text, source)
        else:
            is_flowed = str(part.get_param("format")).lower() == "flowed"
            yield re.sub(r"(?<!\n--) \r?\n(?=[^>\r\n])", " ", text) if is_flowed else text


def _without_quoted_elements(page: str, source: Source) -> str:
    root = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return ""
    for element in root.xpath(_QUOTED_ELEMENTS):
        source.leave_out(_QUOTED, " ".join(element.itertext()))
        element.clear(keep_tail=True)
    page = etree.tostring(root, encoding="unicode", method="html")
    return "".join(visible_text([page], source.leave_out)).replace("\n", "\n\n")
