"""Finds the uses of a word. One scan of the ids is quick enough that no index is built or stored."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.vectors.lookup import look_up, times, unknown

# A word is lopsided when one document has this share of its uses, without being as much of the text.
NEARLY_ALL = 0.8
_FEWEST_TO_JUDGE = 3


@dataclass(frozen=True)
class Usage:
    word: str
    count: int
    documents: int  # how many hold the word
    all_documents: int
    main_source: str  # the document that uses it most
    main_count: int
    is_lopsided: bool

    @property
    def summary(self) -> str:
        return f"“{self.word}” occurs {times(self.count)}{among(self.documents, self.all_documents)}."

    @property
    def note(self) -> str:
        """A warning if the word's uses come nearly all from one document, or else nothing."""
        if not self.is_lopsided:
            return ""
        share = f"{self.main_count:,} of the" if self.main_count < self.count else "All"
        return f"{share} {self.count:,} uses of “{self.word}” come from one document: {self.main_source}."


@dataclass(frozen=True, eq=False)
class Uses:
    """Every use of one word. A position is an index into `corpus.tokens.ids`."""

    corpus: Corpus
    id: int
    positions: Ints

    @classmethod
    def of(cls, corpus: Corpus, word: str) -> "Uses":
        found = word_id(corpus, word)
        return cls(corpus, found, np.flatnonzero(corpus.tokens.ids == found))

    @property
    def word(self) -> str:
        return self.corpus.vocabulary.words[self.id]

    def usage(self) -> Usage:
        corpus, count = self.corpus, len(self.positions)
        edges = document_edges(corpus)
        counts = counts_between(self.positions, edges)
        main = int(counts.argmax())
        main_count, main_words = int(counts[main]), int(edges[main + 1] - edges[main])
        has_most = count >= _FEWEST_TO_JUDGE and main_count >= NEARLY_ALL * count
        is_lopsided = has_most and main_words < NEARLY_ALL * len(corpus.tokens)
        documents = int(np.count_nonzero(counts))
        source = corpus.citation(main)
        return Usage(self.word, count, documents, corpus.document_count, source, main_count, is_lopsided)

    def company(self, window: int) -> Ints:
        """How often each word of the corpus stands within `window` words of this one."""
        ids = self.corpus.tokens.ids
        counts = np.zeros(len(self.corpus.vocabulary), np.int64)
        for offset, positions in self.at_offsets(window):
            counts += np.bincount(ids[positions + offset], minlength=len(counts))
        return counts

    def at_offsets(self, window: int) -> Iterator[tuple[int, Ints]]:
        """Each offset, nearest first, with the uses that have a word of their own passage there."""
        if window < 1:
            raise W2VError(f"The window must be at least 1, not {window}.")
        before, after = self._room
        for distance in range(1, min(window, max(before.max(), after.max())) + 1):
            yield -distance, self.positions[before >= distance]
            yield distance, self.positions[after >= distance]

    @cached_property
    def _room(self) -> tuple[Ints, Ints]:
        starts = self.corpus.tokens.passage_starts
        passages = containing(starts, self.positions)
        return self.positions - starts[passages], starts[passages + 1] - 1 - self.positions


def usage(corpus: Corpus, word: str) -> Usage:
    return Uses.of(corpus, word).usage()


def among(documents: int, all_documents: int) -> str:
    return f", in {documents:,} of {all_documents:,} documents" if all_documents > 1 else ""


def word_id(corpus: Corpus, word: str) -> int:
    """Any word of the text will do, even one too rare to have a vector."""
    with suppress(ValueError):  # searching the list is quicker than building the index of every rare word
        return corpus.vocabulary.words.index(word)
    found = look_up(corpus.vocabulary, word)
    if found is None:
        raise unknown(corpus.vocabulary, None, word)
    return found


def document_edges(corpus: Corpus) -> Ints:
    """The position at which each document starts, and the end of the last."""
    return corpus.tokens.passage_starts[corpus.document_starts]


def counts_between(positions: Ints, edges: Ints) -> Ints:
    return np.diff(np.searchsorted(positions, edges))


def containing(starts: Ints, places: Ints) -> Ints:
    """Which stretch holds each place. An empty stretch holds none."""
    return np.searchsorted(starts, places, side="right") - 1


def spread(items: Ints, n: int) -> Ints:
    """At most n of the items, evenly spaced, so that the start of the text doesn't speak for all of it."""
    return items if len(items) <= n else items[(2 * np.arange(n) + 1) * len(items) // (2 * n)]
