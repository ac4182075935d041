"""The table of formats: how each is recognised, and what reads it or why it is refused."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from w2vgui.corpus.delimiters import looks_like_table
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources import archives
from w2vgui.corpus.sources.source import LOCKED, NotText, Source, Unreadable

Reader = Callable[[Source], Iterator[Document]]
Detector = Callable[[Source], object]  # true if the file is of the format


@dataclass(frozen=True)
class Refusal:
    advice: str  # a clause, in which {ending} stands for the file's
    error: type[Unreadable] = NotText


@dataclass(frozen=True)
class Format:
    name: str
    handler: Reader | archives.Unpacker | Refusal
    detector: Detector | None = None
    within: str = "file"  # the formats whose files the detector is shown, between spaces
    endings: str = ""  # of text files that are taken for this format on their name alone


def _late(name: str) -> Callable[[Source], Any]:
    """A reader or detector, as module:function. Its libraries load only when a file needs it."""
    return lambda source: resolve_name(f"{__package__}.{name}")(source)


def _signature(pattern: bytes) -> Detector:
    return lambda source: re.match(pattern, source.first_bytes, re.DOTALL)


def _opens_with(pattern: str) -> Detector:
    return lambda source: re.match(pattern, source.opening)


def _named(endings: str) -> Detector:
    return lambda source: source.suffix in endings.split()


def _holds(*members: str) -> Detector:
    return lambda source: not source.zip_names.isdisjoint(members)


def _is_opendocument(source: Source) -> bool:
    return {"META-INF/manifest.xml", "content.xml"} <= source.zip_names


def _is_table(source: Source) -> bool:
    return looks_like_table(source.opening) or bool(source.settings.column and not source.suffix)


def _read_text(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.pieces())


_IMAGE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|\x00...ftyp(?:hei|avif)"
_MEDIA = rb"ID3[\x02-\x04]|RIFF....(?:WAVE|AVI )|\x00...ftyp|OggS\x00"
_SVG = r"(?:<\?xml[^>]*>\s*)?(?:<!DOCTYPE svg|<svg\b)"
_VECTORS = (
    r"(?:\d+ \d+\n)?(?:\S+(?:[ \t]-?\d[\d.e+-]*){8,} ?\n){2}|\d+ \d+\n(?:\S+(?: -?\d\.[\de+-]+)+ ?\n){2}"
    r"|word,d1,"
)
_RESULTS = r"word,x,y\n|word\tcount\n|<!doctype html>(?s:.{,200})name=.generator. content=.w2vgui"
_WEB_PAGE = (
    r"(?is)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b"
    r"|\s*<(p|div|h[1-6]|table|ul|body|head|article|section)\b.*?</\1>"
)
_ANY_TEXT = "text markdown html xml csv json captions"
_IS_IMAGE, _HOLDS_VECTORS = Refusal("it is an image, not text"), Refusal("it holds vectors, not text")
_WORKBOOK = _late("stored_tables:read_workbook")

# Of the rows within one format, the first that fits wins.
FORMATS = (
    Format("empty", Refusal("it is empty (0 words). Choose a file with text in it"), lambda s: not s.size),
    Format("model", _HOLDS_VECTORS, _named(".w2v .npz .vec")),
    Format("image", _IS_IMAGE, _signature(_IMAGE)),
    Format("media", Refusal("it is sound or video, not text"), _signature(_MEDIA)),
    Format("rtf", Refusal("it is in Rich Text Format. Save it as docx or plain text"),
           _signature(rb"\{\\rtf")),
    Format("7z", Refusal("it is a 7z, RAR or Zstandard archive. Unpack it first"),
           _signature(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd")),
    Format("zip", archives.ZIP, _signature(rb"PK\x03\x04|PK\x05\x06")),
    Format("gz", archives.compressed("gzip:open", ".gz"), _signature(rb"\x1f\x8b")),
    Format("bz2", archives.compressed("bz2:open", ".bz2"), _signature(rb"BZh[1-9](?:1AY&SY|\x17rE8P)")),
    Format("xz", archives.compressed("lzma:open", ".xz"), _signature(rb"\xfd7zXZ\x00")),
    Format("tar", archives.TAR, _signature(rb".{257}ustar[\x00 ][0 ][0\x00]")),
    Format("pdf", _late("paged:read_pdf"), _signature(rb"\s*%PDF-")),
    Format("parquet", _late("stored_tables:read_parquet"), _signature(rb"PAR1[\x00-\x1f]")),
    Format("ole", Refusal("it is in an old Office format. Save it as docx or xlsx"),
           _signature(rb"\xd0\xcf\x11\xe0")),
    Format("xls", _WORKBOOK, _named(".xls"), "ole"),
    # Office wraps an encrypted file in its old format.
    Format("locked", Refusal(LOCKED, Unreadable), _named(".docx .docm .xlsx .xlsm"), "ole"),

    Format("odt", _late("xml_text:read_odt"), _is_opendocument, "zip"),
    Format("ods", _WORKBOOK, _named(".ods"), "odt"),
    Format("docx", _late("paged:read_docx"), _holds("word/document.xml", "word/document2.xml"), "zip"),
    Format("xlsx", _WORKBOOK, _holds("xl/workbook.xml", "xl/workbook.bin"), "zip"),
    Format("epub", _late("web:read_epub"), _holds("META-INF/container.xml"), "zip"),
    Format("office", Refusal("its format is not one that can be read. Save it as PDF or docx", Unreadable),
           _holds("[Content_Types].xml", "Index/Document.iwa"), "zip"),

    Format("text", _read_text),
    # Results that were saved beside the corpus must not become part of it.
    Format("vectors", _HOLDS_VECTORS, _opens_with(_VECTORS), _ANY_TEXT),
    Format("results", Refusal("it is a map, a word list or a report that w2vgui wrote"),
           _opens_with(_RESULTS), _ANY_TEXT),
    Format("svg", _IS_IMAGE, _opens_with(_SVG), _ANY_TEXT),
    Format("markdown", _late("web:read_markdown"), endings=".md .markdown .rmd .qmd"),
    Format("captions", _late("captions:read_captions"), endings=".srt .vtt"),
    Format("html", _late("web:read_html"), _opens_with(_WEB_PAGE), "text", ".html .htm .xhtml"),
    Format("articles", _late("web:read_articles"), _opens_with('<doc id="'), "text"),
    Format("misnamed",
           Refusal("it is damaged, or not really a {ending} file. For text, use --read-as text", Unreadable),
           _named(".zip .docx .docm .xlsx .epub .pdf .parquet"), "text"),
    Format("xml", _late("xml_text:read_xml"), _opens_with(r"<\?xml"), "text", ".xml .tei"),
    Format("json", _late("json_records:read_json"), _opens_with(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:'), "text",
           ".json .jsonl .ndjson"),
    Format("csv", _late("delimited:read_delimited"), _is_table, "text", ".csv .tsv .tab .psv"),
)  # fmt: skip
_BY_NAME = {row.name: row for row in FORMATS}
_BY_ENDING = {ending: row for row in FORMATS for ending in row.endings.split()}


def format_of(source: Source) -> Format:
    """By its first bytes, else by --read-as, else by its name. What it holds may then narrow that down."""
    found = _detected("file", source)
    if not found and source.settings.read_as != "auto":
        return _BY_NAME[source.settings.read_as]
    found = found or _BY_ENDING.get(source.suffix, _BY_NAME["text"])
    while narrower := _detected(found.name, source):
        found = narrower
    return found


def _detected(within: str, source: Source) -> Format | None:
    rows = (row for row in FORMATS if within in row.within.split())
    return next((row for row in rows if row.detector and row.detector(source)), None)
