"""The text of Word and PDF files, a paragraph a line. A vertical tab is a line break inside a paragraph."""

import posixpath
import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from w2vgui.corpus.lines import SENTENCE_END, plain_bytes, rejoined, unwrapped
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import visible_text
from w2vgui.corpus.sources.source import LOCKED, Source, Unreadable
from w2vgui.corpus.sources.xml_text import COMMENTS, DELETIONS, RUNNING_HEADS, local_name, parse_xml

_MARKS = {"tab": "\t", "br": "\v", "cr": "\v", "noBreakHyphen": "-"}
_MORE_PROSE = re.compile(r"word/(?:footnotes|endnotes|diagrams/data)\d*\.xml")
_NOT_PROSE = {
    re.compile(r"word/(?:header|footer)\d*\.xml"): RUNNING_HEADS,
    re.compile(r"word/comments\d*\.xml"): COMMENTS,
}
# PDFium is called without the GIL, but it can serve only one thread at a time.
_PDFIUM = threading.Lock()
# PDFium takes the gaps in justified Chinese or Japanese for spaces.
_JUSTIFYING_SPACE = re.compile(r" (?<=[\u3040-\u9fff] )(?=[\u3040-\u9fff])")
_SHORT_LINE = 0.8
_DIGITS = re.compile(r"\d+")
_NEARBY_PAGES = 4  # on each side: left and right pages often differ, and a chapter's title soon changes
_FEWEST_OTHERS = 2
_DEPTH = 2  # lines at the top, and at the bottom


def docx_text(source: Source) -> str:
    """Also with macros (.docm), as a template, or in the Strict dialect, which has its own namespaces."""
    with open_zip(source) as archive:
        names = archive.namelist()
        body = "word/document.xml" if "word/document.xml" in names else "word/document2.xml"
        lines: list[str] = []
        for name in [body, *filter(_MORE_PROSE.fullmatch, names)]:
            lines += _word_paragraphs(parse_xml(archive.read(name)), source)
        for pattern, what in _NOT_PROSE.items():
            for name in filter(pattern.fullmatch, names):
                paragraphs = _word_paragraphs(parse_xml(archive.read(name)), source)
                source.leave_out(what, "\n".join(paragraphs))
        lines += _inserted_files(archive, body, source)
    return "\n".join(lines)


def _word_paragraphs(part: Any, source: Source) -> Iterator[str]:
    """With tables, text boxes and tracked insertions."""
    for copy in list(part.iter("{*}Fallback", "{*}moveFrom")):
        copy.clear()
    for deletion in part.iter("{*}del"):
        source.leave_out(DELETIONS, "".join(deletion.itertext()))
    tags = [f"{{*}}{name}" for name in ("t", *_MARKS)]
    for paragraph in part.iter("{*}p"):
        source.report(1)
        runs = (run for run in paragraph.iter(*tags) if next(run.iterancestors("{*}p")) is paragraph)
        yield "".join(_MARKS.get(local_name(run)) or run.text or "" for run in runs).replace("\n", " ")


def _inserted_files(archive: zipfile.ZipFile, body: str, source: Source) -> Iterator[str]:
    """Programs that export to Word often wrap a web page, which Word converts only when it opens the file."""
    links = f"word/_rels/{posixpath.basename(body)}.rels"
    for link in parse_xml(archive.read(links)) if links in archive.namelist() else ():
        if link.get("Type", "").endswith("/aFChunk"):
            name = posixpath.normpath(posixpath.join("word", link.get("Target"))).lstrip("/")
            if not name.lower().endswith((".htm", ".html", ".xhtml")):
                raise Unreadable("part of its text is in an embedded file. Open it in Word and save it again")
            yield "".join(visible_text([source.part_text(archive.read(name))], source.leave_out))


def pdf_text(source: Source) -> str:
    pages = list(_pdf_pages(source))
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise Unreadable(
            "it has no text, so it is probably a scan. Run it through text recognition (OCR) first"
        )
    if blank:
        source.note(f"{blank:,} of {len(pages):,} pages have no text; they may be scans.")
    pages, heads = without_running_heads(pages)
    source.leave_out(RUNNING_HEADS, "\n".join(heads))
    if source.settings.line_ends == "break":
        return "\n".join(pages)
    return unwrapped(rejoined(plain_bytes("\n".join(map(_with_paragraphs, pages))))).decode()


def _pdf_pages(source: Source) -> Iterator[str]:
    import pypdfium2

    from w2vgui.corpus.sources.pdf_columns import page_text

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(source.head(source.size))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise Unreadable(LOCKED) from error
            raise
        with closing(document):
            for number in range(len(document)):
                source.report(number / len(document))
                with closing(document[number]) as page:
                    text = page_text(page)
                yield _JUSTIFYING_SPACE.sub("", text)


def _with_paragraphs(page: str) -> str:
    """A PDF has only lines. One that stops short of the margin ends a paragraph."""
    lines = [line.strip() for line in page.splitlines()]
    width = max(map(len, lines), default=0)

    def ends_paragraph(line: str) -> bool:
        share = _SHORT_LINE if SENTENCE_END.search(line) else _SHORT_LINE / 2
        return len(line) < share * width and not line.endswith("-")

    return "\n".join(line + "\n" * ends_paragraph(line) for line in lines)


def without_running_heads(pages: list[str]) -> tuple[list[str], list[str]]:
    """The pages, and the titles and page numbers that were printed on page after page."""
    lines = [page.strip().splitlines() for page in pages]
    heads = []
    for edge in (0, -1) * _DEPTH:
        # A page with little else, such as a slide or a form's answer, keeps what it has.
        keys = [_DIGITS.sub("0", page[edge]).strip() if len(page) > _DEPTH else "" for page in lines]
        for number, key in enumerate(keys):
            nearby = keys[max(0, number - _NEARBY_PAGES) : number + _NEARBY_PAGES + 1]
            if key and nearby.count(key) > _FEWEST_OTHERS:
                heads.append(lines[number].pop(edge))
    return ["\n".join(page) for page in lines], heads
