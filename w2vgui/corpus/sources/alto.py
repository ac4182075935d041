"""ALTO, in which libraries keep the text that was recognised on a scanned page."""

from collections.abc import Iterator
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.lines import rejoined
from w2vgui.corpus.sources.source import Source
from w2vgui.corpus.sources.xml_text import RUNNING_HEADS, local_name, root_of


def read_alto(source: Source) -> Iterator[Document]:
    blocks = []
    for block in root_of(source).iter("{*}TextBlock"):
        source.report(1)
        text = "\n".join("".join(map(_written, line)).strip() for line in block.iter("{*}TextLine"))
        if local_name(block.getparent()) in ("TopMargin", "BottomMargin"):
            source.leave_out(RUNNING_HEADS, text)
        else:
            blocks.append(text)
    text = rejoined("\0".join(blocks).replace("¬\n", "\xad\n").encode()).decode()
    yield Document(source.name, text.replace("\n", " ").replace("\0", "\n"), has_paragraphs=True)


def _written(element: Any) -> str:
    """Each half of a word that a line end broke may name the whole."""
    if local_name(element) == "HYP":
        return "" if element.getprevious() is None or element.getprevious().get("SUBS_CONTENT") else "-"
    whole, half = element.get("SUBS_CONTENT"), element.get("SUBS_TYPE", "")
    if whole and half.startswith("HypPart"):
        return f" {whole}" if half == "HypPart1" else ""
    return f" {element.get('CONTENT', '')}" if local_name(element) == "String" else ""
