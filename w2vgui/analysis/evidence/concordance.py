"""A word in its passages as they were written, a line or a page at a time."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from w2vgui.analysis.evidence.uses import Uses, containing, spread
from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus

Span = tuple[int, int]

REACH = 12  # words shown on each side
_SPACES = re.compile(r"\s+")

PAGE_WORDS = 1500


@dataclass(frozen=True)
class Passage:
    """One line of a concordance: a use of a word, and the text on each side of it."""

    source: str
    document: int
    passage: int  # `corpus.passage_text(passage)` is the whole of it
    text: str  # on one line, with … where it was cut
    span: Span  # of the word in `text`
    context_span: Span | None = None  # of the context word that this line is an example of

    @property
    def before(self) -> str:
        return self.text[: self.span[0]]

    @property
    def word(self) -> str:
        return self.text[slice(*self.span)]

    @property
    def after(self) -> str:
        return self.text[self.span[1] :]


def passages(corpus: Corpus, word: str, n: int = 20, reach: int = REACH) -> list[Passage]:
    """n uses of `word`, spread evenly over the text and in its order."""
    return concordance(corpus, Uses.of(corpus, word).positions, n, reach)


def concordance(
    corpus: Corpus, positions: Ints, n: int, reach: int = REACH, ends: Ints | None = None
) -> list[Passage]:
    """With `ends`, a line marks all the words from its position up to its end."""
    if n < 1:
        raise W2VError(f"The number of passages must be at least 1, not {n}.")
    starts = spread(positions, n)
    offsets = np.zeros_like(starts) if ends is None else spread(ends, n) - 1 - starts
    return [
        replace(line, span=(line.span[0], (line.context_span or line.span)[1]), context_span=None)
        for line in lines_at(corpus, zip(starts.tolist(), offsets.tolist(), strict=True), reach)
    ]


def lines_at(corpus: Corpus, places: Iterable[tuple[int, int]], reach: int) -> list[Passage]:
    """A line for each position, with the offset of a context word to mark as well, or 0 for none."""
    starts = corpus.tokens.passage_starts
    lines = []
    for position, offset in places:
        passage = int(containing(starts, np.asarray(position)))
        document = corpus.document_of(passage)
        index = position - int(starts[passage])
        spans = corpus.word_spans(passage, max(index, index + offset) + reach + 2)  # one more than is shown
        text, marks = _excerpt(corpus.passage_text(passage), spans, sorted({index, index + offset}), reach)
        marked = marks[index], marks[index + offset] if offset else None
        lines.append(Passage(corpus.citation(document), document, passage, text, *marked))
    return lines


def _excerpt(text: str, spans: Sequence[Span], marked: list[int], reach: int) -> tuple[str, dict[int, Span]]:
    """The text around the marked words, and where each of them is in it."""
    first, last = marked[0] - reach, marked[-1] + reach
    start, opening = (spans[first][0], "… ") if first > 0 else (0, "")
    end, closing = (spans[last][1], " …") if last < len(spans) - 1 else (len(text), "")

    def up_to(place: int) -> str:
        return opening + _SPACES.sub(" ", text[start:place])

    return up_to(end) + closing, {i: (len(up_to(spans[i][0])), len(up_to(spans[i][1]))) for i in marked}


@dataclass(frozen=True)
class MarkedPassage:
    number: int
    text: str
    marks: list[Span]


@dataclass(frozen=True, eq=False)
class Pages:
    """A page is a run of whole passages."""

    corpus: Corpus
    document: int

    def __len__(self) -> int:
        return len(self._edges) - 1

    def page_of(self, passage: int) -> int:
        return int(containing(self._edges, np.asarray(passage)))

    def read(
        self, page: int, word_ids: Collection[int], positions: Ints | None = None
    ) -> list[MarkedPassage]:
        """The passages of a page, with the places of these words, and of those at these sorted positions."""
        corpus, starts, wanted = self.corpus, self.corpus.tokens.passage_starts, set(word_ids)
        read = []
        for passage in range(self._edges[page], self._edges[page + 1]):
            ids = corpus.tokens.ids[starts[passage] : starts[passage + 1]].tolist()
            found = [i for i, word_id in enumerate(ids) if word_id in wanted]
            if positions is not None:
                first, end = np.searchsorted(positions, starts[passage : passage + 2])
                found += (positions[first:end] - starts[passage]).tolist()
            spans = corpus.word_spans(passage) if found else []
            read.append(MarkedPassage(passage, corpus.passage_text(passage), [spans[i] for i in found]))
        return read

    @cached_property
    def _edges(self) -> Ints:
        first, end = self.corpus.document_starts[self.document : self.document + 2]
        starts = self.corpus.tokens.passage_starts[first:end]
        turns = np.flatnonzero(np.diff((starts - starts[:1]) // PAGE_WORDS)) + 1
        return np.concatenate([[first], first + turns, [end]])
