"""XML: a list of records is a table, and anything else, such as TEI or OpenDocument, is running text."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from w2vgui.core.limits import MAX_NESTING
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import one_line
from w2vgui.corpus.sources.source import LOCKED, TOO_DEEP, Source, Unreadable
from w2vgui.corpus.sources.tables import documents_of_records

_PARAGRAPHS = {"p", "h", "para", "head", "l", "s", "u"}
_SPACES = {"lb", "br", "s", "tab", "line-break", "w", "note", "note-body", "p", "l"}
_HIDDEN = {"teiHeader", "script", "style", "tracked-changes", "annotation", "note-citation"}


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Entities that name other files or addresses are never followed."""
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities="internal", huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(
            TOO_DEEP if "depth" in error.msg else f"it is not valid XML ({error.msg})"
        ) from error
    if root.xpath("boolean(" + "/*" * (MAX_NESTING + 1) + ")"):
        raise Unreadable(TOO_DEEP)
    return root


def read_xml(source: Source) -> Iterator[Document]:
    root = parse_xml(source.text().lstrip().encode(), "utf-8")
    if _is_table(root):
        yield from documents_of_records(source, _records(root, source))
    else:
        yield Document(source.name, "\n".join(_paragraphs(root, source)), has_paragraphs=True)


def read_odt(source: Source) -> Iterator[Document]:
    with open_zip(source) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unreadable(LOCKED)
        root = parse_xml(archive.read("content.xml"))
    yield Document(source.name, "\n".join(_paragraphs(root, source)), has_paragraphs=True)


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _has_own_text(element: Any) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))


def _is_table(root: Any) -> bool:
    """Records of one kind, each with named fields that hold only text."""
    records = root[:100]
    if len(root) < 2 or len({record.tag for record in records}) > 1 or _tag(records[0]) in _PARAGRAPHS:
        return False
    for record in records:
        tags = [_tag(child) for child in record]
        is_flat = not any(map(len, record)) and len(set(tags)) == len(tags) and not _PARAGRAPHS & set(tags)
        if not is_flat or (tags and _has_own_text(record)):
            return False
    return any(len(record) + len(record.attrib) > 1 for record in records)


def _records(root: Any, source: Source) -> Iterator[tuple[str, dict[str, str]]]:
    count = len(root)
    for number, record in enumerate(root, 1):
        if number % 1000 == 0:
            source.report(number / count)
        fields = {_tag(child): _inline_text(child) for child in record}
        own = {_tag(record): record.text} if _has_own_text(record) else {}
        yield f"record {number}", {**record.attrib, **own, **fields}


def _paragraphs(element: Any, source: Source) -> Iterator[str]:
    if _tag(element) in _HIDDEN:
        return
    if _has_own_text(element) or _tag(element) in _PARAGRAPHS:
        source.report(1)
        yield from map(one_line, _inline_text(element).split("\n\n"))
    else:
        for child in element:
            yield from _paragraphs(child, source)


def _inline_text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        gap = " " if _tag(child) in _SPACES and child.get("break") != "no" else ""
        parts += [gap, "" if _tag(child) in _HIDDEN else _inline_text(child), gap, child.tail or ""]
    return "".join(parts)
