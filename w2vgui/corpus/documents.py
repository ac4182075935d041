"""Gathers documents: their text goes to the store, their names and other columns to the catalogue."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from w2vgui.corpus.gutenberg import without_boilerplate
from w2vgui.corpus.hyphens import rejoined
from w2vgui.corpus.lines import looks_wrapped, unwrapped, whole_blocks, with_short_lines
from w2vgui.corpus.store import BLOCK_SIZE, TextStore


@dataclass(slots=True)
class Document:
    name: str
    text: str | Iterable[str]  # a large file comes in pieces
    fields: Mapping[str, str] = field(default_factory=dict)
    has_paragraphs: bool = False  # the format marks its paragraphs, and each is on a line of its own


@dataclass(frozen=True)
class Catalogue:
    """A name and a value in each column, for every document."""

    names: list[str]
    columns: dict[str, list[str]]

    def take(self, documents: Sequence[int]) -> "Catalogue":
        columns = {name: [values[d] for d in documents] for name, values in self.columns.items()}
        return Catalogue([self.names[d] for d in documents], columns)


class Collector:
    def __init__(self, line_ends: str) -> None:
        self._line_ends = line_ends
        self._names: list[str] = []
        self._columns: dict[str, list[str]] = {}
        self.store = TextStore()
        self.offsets: list[int] = []  # where each document starts in the store
        self.tally: Counter[str] = Counter()  # of what the summary mentions
        self.decoded: dict[str, str] = {}  # a word of the first file in each encoding that was guessed
        self.notes: list[str] = []
        self.skipped: list[tuple[str, str]] = []
        self.table_columns: dict[str, bool] = {}  # every column seen, and whether it was read as text
        self.found_columns: set[str] = set()  # of those that the user named, in at least one table
        self.missing_columns: set[str] = set()

    def add(self, document: Document, origin: Mapping[str, str]) -> bool:
        """False if the document is empty. `origin` is its file and folder."""
        start = self.store.size
        for block in self._passages(document):
            if block and not block.isspace():
                self.store.append(with_short_lines(block))
        if self.store.size == start:
            return False
        for name, value in {**origin, **document.fields}.items():
            self._padded(name).append(value)
        self._names.append(document.name)
        self.offsets.append(start)
        return True

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back what was added if the file turns out to be damaged further on."""
        count, size, tally = len(self._names), self.store.size, self.tally.copy()
        try:
            yield
        except Exception:
            self.store.truncate(size)
            self.tally = tally
            self._columns = {name: kept for name, values in self._columns.items() if (kept := values[:count])}
            del self._names[count:], self.offsets[count:]
            raise

    def catalogue(self) -> Catalogue:
        order = sorted(self._columns, key=lambda name: name in ("file", "folder"))
        return Catalogue(self._names, {name: self._padded(name) for name in order})

    def _padded(self, column: str) -> list[str]:
        values = self._columns.setdefault(column, [])
        if len(values) < len(self._names):
            values.extend([""] * (len(self._names) - len(values)))
        return values

    def _passages(self, document: Document) -> Iterator[bytes]:
        text = document.text
        if isinstance(text, str) and len(text) < BLOCK_SIZE and text.isprintable():  # as most table cells are
            yield text.encode()
            return
        blocks = whole_blocks(_pieces(text) if isinstance(text, str) else text)
        is_wrapped = None if self._line_ends == "auto" else self._line_ends == "space"
        for block in without_boilerplate(blocks, lambda: self.tally.update(["gutenberg"])):
            if document.has_paragraphs or self._line_ends == "break":
                yield block
                continue
            if is_wrapped is None and (is_wrapped := looks_wrapped(block)):
                self.tally["wrapped"] += 1
            block = rejoined(block)
            yield unwrapped(block) if is_wrapped else block


def _pieces(text: str) -> Iterator[str]:
    text = text.replace("\r\n", "\n")
    return (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
