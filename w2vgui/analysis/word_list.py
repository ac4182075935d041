"""A list of words that a person has typed or saved."""

import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.files import read_text
from w2vgui.core.wording import listed
from w2vgui.corpus.delimiters import ranked_delimiters, split_rows
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import ids_for

_SEPARATOR = r"[\t\r\n;，、；]|(?<!\d),|,(?!\d)"  # a comma within a number stays
_QUOTED = r'(?<![^\s,;，、；])["“]([^"“”\t\r\n]+)["”](?![^\s,;，、；])'
_HEADINGS = {"word", "words", "term", "terms", "suggestion"}
_ROWS_TO_HEADING = 10  # a title and remarks may stand above it
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)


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


def read_words(path: str | Path, embedding: Embedding) -> list[str]:
    """The entries of a file: a list, or the column of words in a table."""
    text = read_text(path)
    lines = [entry for line in text.splitlines() if (entry := line.strip())]
    words = _column_of_words(text, embedding, is_table=Path(path).suffix.lower() in (".csv", ".tsv"))
    if words is None and len(lines) == 1:
        words = split_words(text, embedding)
    elif words is None:
        # Another tool's words may hold commas. The semicolon keeps a line from being split at its spaces.
        entries = ([line] if embedding.find(line) is not None else split_words(f"{line};") for line in lines)
        words = [word for entry in entries for word in entry]
    if not words:
        raise W2VError(f"{path} has no words in it.")
    return words


def _column_of_words(text: str, embedding: Embedding, is_table: bool) -> list[str] | None:
    """The one that is headed so, or else the first if only numbers stand beside it, such as counts."""
    delimiter = next(iter(ranked_delimiters(text[:100_000])), ",")
    cells = ([cell.strip() for cell in row] for row in split_rows(io.StringIO(text, newline=None), delimiter))
    rows = [row for row in cells if any(row)]

    def is_title(earlier: list[str], heading: list[str]) -> bool:
        """And not an entry of a plain list, which may hold a word such as “term” too."""
        is_phrase = " " in earlier[0] and embedding.find(earlier[0]) is None
        return is_phrase or 1 < len(heading) != len(earlier)

    for above, row in enumerate(rows[:_ROWS_TO_HEADING]):
        column = next((at for at, cell in enumerate(row) if cell.casefold() in _HEADINGS), None)
        is_first = all(is_title(earlier, row) for earlier in rows[:above])
        if column is not None and is_table and is_first and len(rows) > above + 1:
            below = (row[column] for row in rows[above + 1 :] if column < len(row))
            return [word for word in below if word]
    has_counts = all(len(row) > 1 and all(map(_NUMBER.fullmatch, row[1:])) for row in rows)
    are_numbers = delimiter == "," and all(_NUMBER.fullmatch(row[0]) for row in rows)  # such as 1,000
    return [row[0] for row in rows] if has_counts and len(rows) > 1 and not are_numbers else None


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
