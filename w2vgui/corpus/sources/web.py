"""HTML, the two formats that come down to it (Markdown and EPUB), and extracted wiki articles."""

import html
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from lxml.html.defs import tags as html_tags

from w2vgui.core.limits import MAX_NESTING
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import stray_tags, visible_text, with_stray_tags_as_words
from w2vgui.corpus.sources.source import Source, Unreadable
from w2vgui.corpus.sources.xml_text import parse_xml

# Every line is a key, an item, a comment or indented: text between two rules is not front matter.
_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(?:(?:[\w-]+:.*|[ \t#].*|- .*|)\n)*?(?:---|\.\.\.)\n")
_TAG_AS_SUBJECT = re.compile(r"<(?:script|style|textarea)> [^<=({]+")  # "<script> is a tag"
_BRACKETED_WORDS = re.compile(r"<(\w+)(?:\s[^=/]*)?>")


def read_html(source: Source) -> Iterator[Document]:
    text = visible_text(source.pieces(), source.leave_out)
    yield Document(source.name, text, has_paragraphs=True)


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
    from markdown_it.rules_block import html_block

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    text = source.text()
    if front := _FRONT_MATTER.match(text):
        source.leave_out("front matter", front[0])
        text = text[front.end() :]
    strays = stray_tags(text)

    def closed_html_block(state: Any, line: int, end: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        is_mention = start in strays or _TAG_AS_SUBJECT.fullmatch(state.src, start, state.eMarks[line])
        return not is_mention and html_block(state, line, end, silent)

    def report(*_: object) -> bool:
        source.report(1)
        return False

    # Rules that never match, so that a long parse can be cancelled.
    parser.block.ruler.before("table", "report", report)
    parser.inline.ruler.before("text", "report", report)
    parser.block.ruler.at("html_block", closed_html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    tokens = parser.parse(text)
    _keep_spare_cells(tokens, text.split("\n"))
    for token in tokens:
        if token.type == "html_block":
            token.content = with_stray_tags_as_words(token.content)
        _keep_mentioned_tags([child for child in token.children or () if child.type == "html_inline"])
    page = parser.renderer.render(tokens, parser.options, {})
    if source.settings.line_ends == "break":
        page = page.replace("\n", "<p>")
    yield Document(source.name, visible_text([page], source.leave_out), has_paragraphs=True)


def _keep_mentioned_tags(tags: list[Any]) -> None:
    """Of one paragraph's tags, "the <script> tag" and "<your name>" are words."""
    strays, at = stray_tags("".join(tag.content for tag in tags)), 0
    for tag in tags:
        words = _BRACKETED_WORDS.fullmatch(tag.content)
        if at in strays or (words and words[1].lower() not in html_tags and not stray_tags(tag.content)):
            tag.type = "text"
        at += len(tag.content)


def _keep_spare_cells(tokens: list[Any], lines: list[str]) -> None:
    """Markdown drops the cells of a row that has more than the header, as when the text has a bar in it."""
    row: list[Any] = []
    for token in tokens:
        if token.type == "tr_open":
            row = [token]
        elif token.type == "inline" and row:
            row.append(token)
        elif token.type == "tr_close":
            cells = re.split(r"(?<!\\)\|", lines[row[0].map[0]].lstrip("> \t").removeprefix("|"))
            spare = " ".join(["", *cells[len(row) - 1 :]])
            row[-1].children = [*(row[-1].children or ()), token.copy(type="text", content=spare)]
            row = []


def read_epub(source: Source) -> Iterator[Document]:
    with open_zip(source) as book:
        yield Document(source.name, _chapters(book, source), has_paragraphs=True)


def _chapters(book: zipfile.ZipFile, source: Source) -> Iterator[str]:
    """In reading order, then the pages outside that order, such as notes."""
    contents = parse_xml(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = parse_xml(book.read(contents))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    chapters = [items[entry.get("idref")] for entry in package.iter("{*}itemref")]
    ordered = set(chapters)
    pages = (item for item in items.values() if item.get("media-type") == "application/xhtml+xml")
    chapters += [page for page in pages if page not in ordered]
    locked = set()  # often only the fonts
    if "META-INF/encryption.xml" in book.namelist():
        references = parse_xml(book.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        locked = {unquote(reference.get("URI")) for reference in references}
    for done, chapter in enumerate(chapters):
        source.report(done / len(chapters))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(contents), unquote(chapter.get("href"))))
        if path in locked:
            raise Unreadable("it is copy-protected (DRM)")
        if chapter not in ordered and path not in book.namelist():
            continue
        text = visible_text([source.part_text(book.read(path))], source.leave_out)
        if "nav" in chapter.get("properties", "").split():
            source.leave_out("tables of contents", "".join(text))
        else:
            yield from text
