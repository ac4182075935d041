"""Gathers documents: their text goes to the store, their names and other columns to the catalogue."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from w2vgui.core.spelling import plain_label
from w2vgui.corpus.gutenberg import without_boilerplate
from w2vgui.corpus.lines import looks_wrapped, rejoined, unwrapped, whole_blocks, with_short_lines
from w2vgui.corpus.prose import LeftOut
from w2vgui.corpus.store import BLOCK_SIZE, TextStore

ORIGIN = ("file", "folder")  # the columns that every document has
_RARE = 0.01  # the share of documents that have a value in a column
_MOST_RARE_COLUMNS = 100
_FEW_CELLS = 1_000_000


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
        self._columns: dict[str, tuple[array[int], list[str]]] = {}  # documents, and their values
        self._joined: list[tuple[str, dict[str, str]]] = []  # a column, and its value for each file
        self.sources: list[str] = []  # the name of each document's file
        self.listed: list[str] = []  # the name of every file that is known of, read or not
        self.tables: list[str] = []  # those that were joined
        self.leave_out = LeftOut()
        self.store = TextStore()
        self.offsets: list[int] = []  # where each document starts in the store
        self.tally: Counter[str] = Counter()  # of what the summary mentions
        self.lemmas: Counter[tuple[str, str]] = Counter()  # a word as written, and the lemma its file gives
        self.decoded: dict[str, str] = {}  # a word of the first file in each encoding that was guessed
        self.notes: list[str] = []
        self.skipped: list[tuple[str, str]] = []
        self.table_columns: dict[str, bool] = {}  # every column seen, and whether it was read as text
        self.found_columns: set[str] = set()  # of those that the user named, in at least one table
        self.missing_columns: set[str] = set()

    def add(self, document: Document, origin: Mapping[str, str], source: str = "") -> bool:
        """False if the document is empty. `origin` is its file and folder."""
        start = self.store.size
        for block in self._passages(document):
            if block and not block.isspace():
                self.store.append(with_short_lines(block))
        if self.store.size == start:
            return False
        for name, value in {**origin, **document.fields}.items():
            documents, values = self._columns.get(name) or self._columns.setdefault(name, (array("q"), []))
            documents.append(len(self._names))
            values.append(value)
        self._names.append(document.name)
        self.sources.append(source or document.name)
        self.offsets.append(start)
        return True

    def add_column(self, name: str, by_source: dict[str, str]) -> None:
        self._joined.append((name, by_source))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back what was added if the file turns out to be damaged further on."""
        count, size, tally = len(self._names), self.store.size, self.tally.copy()
        left_out = self.leave_out.copy()
        try:
            yield
        except Exception:
            self.store.truncate(size)
            self.tally, self.leave_out = tally, left_out
            for name, (documents, values) in list(self._columns.items()) if len(self._names) > count else ():
                kept = bisect_left(documents, count)
                del documents[kept:], values[kept:]
                if not kept:
                    del self._columns[name]
            del self._names[count:], self.sources[count:], self.offsets[count:]
            raise

    def catalogue(self) -> Catalogue:
        count, shared = len(self._names), self._shared_columns()
        columns: dict[str, list[str]] = {}
        for name in self._columns:
            documents, values = self._columns[name]
            if len(values) == count:
                columns[name] = values
                continue
            if (title := shared.get(name, name)) not in columns:
                columns[title] = [""] * count
            cells = columns[title]
            for document, value in zip(documents, values, strict=True):
                cells[document] += (
                    f"{'; ' * bool(cells[document])}{name}: {value}" if name in shared else value
                )
        for name, by_source in self._joined:
            _merge(columns, name, [by_source.get(source, "") for source in self.sources])
        return Catalogue(self._names, dict(sorted(columns.items(), key=lambda item: item[0] in ORIGIN)))

    def _shared_columns(self) -> dict[str, str]:
        """Where records have keys of their own, such as likes.user17, the column that holds each: likes.*"""
        count = len(self._names)
        rare = [name for name, (_, values) in self._columns.items() if len(values) < _RARE * count]
        if len(rare) <= _MOST_RARE_COLUMNS or len(rare) * count <= _FEW_CELLS:
            return {}
        parents = {name: name.partition(".")[0] for name in rare}
        sizes = Counter(parents.values())
        if len(sizes) > _MOST_RARE_COLUMNS:
            return dict.fromkeys(rare, "*")
        return {name: f"{parent}.*" for name, parent in parents.items() if sizes[parent] > 1}

    def _passages(self, document: Document) -> Iterator[bytes]:
        text = document.text
        if isinstance(text, str) and len(text) < BLOCK_SIZE and text.isprintable():  # as most table cells are
            yield text.encode()
            return
        blocks = whole_blocks(_pieces(text) if isinstance(text, str) else text)
        is_wrapped = None if self._line_ends == "auto" else self._line_ends == "space"
        for block in without_boilerplate(blocks, self.leave_out):
            if document.has_paragraphs or self._line_ends == "break":
                yield block
                continue
            if is_wrapped is None and (is_wrapped := looks_wrapped(block)):
                self.tally["wrapped"] += 1
            block = rejoined(block)
            yield unwrapped(block) if is_wrapped else block


def _merge(columns: dict[str, list[str]], name: str, cells: list[str]) -> None:
    """It fills the gaps in a column of its name, as when each folder has a table, but overwrites nothing."""
    title = next((title for title in columns if plain_label(title) == plain_label(name)), name)
    pairs = list(zip(columns.get(title, cells), cells, strict=True))
    if any(old and new and old != new for old, new in pairs):
        _merge(columns, f"source_{name}", cells)
    else:
        columns[title] = [old or new for old, new in pairs]


def _pieces(text: str) -> Iterator[str]:
    text = text.replace("\r\n", "\n")
    return (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))
