"""What transcripts, chats and plays share: a turn to speak is a document, and its labels are columns."""

from collections.abc import Iterable, Sequence

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.source import Source

LABELS = "speakers' names and times"


def turn(source: Source, number: int, lines: Iterable[str], **columns: str) -> Document:
    fields = {name: value for name, value in columns.items() if value}
    return Document(f"{source.name}, turn {number}", "\n".join(lines), fields, has_paragraphs=True)


def are_speakers(labels: Sequence[str]) -> bool:
    """People speak again and again, while the headings of a list all differ."""
    return len(labels) > 1 and len(set(labels)) <= max(2, 0.75 * len(labels))
