"""Word and PDF files."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.hyphens import rejoined
from w2vgui.corpus.lines import SENTENCE_END, plain_bytes, unwrapped
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.markup import one_line
from w2vgui.corpus.sources.running_heads import without_running_heads
from w2vgui.corpus.sources.source import LOCKED, Source, Unreadable
from w2vgui.corpus.sources.xml_text import parse_xml

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_W}tab": " ", f"{_W}br": " ", f"{_W}cr": " ", f"{_W}noBreakHyphen": "-"}
# PDFium is called without the GIL, but it can serve only one thread at a time.
_PDFIUM = threading.Lock()
_SHORT_LINE = 0.8


def read_docx(source: Source) -> Iterator[Document]:
    import docx

    with open_zip(source) as archive:
        notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in archive.namelist()]
        parts = [docx.Document(source.file).element.body, *(parse_xml(archive.read(name)) for name in notes)]
    text = "\n".join(line for part in parts for line in _word_paragraphs(part, source))
    yield Document(source.name, text, has_paragraphs=True)


def _word_paragraphs(part: Any, source: Source) -> Iterator[str]:
    """Tables, text boxes and tracked insertions too, which python-docx's own list leaves out."""
    for copy in list(part.iter("{*}Fallback", f"{_W}moveFrom")):
        copy.clear()
    for paragraph in part.iter(f"{_W}p"):
        source.report(1)
        runs = [
            run for run in paragraph.iter(f"{_W}t", *_MARKS) if next(run.iterancestors(f"{_W}p")) is paragraph
        ]
        yield one_line("".join(_MARKS.get(run.tag) or run.text or "" for run in runs))


def read_pdf(source: Source) -> Iterator[Document]:
    pages = list(_pdf_pages(source))
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise Unreadable(
            "it has no text, so it is probably a scan. Run it through text recognition (OCR) first"
        )
    if blank:
        source.note(f"{blank:,} of {len(pages):,} pages have no text; they may be scans.")
    pages, heads = without_running_heads(pages)
    source.collector.tally["running heads"] += heads
    text = "\n".join(pages)
    if source.settings.line_ends != "break":
        text = unwrapped(rejoined(plain_bytes("\n".join(map(_with_paragraphs, pages))))).decode()
    yield Document(source.name, text, has_paragraphs=True)


def _pdf_pages(source: Source) -> Iterator[str]:
    import pypdfium2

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
                    text = page.get_textpage().get_text_range()
                yield text.replace("\ufffe", "-\n").replace("\x02", "-\n")  # its marks for a broken word


def _with_paragraphs(page: str) -> str:
    """A PDF has only lines. One that stops short of the margin ends a paragraph."""
    lines = [line.strip() for line in page.splitlines()]
    width = max(map(len, lines), default=0)

    def ends_paragraph(line: str) -> bool:
        share = _SHORT_LINE if SENTENCE_END.search(line) else _SHORT_LINE / 2
        return len(line) < share * width and not line.endswith("-")

    return "\n".join(line + "\n" * ends_paragraph(line) for line in lines)
