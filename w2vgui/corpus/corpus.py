"""A text as word ids, which remembers where each word came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.conditions import Condition
from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import plain_label
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.core.wording import number_of
from w2vgui.corpus.citations import Citations
from w2vgui.corpus.digests import FileDigests
from w2vgui.corpus.documents import Catalogue
from w2vgui.corpus.filters import documents_matching
from w2vgui.corpus.languages import language_names
from w2vgui.corpus.phrases import Phrase
from w2vgui.corpus.store import TextStore
from w2vgui.corpus.tokens import Tokens
from w2vgui.corpus.words import Tokeniser


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """A document is a file or a row. A passage is a paragraph or a line, and has at least one word."""

    name: str
    sources: tuple[str, ...]  # absolute paths; none if the text can't be read again
    settings: ReadSettings
    tokens: Tokens
    document_starts: Ints  # document d is passages document_starts[d] : document_starts[d + 1]
    catalogue: Catalogue
    store: TextStore
    places: Ints  # where each passage starts and ends in the store
    tokenisers: dict[int, Tokeniser]  # each read the store from this place on
    language: str = ""  # a code, if it is known
    fingerprint: str = ""
    digests: FileDigests = field(default_factory=FileDigests)  # of the sources, as they were when read
    chosen: frozenset[str] = frozenset()  # the settings that were asked for by name
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # a name and the reason
    files: list[Path] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)  # the names of those that were joined to the files
    phrases: list[Phrase] = field(default_factory=list)
    table_columns: dict[str, bool] = field(default_factory=dict)  # each, and whether it was read as text

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.tokens):,} words, {len(self.vocabulary):,} different>"

    @property
    def vocabulary(self) -> Vocabulary:
        return self.tokens.vocabulary

    @property
    def document_count(self) -> int:
        return len(self.catalogue.names)

    @property
    def counts_in_words(self) -> str:
        passages = number_of(self.tokens.passage_count, "passage")
        return (
            f"{number_of(len(self.tokens), 'word')}, {len(self.vocabulary):,} different, "
            f"in {passages} of {number_of(self.document_count, 'document')}."
        )

    @property
    def language_in_words(self) -> str:
        name = language_names().get(self.language, "not known")
        return f"Language: {name}{', as lemmas' * self.settings.lemmas}"

    @property
    def columns(self) -> list[str]:
        """A table's other columns, then "file" and "folder"."""
        return list(self.catalogue.columns)

    def column(self, name: str) -> list[str]:
        """A value for each document."""
        matches = [column for column in self.columns if plain_label(column) == plain_label(name)]
        if not matches and name not in self.columns:
            raise W2VError(f"{self.name} has no column {name!r}. It has: {', '.join(self.columns)}.")
        return self.catalogue.columns[name if name in self.columns else matches[0]]

    def document_name(self, document: int) -> str:
        return self.catalogue.names[document]

    def citation(self, document: int) -> str:
        """Such as "Truman, 1947". A document that has no such columns is cited by its name."""
        return self._citations[document]

    def document_row(self, document: int) -> dict[str, str]:
        return {name: values[document] for name, values in self.catalogue.columns.items()}

    def columns_beside(self, taken: Iterable[str]) -> list[str]:
        """The names of its columns in a table that has others already."""
        header = list(taken)
        start = len(header)
        for column in self.columns:
            while column in header:
                column = f"source_{column}"
            header.append(column)
        return header[start:]

    def document_of(self, passage: int) -> int:
        return int(np.searchsorted(self.document_starts, passage, "right")) - 1

    def document_text(self, document: int) -> str:
        """Its passages, one a line."""
        return "\n".join(map(self.passage_text, range(*self.document_starts[document : document + 2])))

    def passage_text(self, passage: int) -> str:
        return self.store.text(*self.places[passage].tolist()).strip()

    def passage_words(self, passage: int) -> list[str]:
        start, end = self.tokens.passage_starts[passage : passage + 2]
        return [self.vocabulary.words[i] for i in self.tokens.ids[start:end].tolist()]

    def words_in(self, text: str) -> list[str]:
        """Any text, read as the corpus was, but with no phrases joined."""
        return [word for word, _, _ in self.tokenisers[0].spans(text)]

    def word_spans(self, passage: int, first: int | None = None) -> list[tuple[int, int]]:
        """Where each word of the passage, or of its `first` few, starts and ends in `passage_text`."""
        tokeniser = self.tokenisers[
            max(start for start in self.tokenisers if start <= self.places[passage, 0])
        ]
        parts = tokeniser.spans(self.passage_text(passage))
        spans = []
        for word in self.passage_words(passage)[:first]:
            joined, start, end = next(parts)
            while len(joined) < len(word):  # a phrase
                part, _, end = next(parts)
                joined += f"_{part}"
            spans.append((start, end))
        return spans

    def select(self, documents: Iterable[int] | Ints, name: str | None = None) -> "Corpus":
        """These documents as a corpus with its own vocabulary. It has no sources, being only part of them."""
        chosen = np.fromiter(documents, np.int64)
        starts, ends = self.document_starts[chosen], self.document_starts[chosen + 1]
        return replace(
            self.with_passages(concatenated_ranges(starts, ends), ends - starts),
            name=name or self.name,
            sources=(),
            catalogue=self.catalogue.take(chosen.tolist()),
        )

    def where(self, column: str, *values: object) -> "Corpus":
        """The documents that have one of these values in a column, in any case."""
        kept = documents_matching(self, [Condition(column, "=", str(value)) for value in values])
        return self.select(kept, f"{self.name} ({column} = {' or '.join(map(str, values))})")

    def with_passages(self, passages: Ints, per_document: Ints) -> "Corpus":
        tokens = self.tokens.take(passages).recounted()
        return replace(
            self,
            tokens=tokens,
            fingerprint=tokens.fingerprint,
            places=self.places[passages],
            document_starts=np.concatenate([[0], np.cumsum(per_document)]),
        )

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self.catalogue)
