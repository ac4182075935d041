"""Where the text has the entries of a list: words, phrases such as `secretary of state`, and `tax*`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.uses import containing
from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.tokens import stretches
from w2vgui.vectors.lookup import WILDCARD, ids_for

_QUOTES = '"“”'
_LONGEST_JOINED = 8  # words in a phrase that the reading has made one word of


class Spans(NamedTuple):
    """Runs of words, each in one passage, as positions in `corpus.tokens.ids`."""

    starts: Ints
    ends: Ints

    @property
    def positions(self) -> Ints:
        return concatenated_ranges(self.starts, self.ends)


class Occurrences(NamedTuple):
    spans: Spans  # in order, and none overlaps another
    ids: Ints  # the single words that the entries stand for
    phrases: list[str]  # that were found
    missing: list[str]


def parts_of(corpus: Corpus, entry: str) -> list[str]:
    """Its words as the text's own were read, and its wildcards as they are."""
    return [
        word
        for piece in entry.strip().strip(_QUOTES).split()
        for word in (filter(None, piece.split("-")) if WILDCARD in piece else corpus.words_in(piece))
    ]


def occurrences(corpus: Corpus, entries: Iterable[str], min_count: int = 1) -> Occurrences:
    """A use that several entries fit counts once, for the longest that starts there."""
    vocabulary, ids, phrases, missing = corpus.vocabulary, [], {}, []
    for entry in dict.fromkeys(entries):
        parts = parts_of(corpus, entry)
        words = ids_for(vocabulary, entry if len(parts) != 1 or entry in vocabulary else parts[0])
        if len(parts) > 1 and len((spans := _phrase(corpus, parts)).starts):
            phrases[entry.strip(_QUOTES)] = spans
        elif words:
            ids += [i for i in words if vocabulary.counts[i] >= min_count]
        else:
            missing.append(entry)
    single = np.array(list(dict.fromkeys(ids)), np.int64)
    positions = _positions(corpus, single)
    spans = Spans(positions, positions + 1)
    return Occurrences(_apart([spans, *phrases.values()]) if phrases else spans, single, [*phrases], missing)


def _phrase(corpus: Corpus, parts: Sequence[str]) -> Spans:
    """Any neighbouring parts may be one word of the text, if it was read with phrases."""
    tokens, none = corpus.tokens, np.zeros(0, np.int64)
    reached: list[list[Spans]] = [[] for _ in range(len(parts) + 1)]  # by the number of parts covered
    for first in range(len(parts)):
        starts, ends = _together(reached[first] or [Spans(none, none)])
        goes_on = ends < tokens.passage_starts[containing(tokens.passage_starts, starts) + 1]
        starts, ends = starts[goes_on], ends[goes_on]
        for end in range(first + 1, min(first + _LONGEST_JOINED, len(parts)) + 1):
            ids = np.array(ids_for(corpus.vocabulary, "_".join(parts[first:end])), np.int64)
            if first:
                fits = np.isin(tokens.ids[ends], ids)
                reached[end].append(Spans(starts[fits], ends[fits] + 1))
            else:
                positions = _positions(corpus, ids)
                reached[end].append(Spans(positions, positions + 1))
    return _together(reached[-1])


def _together(several: Sequence[Spans]) -> Spans:
    return Spans(*map(np.concatenate, zip(*several, strict=True)))


def _apart(several: Sequence[Spans]) -> Spans:
    starts, ends = _together(several)
    order = np.lexsort((-ends, starts))
    starts, ends = starts[order], ends[order]
    is_free = starts >= np.maximum.accumulate(np.concatenate([[0], ends[:-1]]))
    return Spans(starts[is_free], ends[is_free])


def _positions(corpus: Corpus, wanted: Ints) -> Ints:
    ids = corpus.tokens.ids
    if len(wanted) < 2:
        return np.flatnonzero(ids == int(wanted[0])) if len(wanted) else np.zeros(0, np.int64)
    is_wanted = np.zeros(len(corpus.vocabulary), bool)
    is_wanted[wanted] = True
    return np.concatenate(
        [part.start + np.flatnonzero(is_wanted.take(ids[part])) for part in stretches(len(ids))]
    )
