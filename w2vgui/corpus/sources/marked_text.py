"""Plain text with a few marks of its own: fastText's labels, and Aozora Bunko's readings and notes."""

import re
from collections.abc import Iterator

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source

_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?: ?,)?")
_READING = re.compile(r"《[ぁ-ヿ／″＼]+》")
_ANY_READING = re.compile(r"《[^《》\n]*》")
_NOTE = re.compile(
    r"※?［＃[^［］\n]*］|^-{20,}\n【テキスト中に現れる記号について】(?s:.*?)^-{20,}$|^底本：(?s:.*)", re.M
)


def has_labels(source: Source) -> bool:
    if "__label__" not in source.opening[:10_000]:
        return False
    lines = source.opening.strip().split("\n")
    return sum(bool(_LABEL.search(line)) for line in lines) > 0.9 * len(lines)


def read_labelled(source: Source) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            fields = {"label": " ".join(_LABEL.findall(line))}
            text = source.leave_out.cut("labels", _LABEL, line).strip()
            yield Document(f"{source.name}, line {number}", text, fields)


def has_readings(source: Source) -> bool:
    """Chinese has the same brackets around titles, but never with only kana in them."""
    text = source.opening
    return "［＃" in text or ("《" in text and len(_READING.findall(text)) > max(1, 0.8 * text.count("《")))


def read_without_readings(source: Source) -> Iterator[Document]:
    text = source.leave_out.cut("editors' notes", _NOTE, source.text())
    text = source.leave_out.cut("pronunciation guides", _ANY_READING, text)
    yield Document(source.name, text.replace("｜", ""), has_paragraphs=True)
