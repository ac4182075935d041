"""The documents and passages that hold some words: counted by group, and exported with their rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from w2vgui.analysis.evidence.concordance import Passage, concordance
from w2vgui.analysis.evidence.entries import Spans, occurrences
from w2vgui.analysis.evidence.uses import Uses, among, containing, counts_between, document_edges
from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, write_csv
from w2vgui.core.progress import Progress, silent
from w2vgui.core.wording import listed, number_of, shortened
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.filters import documents_matching
from w2vgui.corpus.grouping import groupings
from w2vgui.vectors.lookup import WILDCARD, unknown

UNITS = ("passages", "documents")
_LINES_AT_ONCE = 500

_FEW_GROUPS, MOST_GROUPS = 40, 1000


@dataclass(frozen=True, eq=False)
class Matches:
    corpus: Corpus
    words: list[str]  # and phrases, with each wildcard written out
    missing: list[str]  # words asked for that the text doesn't hold
    positions: Ints  # where each match starts
    ends: Ints
    passages: Ints  # the numbers of those that hold any of the words, in the order of the text
    documents: Ints
    document_uses: Ints  # how many uses each of `documents` has
    searched: Ints  # the documents that the filter keeps
    inputs: tuple[str | Path, ...] = ()  # files that an export must not replace, besides the corpus's

    def __repr__(self) -> str:
        return f"<Matches: {self.summary}>"

    @property
    def summary(self) -> str:
        uses, passages = number_of(len(self.positions), "use"), number_of(len(self.passages), "passage")
        return f"{uses} in {passages}{among(len(self.documents), len(self.searched))}."

    @property
    def notes(self) -> list[str]:
        notes = [f"Not in the text: {listed(self.missing)}."] if self.missing else []
        if len(self.words) == 1 and len(self.searched) == self.corpus.document_count:
            usage = Uses(self.corpus, 0, self.positions).usage()
            notes += filter(None, [replace(usage, word=self.words[0]).note])
        return notes

    @property
    def marked(self) -> Ints:
        """The position of every word of every match."""
        return Spans(self.positions, self.ends).positions

    def ranked_documents(self, n: int | None = None) -> list[tuple[int, int]]:
        """Each matching document and its uses, the most first."""
        order = np.argsort(-self.document_uses, kind="stable")[:n]
        return list(zip(self.documents[order].tolist(), self.document_uses[order].tolist(), strict=True))

    def first_in(self, document: int) -> int:
        """The first matching passage of a matching document."""
        return int(self.passages[np.searchsorted(self.passages, self.corpus.document_starts[document])])

    def concordance(self, n: int = 20) -> list[Passage]:
        return concordance(self.corpus, self.positions, n, ends=self.ends)

    def every_line(self, progress: Progress = silent) -> Iterator[Passage]:
        """The whole concordance, without holding it all."""
        for start in range(0, len(self.positions), _LINES_AT_ONCE):
            progress("Writing the concordance", start / len(self.positions))
            part = slice(start, start + _LINES_AT_ONCE)
            yield from concordance(self.corpus, self.positions[part], _LINES_AT_ONCE, ends=self.ends[part])

    def export(self, path: str | Path, unit: str = "passages", progress: Progress = silent) -> None:
        """A CSV file with a row for each matching passage or document, and its source's columns."""
        if unit not in UNITS:
            raise W2VError(f"The unit must be {' or '.join(UNITS)}, not {unit!r}.")
        header = ["source", "document", *["passage"] * (unit == "passages"), "uses", "words", "text"]
        header += self.corpus.columns_beside(header)
        write_csv(path, header, self._rows(unit, progress), [*self.corpus.files, *self.inputs])

    def _rows(self, unit: str, progress: Progress) -> Iterator[list[Any]]:
        corpus, by_passage = self.corpus, unit == "passages"
        units = self.passages if by_passage else self.documents
        documents = containing(corpus.document_starts, units) if by_passage else units
        edges = corpus.tokens.passage_starts if by_passage else document_edges(corpus)
        firsts, ends = np.searchsorted(self.positions, [edges[units], edges[units + 1]]).tolist()
        spans, ids = list(zip(self.positions.tolist(), self.ends.tolist(), strict=True)), corpus.tokens.ids
        for i, (number, document) in enumerate(zip(units.tolist(), documents.tolist(), strict=True)):
            progress(f"Writing {unit}", i / len(units))
            found = sorted({tuple(ids[start:end].tolist()) for start, end in spans[firsts[i] : ends[i]]})
            words = ["_".join(corpus.vocabulary.words[j] for j in match) for match in found]
            place = [number - int(corpus.document_starts[document]) + 1] if by_passage else []
            text = corpus.passage_text(number) if by_passage else corpus.document_text(number)
            row = corpus.document_row(document)
            facts = [corpus.document_name(document), document + 1, *place, ends[i] - firsts[i]]
            yield [*facts, " ".join(words), text, *row.values()]


def matches(
    corpus: Corpus,
    words: str | Iterable[str],
    inputs: Paths = (),
    min_count: int = 1,
    where: str | Iterable[str] = (),
) -> Matches:
    """Where any of these words, phrases or wildcards occurs. It is an error only if none of them does."""
    asked = [words] if isinstance(words, str) else list(words)
    if not asked:
        raise W2VError("Give at least one word to look for.")
    (starts, ends), ids, phrases, missing = occurrences(corpus, asked, min_count)
    if not len(starts) and set(missing) != set(asked):
        raise W2VError(f"None of these words occurs {number_of(min_count, 'time')} in {corpus.name}.")
    if not len(starts):
        if WILDCARD in asked[0] or " " in asked[0].strip():
            raise W2VError(f"No passage of {corpus.name} has “{shortened(asked[0], 60)}”.")
        raise unknown(corpus.vocabulary, None, asked[0])
    edges, searched = document_edges(corpus), documents_matching(corpus, where)
    if len(searched) < corpus.document_count:
        kept = np.isin(containing(edges, starts), searched)
        starts, ends = starts[kept], ends[kept]
        if not len(starts):
            raise W2VError(f"No document that the filter keeps has {listed(asked)}.")
    passages = np.flatnonzero(counts_between(starts, corpus.tokens.passage_starts))
    uses = counts_between(starts, edges)
    documents = np.flatnonzero(uses)
    words = [*(corpus.vocabulary.words[i] for i in ids.tolist()), *phrases]
    places = starts, ends, passages, documents, uses[documents], searched
    return Matches(corpus, words, missing, *places, tuple(inputs))


class GroupUse(NamedTuple):
    column: str
    value: str
    documents: int
    matching: int
    share: float  # of its documents
    uses: int
    per_million: float  # of its words


def use_by_group(found: Matches) -> list[GroupUse]:
    corpus, rows = found.corpus, []
    lengths = np.diff(corpus.tokens.passage_starts[corpus.document_starts])
    columns = sorted(groupings(corpus).items(), key=lambda pair: len(pair[1].values) > _FEW_GROUPS)
    for column, (values, labels, _) in columns:
        holds_ids = len(values) == corpus.document_count > _FEW_GROUPS
        if holds_ids or len(values) > MOST_GROUPS:
            continue
        sizes = np.bincount(labels[found.searched], minlength=len(values))
        words = np.bincount(labels[found.searched], lengths[found.searched], len(values))
        matching = np.bincount(labels[found.documents], minlength=len(values))
        uses = np.bincount(labels[found.documents], found.document_uses, len(values)).astype(np.int64)
        rates = 1e6 * uses / np.maximum(words, 1)
        figures = (each.tolist() for each in (sizes, matching, matching / np.maximum(sizes, 1), uses, rates))
        rows += [GroupUse(column, *cells) for cells in zip(values, *figures, strict=True) if cells[1]]
    return rows
