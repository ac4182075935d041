"""HTML, the two formats that come down to it (Markdown and EPUB), and extracted wiki articles."""

import html
import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote

from w2vgui.core.limits import MAX_NESTING
from w2vgui.core.spelling import decode
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import visible_text
from w2vgui.corpus.sources.source import Source, Unreadable
from w2vgui.corpus.sources.xml_text import parse_xml

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n(?:---|\.\.\.)\n", re.DOTALL)


def read_html(source: Source) -> Iterator[Document]:
    yield Document(source.name, visible_text(source.pieces()), has_paragraphs=True)


def read_articles(source: Source) -> Iterator[Document]:
    """As WikiExtractor writes them: a paragraph a line, between <doc id=... title=...> and </doc>."""
    title = ""
    lines: list[str] = []
    for line in source.lines():
        if line.startswith("<doc "):
            title = html.unescape("".join(re.findall(r' title="(.*)">', line)))
        elif line.startswith("</doc>"):
            text = html.unescape("".join(lines))
            yield Document(f"{source.name}, {title}", text, {"title": title}, has_paragraphs=True)
            lines.clear()
        else:
            lines.append(line)
    if "".join(lines).strip():
        raise Unreadable(f"it is cut off in the article “{title}”")


def read_markdown(source: Source) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    text = _FRONT_MATTER.sub("", source.text())

    def report(*_: object) -> bool:
        source.report(1)
        return False

    # Rules that never match, so that a long parse can be cancelled.
    parser.block.ruler.before("table", "report", report)
    parser.inline.ruler.before("text", "report", report)
    page = parser.render(text)
    if source.settings.line_ends == "break":
        page = page.replace("\n", "<p>")
    yield Document(source.name, visible_text([page]), has_paragraphs=True)


def read_epub(source: Source) -> Iterator[Document]:
    with open_zip(source) as book:
        yield Document(source.name, _chapters(book, source), has_paragraphs=True)


def _chapters(book: zipfile.ZipFile, source: Source) -> Iterator[str]:
    """In reading order, without the table of contents."""
    contents = parse_xml(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_xml(book.read(contents))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    chapters = [items[entry.get("idref")] for entry in package.iter("{*}itemref")]
    locked = set()  # often only the fonts
    if "META-INF/encryption.xml" in book.namelist():
        references = parse_xml(book.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        locked = {unquote(reference.get("URI")) for reference in references}
    for done, chapter in enumerate(chapters):
        source.report(done / len(chapters))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(contents), unquote(chapter.get("href"))))
        if path in locked:
            raise Unreadable("it is copy-protected (DRM)")
        if "nav" not in chapter.get("properties", "").split():
            # In XHTML, <title/> is complete. An HTML parser would take the whole page for the title.
            page = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", decode(book.read(path)))
            yield from visible_text([page])
