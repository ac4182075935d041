"""Passages by reference, since a project holds none of the corpus's text."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Ints

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_REACH = 4  # words in the checksum of each side


@dataclass(frozen=True)
class Quote:
    """One use of a word. It is found again in a part of the corpus, or in a slightly different reading."""

    source: str  # as it is cited
    document: str  # its name
    offset: int  # words into the document
    word: str
    before: int  # checksums of the words on each side
    after: int


def quotes_at(corpus: "Corpus", positions: Iterable[int] | Ints) -> tuple[Quote, ...]:
    """`positions` are indices of `corpus.tokens.ids`."""
    places, starts = np.fromiter(positions, np.int64), _document_starts(corpus)
    documents = (np.searchsorted(starts, places, "right") - 1).tolist()
    sources = {document: corpus.citation(document) for document in set(documents)}
    return tuple(
        Quote(
            sources[document],
            corpus.document_name(document),
            place - int(starts[document]),
            corpus.vocabulary.words[corpus.tokens.ids[place]],
            *_checksums(corpus, place, *starts[document : document + 2].tolist()),
        )
        for place, document in zip(places.tolist(), documents, strict=True)
    )


def positions_of(corpus: "Corpus", quotes: Sequence[Quote]) -> list[int | None]:
    """None for a quote whose document is gone, or whose words have changed on both sides."""
    starts = _document_starts(corpus)
    named: dict[str, list[tuple[int, int]]] = {quote.document: [] for quote in quotes}
    for document, name in enumerate(corpus.catalogue.names):
        if name in named:
            named[name].append((int(starts[document]), int(starts[document + 1])))
    return [_position(corpus, quote, named[quote.document]) for quote in quotes]


def _position(corpus: "Corpus", quote: Quote, spans: list[tuple[int, int]]) -> int | None:
    word, ids, wanted = (
        corpus.vocabulary.index.get(quote.word),
        corpus.tokens.ids,
        (quote.before, quote.after),
    )
    found = []
    for start, end in spans if word is not None else ():
        place = start + quote.offset
        if place < end and ids[place] == word and _checksums(corpus, place, start, end) == wanted:
            return place
        for place in (start + np.flatnonzero(ids[start:end] == word)).tolist():
            # A document's edge has the checksum 0, and is no evidence.
            sides = zip(_checksums(corpus, place, start, end), wanted, strict=True)
            if agreeing := sum(ours == theirs != 0 for ours, theirs in sides):
                found.append((-agreeing, abs(place - start - quote.offset), place))
    return min(found)[2] if found else None


def _checksums(corpus: "Corpus", place: int, start: int, end: int) -> tuple[int, int]:
    def checksum(first: int, last: int) -> int:
        words = corpus.vocabulary.words
        return zlib.crc32(" ".join(words[i] for i in corpus.tokens.ids[first:last].tolist()).encode())

    return checksum(max(start, place - _REACH), place), checksum(place + 1, min(end, place + 1 + _REACH))


def _document_starts(corpus: "Corpus") -> Ints:
    return corpus.tokens.passage_starts[corpus.document_starts]
