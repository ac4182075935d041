"""Chapter 3: CBOW and skip-gram as products of probabilities, here estimated by counting."""

import math
from dataclasses import dataclass

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Settings, setting
from w2vgui.lesson.company import (
    Sentences,
    context_positions,
    contexts_of,
    sentences_setting,
    window_setting,
)
from w2vgui.lesson.notation import MAX_EXAMPLE_WORDS


@dataclass(frozen=True)
class PredictionExample(Settings):
    text: str = sentences_setting(
        "the tired dog slept by the fire\nthe tired cat slept all day\nthe old dog barked at the cat"
    )
    window: int = window_setting(2)
    position: int = setting(
        "Centre word", "A word of the first sentence.", default=2, low=0, high=MAX_EXAMPLE_WORDS
    )
    copies: int = setting(
        "Copies of the text", "Stands in for a longer corpus.", default=1, low=1, high=1_000_000
    )


@dataclass(frozen=True)
class Term:
    """P(predicted | given): the share of the pairs of `given` that hold `predicted`."""

    predicted: str
    given: str
    count: int
    total: int

    @property
    def chance(self) -> float:
        return self.count / self.total


def product(terms: list[Term]) -> float:
    return math.prod(term.chance for term in terms)


def loss(terms: list[Term]) -> float:
    return -sum(math.log(term.chance) for term in terms)


def predictions(sentences: Sentences, window: int, position: int) -> tuple[list[Term], list[Term]]:
    """The terms of CBOW and of skip-gram, for one word of the first sentence."""
    if not sentences or len(sentences[0]) < 2:
        raise W2VError("The first sentence needs at least two words.")
    counts, sentence = contexts_of(sentences, window), sentences[0]
    centre = sentence[position]
    contexts = [sentence[i] for i in context_positions(len(sentence), position, window)]

    def term(predicted: str, given: str) -> Term:
        return Term(predicted, given, counts[given][predicted], counts[given].total())

    return [term(centre, word) for word in contexts], [term(word, centre) for word in contexts]


def whole_text(sentences: Sentences, window: int) -> list[Term]:
    """Skip-gram's term for every pair."""
    return [
        Term(context, word, count, total)
        for word, counts in contexts_of(sentences, window).items()
        for total in [counts.total()]
        for context, count in counts.items()
        for _ in range(count)
    ]
