"""The documents and passages that hold some words: counted by group, and exported with their rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from w2vgui.analysis.evidence.concordance import Passage, concordance
from w2vgui.analysis.evidence.uses import Uses, among, containing, counts_between, document_edges, word_id
from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, write_csv
from w2vgui.core.progress import Progress, silent
from w2vgui.core.wording import listed, number_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.grouping import groupings
from w2vgui.corpus.tokens import stretches
from w2vgui.vectors.lookup import look_up

UNITS = ("passages", "documents")
_LINES_AT_ONCE = 500

_FEW_GROUPS, MOST_GROUPS = 40, 1000


@dataclass(frozen=True, eq=False)
class Matches:
    corpus: Corpus
    ids: Ints
    missing: list[str]  # words asked for that the text doesn't hold
    positions: Ints
    passages: Ints  # the numbers of those that hold any of the words, in the order of the text
    documents: Ints
    document_uses: Ints  # how many uses each of `documents` has
    inputs: tuple[str | Path, ...] = ()  # files that an export must not replace, besides the corpus's

    @cached_property
    def words(self) -> list[str]:
        return [self.corpus.vocabulary.words[i] for i in self.ids.tolist()]

    @property
    def summary(self) -> str:
        uses, passages = number_of(len(self.positions), "use"), number_of(len(self.passages), "passage")
        return f"{uses} in {passages}{among(len(self.documents), self.corpus.document_count)}."

    @property
    def notes(self) -> list[str]:
        notes = [f"Not in the text: {listed(self.missing)}."] if self.missing else []
        if len(self.ids) == 1 and (note := Uses(self.corpus, int(self.ids[0]), self.positions).usage().note):
            notes.append(note)
        return notes

    def ranked_documents(self, n: int | None = None) -> list[tuple[int, int]]:
        """Each matching document and its uses, the most first."""
        order = np.argsort(-self.document_uses, kind="stable")[:n]
        return list(zip(self.documents[order].tolist(), self.document_uses[order].tolist(), strict=True))

    def first_in(self, document: int) -> int:
        """The first matching passage of a matching document."""
        return int(self.passages[np.searchsorted(self.passages, self.corpus.document_starts[document])])

    def concordance(self, n: int = 20) -> list[Passage]:
        return concordance(self.corpus, self.positions, n)

    def every_line(self, progress: Progress = silent) -> Iterator[Passage]:
        """The whole concordance, without holding it all."""
        for start in range(0, len(self.positions), _LINES_AT_ONCE):
            progress("Writing the concordance", start / len(self.positions))
            yield from concordance(
                self.corpus, self.positions[start : start + _LINES_AT_ONCE], _LINES_AT_ONCE
            )

    def export(self, path: str | Path, unit: str = "passages", progress: Progress = silent) -> None:
        """A CSV file with a row for each matching passage or document, and its source's columns."""
        if unit not in UNITS:
            raise W2VError(f"The unit must be {' or '.join(UNITS)}, not {unit!r}.")
        header = ["source", "document", *["passage"] * (unit == "passages"), "uses", "words", "text"]
        for column in self.corpus.columns:
            while column in header:
                column = f"source_{column}"
            header.append(column)
        write_csv(path, header, self._rows(unit, progress), [*self.corpus.files, *self.inputs])

    def _rows(self, unit: str, progress: Progress) -> Iterator[list[Any]]:
        corpus, by_passage = self.corpus, unit == "passages"
        units = self.passages if by_passage else self.documents
        documents = containing(corpus.document_starts, units) if by_passage else units
        edges = corpus.tokens.passage_starts if by_passage else document_edges(corpus)
        firsts, ends = np.searchsorted(self.positions, [edges[units], edges[units + 1]]).tolist()
        found = corpus.tokens.ids[self.positions]
        for i, (number, document) in enumerate(zip(units.tolist(), documents.tolist(), strict=True)):
            progress(f"Writing {unit}", i / len(units))
            words = [corpus.vocabulary.words[j] for j in np.unique(found[firsts[i] : ends[i]]).tolist()]
            place = [number - int(corpus.document_starts[document]) + 1] if by_passage else []
            text = corpus.passage_text(number) if by_passage else corpus.document_text(number)
            row = corpus.document_row(document)
            facts = [corpus.document_name(document), document + 1, *place, ends[i] - firsts[i]]
            yield [*facts, " ".join(words), text, *row.values()]


def matches(corpus: Corpus, words: str | Iterable[str], inputs: Paths = (), min_count: int = 1) -> Matches:
    """Where any of `words` occurs. It is an error only if none of them does."""
    asked = [words] if isinstance(words, str) else list(words)
    if not asked:
        raise W2VError("Give at least one word to look for.")
    found = {word: look_up(corpus.vocabulary, word) for word in asked}
    known = dict.fromkeys(i for i in found.values() if i is not None)
    ids = np.array(list(known) or [word_id(corpus, asked[0])])
    ids = ids[corpus.vocabulary.counts[ids] >= min_count]
    if not len(ids):
        raise W2VError(f"None of these words occurs {number_of(min_count, 'time')} in {corpus.name}.")
    positions = _positions(corpus, ids)
    passages = np.flatnonzero(counts_between(positions, corpus.tokens.passage_starts))
    uses = counts_between(positions, document_edges(corpus))
    documents = np.flatnonzero(uses)
    missing = [word for word, i in found.items() if i is None]
    return Matches(corpus, ids, missing, positions, passages, documents, uses[documents], tuple(inputs))


def _positions(corpus: Corpus, wanted: Ints) -> Ints:
    ids = corpus.tokens.ids
    if len(wanted) == 1:
        return np.flatnonzero(ids == int(wanted[0]))
    is_wanted = np.zeros(len(corpus.vocabulary), bool)
    is_wanted[wanted] = True
    return np.concatenate(
        [part.start + np.flatnonzero(is_wanted.take(ids[part])) for part in stretches(len(ids))]
    )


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
    for column, (values, labels, sizes) in columns:
        holds_ids = len(values) == corpus.document_count > _FEW_GROUPS
        if holds_ids or len(values) > MOST_GROUPS:
            continue
        matching = np.bincount(labels[found.documents], minlength=len(values))
        uses = np.bincount(labels[found.documents], found.document_uses, len(values)).astype(np.int64)
        rates = 1e6 * uses / np.maximum(np.bincount(labels, lengths), 1)
        figures = (each.tolist() for each in (sizes, matching, matching / sizes, uses, rates))
        rows += [GroupUse(column, *cells) for cells in zip(values, *figures, strict=True)]
    return rows
