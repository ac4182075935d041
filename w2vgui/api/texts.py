"""A corpus from text that is already in Python."""

from collections.abc import Iterable, Mapping
from typing import Any

from w2vgui.core.progress import Progress, silent
from w2vgui.corpus import reading
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.sources.tables import as_text

Text = str | list[str] | None  # a list holds words


def read_texts(
    texts: str | Iterable[Text] | Mapping[str, Text], *, progress: Progress = silent, **choices: Any
) -> Corpus:
    """Each text is a document; a dict also names them. None and NaN, as in a data frame, count as empty."""
    if not isinstance(texts, Mapping):
        numbered = enumerate([texts] if isinstance(texts, str) else texts, 1)
        texts = {f"text {number}": text for number, text in numbered}
    documents = ((str(name), _joined(text)) for name, text in texts.items())
    return reading.read_texts(documents, name="texts", progress=progress, **choices)


def _joined(text: Text) -> str:
    return " ".join(map(as_text, text)) if isinstance(text, list | tuple) else as_text(text)
