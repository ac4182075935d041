"""Queries worth trying on a model, made from its own words."""

import numpy as np

from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.parser import quoted

# Offered only where the vocabulary holds the answer too.
_ANALOGIES = (
    ("king - man + woman", "king man woman queen"),
    ("france : paris :: italy : ?", "france paris italy rome"),
    ("father - he + she", "father he she mother"),
    ("walk : walked :: swim : ?", "walk walked swim swam"),
    ("row : rows :: column : ?", "row rows column columns"),
    ("good : better :: bad : ?", "good better bad worse"),
)
# The commonest words of any language are its grammar; those that follow are what the text is about.
_COMMON_SHARE, _MOST_COMMON = 0.04, 150
_CANDIDATES = 600
_RARITY_COST = 0.15
_WORDS = 4


def example_queries(embedding: Embedding) -> list[str]:
    """Some analogies, words, a similarity and an odd one out. The embedding can answer every one."""
    words = _telling_words(embedding)
    known = embedding.vocabulary
    analogies = [query for query, needed in _ANALOGIES if all(word in known for word in needed.split())]
    queries = analogies[:2] + [quoted(word) for word in words]
    if len(words) >= 2 and len(embedding) > _WORDS:
        near = [word for word, _ in embedding.neighbours(words[0], _WORDS) if word not in words]
        first, other, *near = map(quoted, [words[0], words[1], *near])
        if not analogies and near:
            queries.append(f"{near[0]} - {first} + {other}")
        queries += [", ".join([first, *more]) for more in (near[:1], [*near[:2], other]) if near]
    return queries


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
    """Short English words and numbers make dull examples. In other scripts, a short word may say much."""
    return not word.isascii() or (len(word) >= 5 and word.isalpha())
