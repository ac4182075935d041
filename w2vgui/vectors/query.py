"""Answers a query typed by a person, with what they should know before trusting the answer."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from w2vgui.core.arrays import Flags, Floats
from w2vgui.core.errors import W2VError
from w2vgui.vectors import search
from w2vgui.vectors.answer import Answer, Rank, Similarity
from w2vgui.vectors.embedding import Embedding, Scored
from w2vgui.vectors.lookup import ids_for, times, times_left_out
from w2vgui.vectors.parser import Query, parse
from w2vgui.vectors.ranking import is_careful

# Below about this many uses, a word's neighbours change much from one training to the next.
RARE_COUNT = 20
_LEADING_HITS = 3

METHODS = {"add": "3CosAdd", "mul": "3CosMul"}


def notes_on(embedding: Embedding, text: str, inputs: list[str], hits: list[str]) -> Iterator[str]:
    vocabulary = embedding.vocabulary
    if embedding.caveat:
        yield embedding.caveat
    if re.fullmatch(r"\w+-\w+", text.strip()) and len(inputs) == 2:
        yield f"“{text.strip()}” has no vector of its own, so it was read as {' minus '.join(inputs)}."
    for word in inputs:
        if word not in vocabulary:
            yield f"“{word}” is not in the vocabulary; its vector was built from its subwords."
        elif not embedding.vector(word).any():
            yield f"“{word}” has a vector of zeros, which is near nothing."
    if vocabulary.has_counts:
        if rare := _rare(embedding, inputs):
            yield f"This answer rests on rare words, so treat it with care: {rare}."
        if rare := _rare(embedding, [word for word in hits[:_LEADING_HITS] if word not in inputs]):
            yield f"Rare words among the best answers may be there by chance: {rare}."


def _rare(embedding: Embedding, words: list[str]) -> str:
    counts = {word: embedding.vocabulary.count(word) for word in words}
    return ", ".join(f"“{word}” (seen {times(n)})" for word, n in counts.items() if 0 < n < RARE_COUNT)


def ask(
    embedding: Embedding,
    text: str,
    n: int = 10,
    *,
    method: str = "add",
    within: Iterable[str] | None = None,
    min_count: int = 0,
    rank: str = "careful",
) -> Answer:
    """The n best answers to `text`, among the words of `within` that were seen `min_count` times or more."""
    if method not in METHODS:
        raise W2VError(f"The method must be {' or '.join(METHODS)}, not {method!r}.")
    rank = "careful" if is_careful(embedding.vocabulary, rank) else "cosine"
    if n < 1:
        raise W2VError(f"The number of answers must be at least 1, not {n}.")
    query = _read(embedding, text)
    if query.is_list and len(query.terms) > 1:
        answer, notes = _compare(embedding, query.terms), list[str]()
    else:
        allowed, notes = candidates(embedding, within, min_count)
        answer = _search(embedding, _merged(query.terms), n, method, rank, allowed)
    cautions = notes_on(embedding, text, answer.words, [word for word, _ in answer.hits])
    return replace(answer, notes=[*cautions, *notes])


def terms_of(embedding: Embedding, expression: str) -> Scored:
    """The words of a sum such as `she - he`, as the vocabulary spells them, with their weights."""
    query = _read(embedding, expression)
    if query.is_list:
        raise W2VError(f"“{expression}” is a list. Join its words with + or -, as in she - he.")
    return _merged(query.terms)


def vector_of(embedding: Embedding, expression: str) -> Floats:
    """The weighted sum of the unit vectors of the words in `expression`."""
    return _direction(embedding, terms_of(embedding, expression))


def _read(embedding: Embedding, text: str) -> Query:
    def is_word(word: str) -> bool:
        return embedding.find(word) is not None or bool(times_left_out(embedding.left_out, word))

    whole = text.strip()
    # A word that is itself in quotes mustn't capture every quoted query.
    if whole and not (len(whole) > 1 and whole[0] == whole[-1] == '"') and is_word(whole):
        query = Query([(whole, 1.0)])
    else:
        query = parse(text, is_word)
    return replace(query, terms=[(embedding.resolve(word)[0], weight) for word, weight in query.terms])


def _merged(terms: Scored) -> Scored:
    weights: dict[str, float] = {}
    for word, weight in terms:
        weights[word] = weights.get(word, 0.0) + weight
    return list(weights.items())


def _direction(embedding: Embedding, terms: Scored) -> Floats:
    vector = embedding.combined(terms)
    if np.linalg.norm(vector) <= 1e-6 * max(abs(weight) for _, weight in terms):
        if not embedding.vector(terms[0][0]).any():
            raise W2VError(f"“{terms[0][0]}” has a vector of zeros, which is near nothing.")
        raise W2VError("The words of the query cancel out, and leave no direction to search in.")
    return vector


def candidates(
    embedding: Embedding, within: Iterable[str] | None, min_count: int
) -> tuple[Flags | None, list[str]]:
    """Which words may be answers, or None for all, and remarks on that."""
    allowed, notes = None, []
    if within is not None:
        ids = [ids_for(embedding.vocabulary, entry) for entry in within]
        allowed = np.zeros(len(embedding), bool)
        allowed[[i for own in ids for i in own]] = True
        if missing := ids.count([]):
            notes.append(f"The list has no vector for {missing:,} of its {len(ids):,} words.")
    if min_count > 1 and not embedding.vocabulary.has_counts:
        notes.append("These vectors came with no counts, so the minimum count was not applied.")
    elif min_count > 1:
        frequent = embedding.vocabulary.counts >= min_count
        allowed = frequent if allowed is None else allowed & frequent
    if allowed is not None and not allowed.any():
        notes.append("No word is left to search: choose another list or a lower minimum count.")
    return allowed, notes


def scores_for(embedding: Embedding, terms: Scored, method: str, direction: Floats) -> Floats:
    """Every word's cosine with `direction`, the sum of the terms, or its 3CosMul score."""
    if method == "add":
        return embedding.cosines(direction)
    units = embedding.units_of(word for word, _ in terms)
    cosines = search.dots_with_each(embedding.vectors, units) * embedding.inverse_lengths
    return search.multiplied(cosines, [weight for _, weight in terms])


def _search(
    embedding: Embedding, terms: Scored, n: int, method: str, rank: str, allowed: Flags | None
) -> Answer:
    words, weights = [word for word, _ in terms], [weight for _, weight in terms]
    is_one_word = len(terms) == 1 and weights[0] > 0
    method = "add" if is_one_word else method
    rank = "cosine" if method == "mul" else rank
    scores = scores_for(embedding, terms, method, _direction(embedding, terms))
    index = embedding.vocabulary.index
    own = {word: index[word] for word in words if word in index}
    if allowed is not None:
        allowed[list(own.values())] = True
        scores[~allowed] = -np.inf
    ranking = embedding.ranking(scores, terms, rank)
    hits = embedding.top(ranking, n, without=words)
    if is_one_word:
        return Answer("word", terms, hits, rank=rank)
    ranks = [Rank(word, ranking.place(i), float(scores[i])) for word, i in own.items()]
    is_analogy = sorted(weights) == [-1, 1, 1]
    return Answer("analogy" if is_analogy else "expression", terms, hits, ranks, method=method, rank=rank)


def _compare(embedding: Embedding, terms: Scored) -> Answer:
    words = [word for word, _ in terms]
    if len(words) > 2:
        return Answer("odd", terms, embedding.belonging(words))
    a, b = words
    cosine = embedding.similarity(a, b)
    angle = 0.0 if a == b and cosine else math.degrees(math.acos(cosine))
    similarity = Similarity(cosine, angle, float(embedding.vector(a) @ embedding.vector(b)))
    return Answer("similarity", terms, [(b, cosine)], similarity=similarity)
