"""The contexts that two words share in the text, and those that a model expects around a word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.concordance import Passage, lines_at
from w2vgui.analysis.evidence.uses import Usage, Uses, spread
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.corpus import Corpus
from w2vgui.vectors.search import best

DEFAULT_WINDOW = 5
_REACH = 4


@dataclass(frozen=True)
class SharedContext:
    """Each pair holds the figure for the first word, then for the second."""

    word: str
    score: float
    counts: tuple[int, int]
    lifts: tuple[float, float]  # the count, as a multiple of what chance would give
    examples: tuple[list[Passage], list[Passage]]


@dataclass(frozen=True)
class Why:
    usages: tuple[Usage, Usage]
    window: int
    contexts: list[SharedContext]  # the most telling first

    @property
    def words(self) -> tuple[str, str]:
        return self.usages[0].word, self.usages[1].word

    @property
    def notes(self) -> list[str]:
        notes = [usage.note for usage in self.usages if usage.note]
        if not self.contexts:
            a, b = self.words
            notes.append(
                f"“{a}” and “{b}” share no context word that is seen twice with each, and more often than by "
                "chance. Any likeness between them is indirect, or an accident."
            )
        return notes


def why(
    corpus: Corpus,
    a: str,
    b: str,
    n: int = 10,
    *,
    window: int = DEFAULT_WINDOW,
    min_count: int = 1,
    examples: int = 1,
    progress: Progress = silent,
) -> Why:
    """The n contexts that tell most. Words below `min_count`, which no model saw, are passed over."""
    if n < 1 or examples < 0:
        raise W2VError("The number of contexts must be at least 1, and of examples at least 0.")
    first, second = Uses.of(corpus, a), Uses.of(corpus, b)
    if first.id == second.id:
        raise W2VError(f"“{first.word}” was given twice. Give two different words.")
    counts = first.company(window), second.company(window)
    lifts = _lifts(corpus, counts[0]), _lifts(corpus, counts[1])
    # A context is shared only as far as it holds for both words.
    scores = np.minimum(_telling(counts[0], lifts[0]), _telling(counts[1], lifts[1]))
    scores[(scores <= 0) | (corpus.vocabulary.counts < min_count)] = -np.inf
    scores[[first.id, second.id]] = -np.inf
    chosen = best(scores, n).tolist()
    progress("Finding passages", 0.5)
    shown = _examples(first, chosen, window, examples), _examples(second, chosen, window, examples)
    contexts = [
        SharedContext(
            corpus.vocabulary.words[i],
            float(scores[i]),
            (int(counts[0][i]), int(counts[1][i])),
            (float(lifts[0][i]), float(lifts[1][i])),
            (shown[0][i], shown[1][i]),
        )
        for i in chosen
    ]
    return Why((first.usage(), second.usage()), window, contexts)


def _lifts(corpus: Corpus, counts: Ints) -> Floats:
    expected = max(counts.sum(), 1) * np.maximum(corpus.vocabulary.counts, 1) / len(corpus.tokens)
    return counts / expected


def _telling(counts: Ints, lifts: Floats) -> Floats:
    """Mutual information alone would put one-off accidents first, and the count alone would put "the"."""
    return np.log2(np.maximum(lifts, 1)) * np.log2(np.maximum(counts, 1))


def _examples(uses: Uses, contexts: list[int], window: int, n: int) -> dict[int, list[Passage]]:
    """n lines for each context, those in which it stands nearest to the word first."""
    places: dict[int, dict[int, int]] = {context: {} for context in contexts}
    for offset, positions in uses.at_offsets(window):
        wanting = [context for context in contexts if len(places[context]) < n]
        if not wanting:
            break
        beside = uses.corpus.tokens.ids[positions + offset]
        for context in wanting:
            for position in spread(positions[beside == context], n - len(places[context])).tolist():
                places[context].setdefault(position, offset)
    return {context: lines_at(uses.corpus, found.items(), _REACH) for context, found in places.items()}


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
