"""A list of words that a person has typed or saved."""

import re
from collections.abc import Iterable, Sequence

from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import ids_for

_SEPARATOR = r"[\t\r\n;，、；]|(?<!\d),|,(?!\d)"  # a comma within a number stays
_QUOTED = r'(?<![^\s,;，、；])["“]([^"“”\t\r\n]+)["”](?![^\s,;，、；])'


def split_words(text: str, embedding: Embedding | None = None) -> list[str]:
    """The entries of a list, which stand apart at line ends, tabs, commas and semicolons.

    An entry may be a phrase, such as `interest rates`. Only a text with none of those marks is split at
    spaces, unless it is one phrase of `embedding`. Quotes keep anything together.
    """
    text = text.strip()
    if embedding is not None and not re.search(r"[\t\r\n]", text) and embedding.find(text) is not None:
        return [text]
    pieces = re.split(_QUOTED, text)  # those in quotes are at the odd places
    separator = _SEPARATOR if any(re.search(_SEPARATOR, piece) for piece in pieces[::2]) else r"\s"
    entries = (
        entry
        for place, piece in enumerate(pieces)
        for entry in ([piece] if place % 2 else re.split(separator, piece))
    )
    return [word for entry in entries if (word := entry.strip())]


def joined_words(words: Sequence[str], separator: str) -> str:
    """A text that `split_words` gives the words back from."""
    mark = _SEPARATOR if len(words) > 1 else rf"\s|{_SEPARATOR}"
    return separator.join(f'"{word}"' if re.search(mark, word) else word for word in words)


def found_and_missing(embedding: Embedding, words: Iterable[str]) -> tuple[list[str], list[str]]:
    """The distinct words that have vectors, as the vocabulary spells them, and those that have none."""
    ids = {word: ids_for(embedding.vocabulary, word) for word in words}
    found = dict.fromkeys(embedding.vocabulary.words[i] for own in ids.values() for i in own)
    missing = [word for word, own in ids.items() if not own]
    if not found:
        raise W2VError(f"There is nothing to plot. {note_on_missing(missing)}".strip())
    return list(found), missing


def note_on_missing(missing: Sequence[str], most: int = 6) -> str:
    return f"No vector for {listed(missing, most)}." if missing else ""
