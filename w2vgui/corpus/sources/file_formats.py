"""The table of formats: how each is recognised, and what reads it or why it is refused."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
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

    def __call__(self, source: Source) -> Iterator[Document]:
        raise self.error(self.advice.format(ending=source.suffix))


@dataclass(frozen=True)
class Format:
    name: str
    handler: Reader | archives.Unpacker
    detector: Detector | None = None
    within: str = "file"  # the formats whose files the detector is shown, between spaces
    endings: str = ""  # of text files that are taken for this format on their name alone

    @cached_property
    def parents(self) -> list[str]:
        return self.within.split()


def _late(name: str) -> Callable[[Source], Any]:
    """A reader or detector, as module:function. Its libraries load only when a file needs it."""
    function = cache(lambda: resolve_name(f"{__package__}.{name}"))
    return lambda source: function()(source)


def _paragraphs(name: str) -> Reader:
    """`name` gives a file's text, a paragraph a line. That may be a format within `paragraphs`."""

    def read(source: Source) -> Iterator[Document]:
        text = _late(name)(source)
        laid_out = text.replace("\n", "\n\n").replace("\v", "\n").encode(errors="replace")
        inner = replace(
            source, file=io.BytesIO(laid_out), settings=replace(source.settings, encoding="utf-8")
        )
        if source.settings.read_as == "auto" and (found := _detected("paragraphs", inner)):
            assert callable(found.handler)
            return found.handler(inner)
        lines = (" ".join(line.split()) for line in text.split("\n"))
        return iter([Document(source.name, "\n".join(lines), has_paragraphs=True)])

    return read


def _not_read(what: str, advice: str) -> Refusal:
    return Refusal(f"it is {what}. {advice}", Unreadable)


def _signature(pattern: bytes) -> Detector:
    return lambda source: re.match(pattern, source.first_bytes, re.DOTALL)


def _opens_with(pattern: str) -> Detector:
    return lambda source: re.match(pattern, source.opening)


def _has_near_top(pattern: str) -> Detector:
    return lambda source: re.search(pattern, source.opening[:_TOP])


def _named(endings: str) -> Detector:
    return lambda source: source.suffix in endings.split()


def _holds(*members: str) -> Detector:
    return lambda source: not source.zip_names.isdisjoint(members)


def _is_opendocument(source: Source) -> bool:
    return {"META-INF/manifest.xml", "content.xml"} <= source.zip_names


def _is_table(source: Source) -> bool:
    return looks_like_table(source.opening) or bool(source.settings.column and not source.suffix)


def _is_mail(source: Source) -> bool:
    """By its bytes, since each message has its own encoding. A memo has no header that a machine wrote."""
    start = source.narrow_head(_SIGNATURE)
    if source.settings.read_as != "auto" or not re.match(_MAIL_START, start):
        return False
    headers = re.match(_MAIL_HEADERS, source.narrow_head(_MAIL_HEADER_BYTES))
    if not headers or not re.search(rb"(?mi)^(?:\xef\xbb\xbf)?From:", headers[0]):
        return False
    is_saved = source.suffix in (".eml", ".mbox") or start.startswith(b"From ")
    return is_saved or bool(re.search(_MACHINE_HEADER, headers[0]))


def _are_tweets(source: Source) -> bool:
    return bool(re.search(_TWEETS, source.opening) and re.search(r'"(?:full_)?text" *:', source.opening))


def _is_factiva(source: Source) -> bool:
    text = source.opening
    if text.lstrip().startswith("<") and "factiva" in text and re.search(r'class="article \w+Article"', text):
        return True
    return bool(re.search(r"\nDocument \w{8}(?:19|20)\d{6}\w{9} *(?:\n|\Z)", text))


def _is_old_stata(source: Source) -> bool:
    return source.suffix == ".dta" and bool(re.match(rb"[f-s][\x01\x02]\x01", source.first_bytes))


def _is_wiki_dump(source: Source) -> bool:
    """By its name too, to spare unpacking many gigabytes before the refusal."""
    return bool(re.search(r"wik\w+-\w+-pages-[\w-]+\.xml[\w-]*\.(?:bz2|gz|7z)$", source.name))


def _read_text(source: Source) -> Iterator[Document]:
    yield Document(source.name, source.pieces())


_TOP = 20_000  # characters
_SIGNATURE, _MAIL_HEADER_BYTES = 512, 1 << 16
_BLANK = rb"(?:\xef\xbb\xbf)?[\r\n]*+"
_RTF = _BLANK + rb"\{\\rtf"
_MAIL_START = _BLANK + rb"(?:From \S+ .*\d:\d\d|[\w-]+:)"
_MAIL_HEADERS = _BLANK + rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n|[ \t]+\S.*\n)++(?=[ \t]*\r?\n)"
_MACHINE_HEADER = rb"(?mi)^(?:Message-ID|MIME-Version|Content-Type|Return-Path|Newsgroups|Lines|X-[\w-]+):"
_PROLOGUE = r"\s*+(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+|<!DOCTYPE[^>\[]*+(?:\[[^\]]*+\])?\s*>\s*+)*+"
_ROOT = _PROLOGUE + r"<(?:\w+:)?(?:{})[\s>]"
_TEI_LISTS = _ROOT.format("listPerson|listOrg|taxonomy") + "[^>]*tei-c.org"
_WORDS_IN_ATTRIBUTES = r'<(?:word|w|t|tok|token) (?:[^<>]* )?(?:form|word)="'
_CONLLU = r"\s*+(?:#.*\n+)*+1(?:-\d)?(?:\t[^\t\n]+){9}\n(?:[12](?:-\d)?\t|\n)"
_TWEETS = r'"(?:id_str|edit_history_tweet_ids|retweet_count|newest_id)" *:'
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
_EXPORT = "Export the table from {0} as CSV, and read that"
_STATA = _not_read("a Stata data file", _EXPORT.format("Stata"))
_WIKI_DUMP = _not_read(
    "a Wikipedia or MediaWiki dump, which is full of markup", "Run WikiExtractor on it, and read its output"
)
_WORKBOOK = _late("stored_tables:read_workbook")

# Of the rows within one format, the first that fits wins.
FORMATS = (
    Format("empty", Refusal("it is empty (0 words). Choose a file with text in it"), lambda s: not s.size),
    Format("model", _HOLDS_VECTORS, _named(".w2v .npz .vec")),
    Format("image", _IS_IMAGE, _signature(_IMAGE)),
    Format("media", Refusal("it is sound or video, not text"), _signature(_MEDIA)),
    Format("rtf", _paragraphs("rtf:rtf_text"), lambda source: re.match(_RTF, source.narrow_head(_SIGNATURE))),
    Format("spss", _not_read("an SPSS data file", _EXPORT.format("SPSS")), _signature(rb"\$FL[23]@")),
    Format("r", _not_read("an R data file", _EXPORT.format("R")),
           _signature(rb"RD[ABX][23]\n|X\n\x00\x00\x00[\x02\x03]")),
    Format("stata", _STATA, _signature(rb"<stata_dta>")),
    Format("old-stata", _STATA, _is_old_stata),
    Format("wiki-archive", _WIKI_DUMP, _is_wiki_dump),
    Format("7z", Refusal("it is a 7z or RAR archive. Unpack it first"), _signature(rb"7z\xbc\xaf|Rar!\x1a")),
    Format("zip", archives.ZIP, _signature(rb"PK\x03\x04|PK\x05\x06")),
    Format("gz", archives.compressed("gzip:open", ".gz"), _signature(rb"\x1f\x8b")),
    Format("bz2", archives.compressed("bz2:open", ".bz2"), _signature(rb"BZh[1-9](?:1AY&SY|\x17rE8P)")),
    Format("xz", archives.compressed("lzma:open", ".xz"), _signature(rb"\xfd7zXZ\x00")),
    Format("zst", archives.compressed(f"{__package__}.archives:open_zstandard", ".zst"),
           _signature(rb"\x28\xb5\x2f\xfd")),
    Format("tar", archives.TAR, _signature(rb".{257}ustar[\x00 ][0 ][0\x00]")),
    Format("pdf", _paragraphs("paged:pdf_text"), _signature(rb"\s*%PDF-")),
    Format("parquet", _late("stored_tables:read_parquet"), _signature(rb"PAR1[\x00-\x1f]")),
    Format("ole", Refusal("it is in an old Office format. Save it as docx or xlsx"),
           _signature(rb"\xd0\xcf\x11\xe0")),
    Format("mail", _late("mail:read_mail"), _is_mail),
    Format("outlook", _not_read("an Outlook message", "Save it as .eml"), _named(".msg"), "ole"),
    Format("xls", _WORKBOOK, _named(".xls"), "ole"),
    # Office wraps an encrypted file in its old format.
    Format("locked", Refusal(LOCKED, Unreadable), _named(".docx .docm .xlsx .xlsm"), "ole"),

    Format("odt", _paragraphs("xml_text:odt_text"), _is_opendocument, "zip"),
    Format("ods", _WORKBOOK, _named(".ods"), "odt"),
    Format("docx", _paragraphs("paged:docx_text"), _holds("word/document.xml", "word/document2.xml"), "zip"),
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
    Format("factiva", _not_read("a Factiva export, whose labels would be read as words",
                                "Put its articles in a table, with a row for each"),
           _is_factiva, "text html paragraphs"),
    Format("captions", _late("captions:read_captions"), _opens_with(r"WEBVTT\s"), "text", ".srt .vtt"),
    Format("html", _late("web:read_html"), _opens_with(_WEB_PAGE), "text", ".html .htm .xhtml"),
    Format("conllu", _late("annotated:read_conllu"), _opens_with(_CONLLU), "text csv", ".conllu"),
    Format("vertical", _late("annotated:read_vertical"), _late("annotated:is_vertical"), "text xml"),
    Format("articles", _late("web:read_articles"), _opens_with('<doc id="'), "text"),
    Format("misnamed",
           Refusal("it is damaged, or not really a {ending} file. "
                   "If it is text, choose that file format (--read-as text)", Unreadable),
           _named(".zip .docx .docm .xlsx .epub .pdf .parquet"), "text"),
    Format("page", _not_read("PAGE XML", "Export the pages as ALTO or plain text"),
           _opens_with(_ROOT.format("PcGts")), "text xml"),
    Format("wiki", _WIKI_DUMP, _opens_with(_ROOT.format("mediawiki")), "text xml"),
    Format("tei-list", Refusal("it lists the people or categories of a TEI corpus"),
           _opens_with(_TEI_LISTS), "xml"),
    Format("tei", _late("tei:read_tei"), _opens_with(_ROOT.format(r"TEI|TEI\.2|teiCorpus|PLAY")), "text xml"),
    Format("alto", _late("alto:read_alto"), _opens_with(_ROOT.format("alto")), "text xml"),
    Format("treebank", _late("tei:read_tei"), _has_near_top(_WORDS_IN_ATTRIBUTES), "xml"),
    Format("xml", _late("xml_text:read_xml"), _opens_with(r"<\?xml"), "text", ".xml .tei"),
    Format("json", _late("json_records:read_json"), _opens_with(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:'), "text",
           ".json .jsonl .ndjson"),
    Format("tweets", _late("tweets:read_tweets"), _are_tweets, "json"),
    Format("archived-tweets", _late("tweets:read_tweets"), _opens_with(r"\s*window\.YTD\.tweets?\."),
           "text"),
    Format("archived-account", Refusal("it is part of a Twitter archive, with no tweets. Read tweets.js"),
           _opens_with(r"\s*window\.YTD\."), "text"),
    Format("whatsapp", _late("whatsapp:read_chat"), _late("whatsapp:is_chat"), "text paragraphs"),
    Format("meeting", _late("meetings:read_meeting"), _late("meetings:is_meeting"), "text paragraphs"),
    Format("nexis", _late("nexis:read_export"), _late("nexis:is_export"), "text paragraphs"),
    Format("tagged", _late("annotated:read_tagged"), _late("annotated:is_tagged"), "text"),
    Format("fasttext", _late("marked_text:read_labelled"), _late("marked_text:has_labels"), "text"),
    Format("aozora", _late("marked_text:read_without_readings"), _late("marked_text:has_readings"), "text"),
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
    rows = (row for row in FORMATS if within in row.parents)
    return next((row for row in rows if row.detector and row.detector(source)), None)
