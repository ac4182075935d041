"""Queries worth trying on a model, made from its own words."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from w2vgui.corpus.stop_words import ENGLISH
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.parser import quoted

# A query, its words as in "a is to b as c is to", and the answer without which it is not offered.
_SUM, _PROPORTION = "{1} - {0} + {2}", "{0} : {1} :: {2} : ?"
_ANALOGIES = (
    (_SUM, "man king woman", "queen"),
    (_PROPORTION, "france paris italy", "rome"),
    (_PROPORTION, "spain spanish france", "french"),
    (_SUM, "he father she", "mother"),
    (_SUM, "he brother she", "sister"),
    (_SUM, "army military navy", "naval"),
    (_PROPORTION, "north south east", "west"),
    (_PROPORTION, "walk walked swim", "swam"),
    (_PROPORTION, "row rows column", "columns"),
    (_PROPORTION, "good better bad", "worse"),
    (_PROPORTION, "man men woman", "women"),
    (_SUM, "he himself she", "herself"),
)
# The commonest words of any language are its grammar; those that follow are what the text is about.
_COMMON_SHARE, _MOST_COMMON = 0.04, 150
_CANDIDATES = 600
_RARITY_COST = 0.15
_WORDS = 4


def example_queries(embedding: Embedding) -> list[str]:
    """Some analogies, words, a similarity and an odd one out. Those with a right answer get it."""
    words = _telling_words(embedding)
    queries = [*islice(_solved_analogies(embedding), 2), *map(quoted, words)]
    if len(words) >= 2 and len(embedding) > _WORDS:
        first, other = words[:2]
        near = [word for word, _ in embedding.neighbours(first, _WORDS) if word not in words]
        near.sort(key=lambda word: not _is_interesting(word))
        groups = [[first, *near[:1]]] if near else []
        if near and embedding.belonging(group := [first, *near[:2], other])[0][0] == other:
            groups.append(group)
        queries += [", ".join(map(quoted, group)) for group in groups]
    return queries


def _solved_analogies(embedding: Embedding) -> Iterator[str]:
    for form, given, answer in _ANALOGIES:
        a, b, c = given.split()
        is_known = all(word in embedding.vocabulary for word in (a, b, c, answer))
        if is_known and embedding.analogy(a, b, c, 1)[0][0] == answer:
            yield form.format(a, b, c)


def _telling_words(embedding: Embedding) -> list[str]:
    """Frequent words with close neighbours, each unlike the ones before it."""
    words = embedding.vocabulary.words
    start = min(int(len(words) * _COMMON_SHARE), _MOST_COMMON)
    ids = [i for i in range(start, min(start + _CANDIDATES, len(words))) if embedding.vectors[i].any()]
    ids = [i for i in ids if _is_interesting(words[i])] or ids
    if not ids:
        return []
    units = unit_rows(embedding.vectors[ids])
    cosines = units @ units.T
    closeness = np.sort(cosines, axis=1)[:, -6:].mean(axis=1) - _RARITY_COST * np.log1p(ids)
    chosen: list[int] = []
    for _ in range(min(_WORDS, len(ids))):
        merit = closeness - (cosines[chosen].max(axis=0) if chosen else 0)
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
    return [words[ids[i]] for i in chosen]


def _is_interesting(word: str) -> bool:
    """Numbers and short or grammatical English words are dull. In other scripts, short words say much."""
    return not word.isascii() or (len(word) >= 5 and word.isalpha() and word not in ENGLISH)
