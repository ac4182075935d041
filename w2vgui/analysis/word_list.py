"""A list of words that a person has typed or saved."""

import re
from collections.abc import Iterable, Sequence

from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed
from w2vgui.vectors.embedding import Embedding


def split_words(text: str) -> list[str]:
    """Apart at spaces, line ends, commas and semicolons. A comma within a number stays."""
    return [word for word in re.split(r"(?:[\s;，、]|(?<!\d),|,(?!\d))+", text) if word]


def sorted_out(embedding: Embedding, words: Iterable[str]) -> tuple[list[str], list[str]]:
    """The distinct words that have vectors, as the vocabulary spells them, and those that have none."""
    ids = {word: embedding.find(word) for word in words}
    found = dict.fromkeys(embedding.vocabulary.words[i] for i in ids.values() if i is not None)
    missing = [word for word, i in ids.items() if i is None]
    if not found:
        raise W2VError(f"There is nothing to plot. {note_on(missing)}".strip())
    return list(found), missing


def note_on(missing: Sequence[str], most: int = 6) -> str:
    return f"No vector for {listed(missing, most)}." if missing else ""
