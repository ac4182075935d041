"""A document in pages, since one file may hold a whole corpus."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.analysis.evidence.concordance import Span
from w2vgui.analysis.evidence.uses import containing
from w2vgui.core.arrays import Ints
from w2vgui.corpus.corpus import Corpus

PAGE_WORDS = 1500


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

    def read(self, page: int, word_ids: Collection[int]) -> list[MarkedPassage]:
        """The passages of a page, with the places of these words."""
        corpus, starts, wanted = self.corpus, self.corpus.tokens.passage_starts, set(word_ids)
        read = []
        for passage in range(self._edges[page], self._edges[page + 1]):
            ids = corpus.tokens.ids[starts[passage] : starts[passage + 1]].tolist()
            found = [i for i, word_id in enumerate(ids) if word_id in wanted]
            spans = corpus.word_spans(passage) if found else []
            read.append(MarkedPassage(passage, corpus.passage_text(passage), [spans[i] for i in found]))
        return read

    @cached_property
    def _edges(self) -> Ints:
        first, end = self.corpus.document_starts[self.document : self.document + 2]
        starts = self.corpus.tokens.passage_starts[first:end]
        turns = np.flatnonzero(np.diff((starts - starts[:1]) // PAGE_WORDS)) + 1
        return np.concatenate([[first], first + turns, [end]])
