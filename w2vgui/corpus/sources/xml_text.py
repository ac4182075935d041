"""XML: a list of records is a table, and anything else, such as OpenDocument, is running text."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from w2vgui.core.limits import MAX_NESTING
from w2vgui.corpus.documents import Document
from w2vgui.corpus.prose import is_sentence
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import SCRIPTS, one_line
from w2vgui.corpus.sources.source import LOCKED, TOO_DEEP, Source, Unreadable
from w2vgui.corpus.sources.tables import Record, documents_of_records

COMMENTS = "comments in the margin"
DELETIONS = "tracked deletions"
RUNNING_HEADS = "running heads and page numbers"

_PARAGRAPHS = {"p", "h", "para", "head", "l", "s", "u"}
_SPACES = {"lb", "br", "s", "tab", "line-break", "w", "note", "note-body", "p", "l"}
_OPENDOCUMENT = "{urn:oasis:names:tc:opendocument:xmlns:"
# With their namespaces, since another vocabulary's <script> or <annotation> is prose.
_NOT_PROSE = {
    "{*}teiHeader": "TEI headers",
    "{http://www.w3.org/1999/xhtml}script": SCRIPTS,
    "{http://www.w3.org/1999/xhtml}style": SCRIPTS,
    _OPENDOCUMENT + "text:1.0}tracked-changes": DELETIONS,
    _OPENDOCUMENT + "office:1.0}annotation": COMMENTS,
    _OPENDOCUMENT + "text:1.0}note-citation": "footnotes' numbers",
}
# All but TEI's lists of pointers, such as who="#ann #bo #cy #di".
_ATTRIBUTES = ".//@*[not(starts-with(., '#')) and name() != 'ana']"
_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(\w+;)", re.DOTALL)
_DECLARED_ENTITY = re.compile(rb"<!ENTITY\s+(\w+)")


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Entities that name other files or addresses are never followed."""
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities="internal", huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_with_html_entities(data), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(
            TOO_DEEP if "depth" in error.msg else f"it is not valid XML ({error.msg})"
        ) from error
    if root.xpath("boolean(" + "/*" * (MAX_NESTING + 1) + ")"):
        raise Unreadable(TOO_DEEP)
    return root


def _with_html_entities(data: bytes) -> bytes:
    """&eacute; and its kin are declared in a DTD elsewhere, which is never fetched."""
    declared = set(_DECLARED_ENTITY.findall(data))

    def numbered(entity: re.Match[bytes]) -> bytes:
        known = html5.get(entity[1].decode()) if entity[1] and entity[1][:-1] not in declared else None
        return b"".join(b"&#%d;" % ord(letter) for letter in known) if known else entity[0]

    return _ENTITY.sub(numbered, data)


def root_of(source: Source) -> Any:
    return parse_xml(source.text().lstrip().encode(), "utf-8")


def sentences_in_attributes(element: Any) -> Iterator[str]:
    values = element.xpath(_ATTRIBUTES, smart_strings=False)
    return (value for value in values if (" " in value or not value.isascii()) and is_sentence(value))


def read_xml(source: Source) -> Iterator[Document]:
    root = _prose_of(root_of(source), source)
    if _is_table(root):
        yield from documents_of_records(source, _records(root, source), asks=False)
    else:
        lines = [*_paragraphs(root, source), *sentences_in_attributes(root)]
        yield Document(source.name, "\n".join(lines), has_paragraphs=True)


def odt_text(source: Source) -> str:
    with open_zip(source) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unreadable(LOCKED)
        root = _prose_of(parse_xml(archive.read("content.xml")), source)
        if "styles.xml" in archive.namelist():
            for page in parse_xml(archive.read("styles.xml")).iter("{*}master-page"):
                source.leave_out(RUNNING_HEADS, " ".join(_paragraphs(page, source)))
    return "\n".join(_paragraphs(root, source))


def _prose_of(root: Any, source: Source) -> Any:
    for tag, what in _NOT_PROSE.items():
        for element in list(root.iter(tag)):
            source.leave_out(what, " ".join(element.itertext()))
            element.clear(keep_tail=True)
    return root


def local_name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def has_own_text(element: Any) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))


def _is_table(root: Any) -> bool:
    """Records of one kind, each with named fields that hold only text."""
    records = root[:100]
    if len(root) < 2 or len({record.tag for record in records}) > 1 or local_name(records[0]) in _PARAGRAPHS:
        return False
    if has_own_text(root):
        return False
    for record in records:
        tags = [local_name(child) for child in record]
        is_flat = not any(map(len, record)) and len(set(tags)) == len(tags) and not _PARAGRAPHS & set(tags)
        if not is_flat or (tags and has_own_text(record)):
            return False
    return any(len(record) + len(record.attrib) > 1 for record in records)


def _records(root: Any, source: Source) -> Iterator[Record]:
    count = len(root)
    for number, record in enumerate(root, 1):
        if number % 1000 == 0:
            source.report(number / count)
        cells = dict(record.attrib)
        fields = [record] if has_own_text(record) else record
        parts = [(local_name(field), _field_text(field, source)) for field in fields]
        parts += [(f"{local_name(child)}.{key}", value) for child in record for key, value in child.items()]
        for column, text in parts:
            cells[column] = f"{cells[column]}\n\n{text}" if column in cells else text
        yield f"record {number}", cells


def _field_text(field: Any, source: Source) -> str:
    return "\n\n".join(_paragraphs(field, source)) if len(field) else field.text or ""


def _paragraphs(element: Any, source: Source) -> Iterator[str]:
    if has_own_text(element) or local_name(element) in _PARAGRAPHS:
        source.report(1)
        yield from map(one_line, _inline_text(element).split("\n\n"))
    else:
        for child in element:
            yield from _paragraphs(child, source)


def _inline_text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        gap = " " if local_name(child) in _SPACES and child.get("break") != "no" else ""
        parts += [gap, _inline_text(child), gap, child.tail or ""]
    return "".join(parts)
