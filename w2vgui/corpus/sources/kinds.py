"""What a file is, by its first bytes and its name, and which function reads it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from importlib import import_module
from itertools import islice

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import LOCKED, NotText, Source, Unreadable

_ROWS = 50

# The module and function that read each kind.
_READERS = {
    "markdown": ("web", "read_markdown"),
    "html": ("web", "read_html"),
    "epub": ("web", "read_epub"),
    "xml": ("xml_text", "read_xml"),
    "odt": ("xml_text", "read_odt"),
    "docx": ("paged", "read_docx"),
    "pdf": ("paged", "read_pdf"),
    "csv": ("delimited", "read_delimited"),
    "workbook": ("stored_tables", "read_workbook"),
    "parquet": ("stored_tables", "read_parquet"),
    "json": ("json_records", "read_json"),
    "captions": ("captions", "read_captions"),
    "articles": ("web", "read_articles"),
}
_SIGNATURES = {
    rb"PK\x03\x04|PK\x05\x06": "zip",
    rb"\x1f\x8b": "gz",
    rb"BZh[1-9](?:1AY&SY|\x17rE8P)": "bz2",
    rb"\xfd7zXZ\x00": "xz",
    rb"(?s).{257}ustar[\x00 ][0 ][0\x00]": "tar",
    rb"\s*%PDF-": "pdf",
    rb"PAR1[\x00-\x1f]": "parquet",
    rb"\xd0\xcf\x11\xe0": "old office",
}
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*": "it is an image, not text",
    rb"(?s)RIFF....WEBP|\x00...ftyp(?:hei|avif)": "it is an image, not text",
    rb"(?s)ID3[\x02-\x04]|RIFF....(?:WAVE|AVI )|\x00...ftyp|OggS\x00": "it is sound or video, not text",
    rb"\{\\rtf": "it is in Rich Text Format. Save it as docx or plain text",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "it is a 7z, RAR or Zstandard archive. Unpack it first",
}
_SUFFIXES = {
    "markdown": ".md .markdown .rmd .qmd",
    "html": ".html .htm .xhtml",
    "xml": ".xml .tei",
    "csv": ".csv .tsv .tab .psv",
    "json": ".json .jsonl .ndjson",
    "captions": ".srt .vtt",
}
_BINARY_SUFFIXES = (".zip", ".docx", ".docm", ".xlsx", ".epub", ".pdf", ".parquet")
# A member that tells which format a zip file is.
_ZIP_FORMATS = {
    "word/document.xml": "docx",
    "word/document2.xml": "docx",
    "xl/workbook.xml": "workbook",
    "xl/workbook.bin": "workbook",
    "META-INF/container.xml": "epub",
}
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_WEB_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_PAGE_PART = re.compile(
    r"\s*<(p|div|h[1-6]|table|ul|body|head|article|section)\b.*?</\1>", re.IGNORECASE | re.DOTALL
)
# Results that were saved beside the corpus must not become part of it.
_RESULTS = {
    r"(?:\d+ \d+\n)?(?:\S+(?:[ \t]-?\d[\d.e+-]*){8,} ?\n){2}|\d+ \d+\n(?:\S+(?: -?\d\.[\de+-]+)+ ?\n){2}"
    r"|word,d1,": "it holds vectors, not text",
    r"word,x,y\n|word\tcount\n|<!doctype html>(?s:.{,200})name=.generator. content=.w2vgui": (
        "it is a map, a word list or a report that w2vgui wrote"
    ),
    r"(?:<\?xml[^>]*>\s*)?(?:<!DOCTYPE svg|<svg\b)": "it is an image, not text",
}
_JSON_RECORD = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_HEAD_SIZE = 1 << 16


def looks_like_table(head: str) -> bool:
    """Short titles, over rows with as many cells and some prose."""
    if _is_even([line.split("\t") for line in head.split("\n")[:_ROWS] if line.strip()]):
        return True
    first = head.partition("\n")[0]
    for mark in filter(first.__contains__, ",;|"):
        rows = list(islice(filter(None, csv.reader(io.StringIO(head), delimiter=mark)), _ROWS))
        # Prose has a space after its commas, and a table has none.
        if not any(cell.startswith(" ") for cells in rows[:4] for cell in cells) and _is_even(rows, fewest=3):
            return True
    return False


def _is_even(rows: list[list[str]], fewest: int = 1) -> bool:
    titles, *body = rows or [[]]
    if len(titles) < 2 or len(body) < fewest or not all(1 <= len(title.split()) <= 3 for title in titles):
        return False
    even = sum(len(cells) == len(titles) for cells in body) >= 0.9 * len(body)
    return even and any(len(cell.split()) > 3 for cells in body for cell in cells)


def check_name(name: str) -> None:
    """Refuses what an operating system or an editor leaves in a folder."""
    if (name.startswith((".", "~$")) and name != "..") or name.lower() in _SYSTEM_FILES:
        raise NotText("it is a hidden or system file")


def kind_of(source: Source) -> str:
    if not source.size:
        raise NotText("it is empty (0 words). Choose a file with text in it")
    if source.suffix in (".w2v", ".npz", ".vec"):
        raise NotText("it holds vectors, not text")
    head = source.head(512)
    for signature, reason in _NOT_TEXT.items():
        if re.match(signature, head):
            raise NotText(reason)
    kind = next((kind for signature, kind in _SIGNATURES.items() if re.match(signature, head)), None)
    if kind == "zip":
        return _kind_of_zip(source)
    if kind == "old office":
        return _kind_of_old_office(source)
    return kind or _kind_of_text(source)


def documents_of(source: Source, kind: str) -> Iterator[Document]:
    if kind == "text":
        return iter([Document(source.name, source.pieces())])
    module, function = _READERS[kind]
    return getattr(import_module(f"{__package__}.{module}"), function)(source)


def _kind_of_zip(source: Source) -> str:
    with zipfile.ZipFile(source.file) as archive:
        names = set(archive.namelist())
    if "META-INF/manifest.xml" in names and "content.xml" in names:
        return "workbook" if source.suffix == ".ods" else "odt"
    kind = next((kind for member, kind in _ZIP_FORMATS.items() if member in names), "zip")
    if kind == "zip" and ("[Content_Types].xml" in names or "Index/Document.iwa" in names):
        raise Unreadable("its format is not one that can be read. Save it as PDF or docx")
    return kind


def _kind_of_old_office(source: Source) -> str:
    if source.suffix == ".xls":
        return "workbook"
    if source.suffix in (".docx", ".docm", ".xlsx", ".xlsm"):
        raise Unreadable(LOCKED)  # Office wraps an encrypted file in its old format
    raise NotText("it is in an old Office format. Save it as docx or xlsx")


def _kind_of_text(source: Source) -> str:
    if source.settings.read_as != "auto":
        return source.settings.read_as
    head = source.head_text(_HEAD_SIZE)
    for signature, reason in _RESULTS.items():
        if re.match(signature, head):
            raise NotText(reason)
    for kind, suffixes in _SUFFIXES.items():
        if source.suffix in suffixes.split():
            return kind
    if _WEB_PAGE.match(head) or _PAGE_PART.match(head):
        return "html"
    if head.startswith('<doc id="'):
        return "articles"
    if source.suffix in _BINARY_SUFFIXES:
        raise Unreadable(f"it is damaged, or not really a {source.suffix} file. For text, use --read-as text")
    if head.startswith("<?xml"):
        return "xml"
    if _JSON_RECORD.match(head):
        return "json"
    return "csv" if looks_like_table(head) or (source.settings.column and not source.suffix) else "text"
