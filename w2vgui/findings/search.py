"""The passages whose words, taken together, lie nearest to a direction."""

import os
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

import numpy as np

from w2vgui.analysis.evidence.uses import containing
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.wording import number_of, shortened
from w2vgui.findings.concept import Concept, strongest_words, word_totals
from w2vgui.findings.finding import Column, Finding, Question, Table
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.showing import QUOTED
from w2vgui.findings.uses import REFERENCES, UseSpace
from w2vgui.vectors.search import best

# Added to a passage's squared length, or a heading of one word would beat every paragraph on its subject.
DAMPING = 20.0
_AT_ONCE = 2048  # passages

_COLUMNS = (Column("source", "Source"), Column("score", "Nearness", ".2f"), *QUOTED)
_METHOD = (
    "A passage's vector was the sum of its words' unit vectors, each less the mean of the text, with common "
    "words weighted down (Arora, Liang and Ma 2017). A query in running text was summed in the same way. "
    "Passages were ranked by their cosine with the query, "
    f"with {DAMPING:g} added to their squared length, so that the very short ones count for less."
)


class _Lengths:
    """All that is kept between searches: two numbers for each passage."""

    def __init__(self, space: UseSpace) -> None:
        mean, starts = space.mean_word, space.corpus.tokens.passage_starts
        self.weights = word_totals(space, space.weights, starts)

        def squares(first: int) -> Floats:
            part = slice(first, first + _AT_ONCE)
            sums = space.totals(space.table, starts[:-1][part], starts[1:][part])
            sums -= self.weights[part, None] * mean
            return np.vecdot(sums, sums)

        with ThreadPoolExecutor(os.cpu_count(), "search") as pool:
            parts = list(pool.map(squares, range(0, len(starts) - 1, _AT_ONCE)))
        self.lengths = np.sqrt(np.concatenate(parts) + DAMPING)


_lengths: WeakKeyDictionary[UseSpace, _Lengths] = WeakKeyDictionary()


def nearest_passages(space: UseSpace, direction: Floats, n: int, documents: Ints) -> tuple[list[int], Floats]:
    """The position of the nearest word in each of the n nearest passages of `documents`, and their scores."""
    if space not in _lengths:
        _lengths[space] = _Lengths(space)
    known, corpus = _lengths[space], space.corpus
    values = np.vecdot(space.table[:-1], direction) - space.weights * (space.mean_word @ direction)
    scores = word_totals(space, values, corpus.tokens.passage_starts) / known.lengths
    scores[known.weights == 0] = -np.inf
    if len(documents) < corpus.document_count:
        scores[~np.isin(containing(corpus.document_starts, np.arange(len(scores))), documents)] = -np.inf
    found = best(scores, n)
    return strongest_words(space, values, found), scores[found]


def search_finding(space: UseSpace, concept: Concept, n: int, documents: Ints, question: Question) -> Finding:
    positions, scores = nearest_passages(space, concept.direction, n, documents)
    quotes = quotes_at(space.corpus, positions)
    rows = ((quote.source, score, None, None, None) for quote, score in zip(quotes, scores, strict=True))
    return Finding(
        "search",
        f"Passages near “{shortened(str(question['text']), 40)}”",
        question,
        f"The {number_of(len(quotes), 'passage')} nearest in meaning. Each shows its nearest word."
        if quotes
        else "No passage was found: none of those that were searched has a word with a vector.",
        (Table.of("Passages", _COLUMNS, rows, quotes),),
        notes=concept.notes,
        method=_METHOD,
        references=REFERENCES[:1],
    )
