"""A concept: words, phrases and wildcards with weights, and the direction that they point in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.evidence.entries import parts_of
from w2vgui.analysis.word_list import note_on_missing
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.wording import listed, shortened
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Scored, unit_rows
from w2vgui.vectors.lookup import WILDCARD, ids_for, unknown
from w2vgui.vectors.parser import NUMBER, Query, parse

Entries = str | Sequence[str]  # a query, or a list

_STAR = "\0"  # hides a wildcard from the parser
_QUOTED_OR_RUN = re.compile(r'["“][^"“”]*["”]|[^\s(),:?+"“”]+')


@dataclass(frozen=True, eq=False)
class Concept:
    terms: Scored
    direction: Floats  # of length 1
    missing: list[str]  # entries that have no vector

    @property
    def notes(self) -> tuple[str, ...]:
        return (note_on_missing(self.missing),) if self.missing else ()

    def pole(self, sign: int) -> list[str]:
        return [entry for entry, weight in self.terms if weight * sign > 0]

    def in_words(self, most: int) -> str:
        return " against ".join(filter(None, (listed(self.pole(sign), most) for sign in (1, -1))))


def concept_of(space: UseSpace, query: Entries, against: Entries = ()) -> Concept:
    """A query keeps its weights. Two poles count equally, however many entries each has."""
    if not query:
        raise W2VError("Give at least one word for the concept.")
    poles = [_terms(space, query), *([_terms(space, against)] if against else [])]
    vectors = {entry: _vector(space, entry) for pole in poles for entry, _ in pole}
    sums = []
    for pole in poles:
        known = [(entry, weight) for entry, weight in pole if vectors[entry].any()]
        if not known:
            raise unknown(space.embedding.vocabulary, space.embedding.left_out, pole[0][0])
        sums.append(sum(w * vectors[entry] for entry, w in known) / sum(abs(w) for _, w in known))
    direction = np.asarray(sums[0] - sum(sums[1:]), np.float32)
    if np.linalg.norm(direction) < 1e-6:
        raise W2VError("The words of the concept cancel out, and leave no direction.")
    terms = [
        (entry, sign * weight) for sign, pole in zip((1, -1), poles, strict=False) for entry, weight in pole
    ]
    return Concept(terms, unit_rows(direction), [entry for entry, own in vectors.items() if not own.any()])


def meaning_of(space: UseSpace, text: str) -> Concept:
    """Of a sum such as `war - peace`, or else of running text, in which common words count little."""
    if not text.strip():
        raise W2VError("Give some words to search for.")
    query = None
    with suppress(W2VError):
        query = _parsed(space, text)
    if query and not query.is_list and not any(_is_running(space, text, entry) for entry, _ in query.terms):
        concept = concept_of(space, text)
        for entry in concept.missing[:1]:  # without it, the sum would ask something else
            raise unknown(space.embedding.vocabulary, space.embedding.left_out, entry)
        return concept
    # Unless the mean is taken off, what its words share with all text outweighs its subject.
    direction, missing = _text_vector(space, parts_of(space.corpus, text), less=space.mean_word)
    if not direction.any():
        raise W2VError(f"No word of “{shortened(text.strip(), 60)}” has a vector.")
    return Concept([(text, 1.0)], direction, missing)


def _terms(space: UseSpace, entries: Entries) -> Scored:
    if not isinstance(entries, str):
        return [(entry, 1.0) for entry in dict.fromkeys(entries)]
    query = _parsed(space, entries)
    return [
        (word, weight)
        for entry, weight in query.terms
        for word in (entry.split() if not query.is_list and _is_running(space, entries, entry) else [entry])
    ]


def _parsed(space: UseSpace, text: str) -> Query:
    """The query language, with wildcards. A star beside a number still multiplies."""

    def shielded(run: re.Match[str]) -> str:
        pieces = run[0].lstrip("-").split(WILDCARD)
        is_wild = len(pieces) > 1 and any(pieces) and not any(map(NUMBER.fullmatch, pieces))
        if not is_wild or run[0][0] in '"“':
            return run[0]
        return "-" * run[0].startswith("-") + f" {_STAR.join(pieces)}"

    def is_word(word: str) -> bool:
        return _STAR in word or space.embedding.find(word) is not None

    query = parse(_QUOTED_OR_RUN.sub(shielded, text), is_word)
    return Query([(entry.replace(_STAR, WILDCARD), weight) for entry, weight in query.terms], query.is_list)


def _is_running(space: UseSpace, text: str, entry: str) -> bool:
    """Whether it is several words side by side, and neither in quotes nor one phrase of the model."""
    is_quoted = f'"{entry}"' in text or f"“{entry}”" in text
    return " " in entry and not is_quoted and space.embedding.find(entry) is None


def _vector(space: UseSpace, entry: str) -> Floats:
    """Of length 1, or zeros."""
    if (found := space.embedding.find(entry)) is not None:
        return unit_rows(space.embedding.vectors[found])
    vector, missing = _text_vector(space, parts_of(space.corpus, entry))
    return vector * (not missing)


def _text_vector(space: UseSpace, words: Sequence[str], less: Floats | int = 0) -> tuple[Floats, list[str]]:
    """Also the words that have no vector. A wildcard is the mean of its words' uses."""
    vocabulary, total, missing = space.corpus.vocabulary, np.zeros(space.embedding.dim, np.float32), []
    words = list(words)
    while words:
        word = words.pop(0)
        while words and f"{word}_{words[0]}" in vocabulary:
            word += f"_{words.pop(0)}"
        ids = [i for i in ids_for(vocabulary, word) if space.rows[i] < len(space.weights)]
        if ids:
            rows = space.rows[ids]
            vectors = space.table[rows] - space.weights[rows, None] * less
            total += np.average(vectors, axis=0, weights=vocabulary.counts[ids])
        else:
            missing.append(word)
    return unit_rows(total), list(dict.fromkeys(missing))


def word_totals(space: UseSpace, values: Floats, edges: Ints) -> Floats:
    """From each edge to the next, the sum of `values`, which has a number or a row for each of `word_ids`."""
    table = np.zeros((len(values) + 1, *values.shape[1:]), np.float32)
    table[:-1] = values
    sums = space.totals(table.reshape(len(table), -1), edges[:-1], edges[1:])
    return sums.reshape(len(sums), *values.shape[1:])


def strongest_words(space: UseSpace, values: Floats, passages: Ints) -> list[int]:
    """In each passage, the position of the word that has the highest of these values."""
    ids, starts = space.corpus.tokens.ids, space.corpus.tokens.passage_starts
    by_id = np.append(values, -np.inf)[space.rows]
    spans = zip(starts[passages].tolist(), starts[passages + 1].tolist(), strict=True)
    return [start + int(by_id[ids[start:end]].argmax()) for start, end in spans]
