"""The contexts that a model expects around a word."""

from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.uses import Uses
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.corpus import Corpus
from w2vgui.vectors.search import best


class Prediction(NamedTuple):
    word: str
    chance: float  # σ(u·v): the model's belief that the pair comes from the text and not from the noise
    seen: int | None  # how often the text has it within the window; None without the text


def predicted_contexts(
    vocabulary: Vocabulary,
    inputs: Floats,
    outputs: Floats,
    word_id: int,
    n: int,
    corpus: Corpus | None,
    window: int,
    min_count: int = 0,
) -> list[Prediction]:
    """The n words whose output vectors have the largest dot product with this word's input vector."""
    if n < 1:
        raise W2VError(f"The number of contexts must be at least 1, not {n}.")
    dots = outputs @ inputs[word_id]
    dots[vocabulary.counts < min_count] = -np.inf
    chosen = best(dots, n)
    words = [vocabulary.words[i] for i in chosen.tolist()]
    chances = np.exp(-np.logaddexp(0, -dots[chosen])).tolist()
    seen = _seen(corpus, vocabulary.words[word_id], words, window) if corpus else [None] * len(words)
    return list(map(Prediction, words, chances, seen))


def _seen(corpus: Corpus, word: str, contexts: list[str], window: int) -> list[int]:
    """A model that was trained further knows words that its last corpus doesn't hold."""
    index = corpus.vocabulary.index
    if word not in index:
        return [0] * len(contexts)
    company = Uses.of(corpus, word).company(window)
    return [int(company[index[context]]) if context in index else 0 for context in contexts]
