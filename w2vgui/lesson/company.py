"""Chapter 1: a text as a list of (word, context) pairs."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from w2vgui.core.fields import Settings, setting

Sentences = list[list[str]]


def sentences_setting(default: str) -> Any:
    return setting("Sentences", "One sentence to a line.", default=default)


def window_setting(default: int) -> Any:
    return setting(
        "Window C", "How many words on each side count as context.", default=default, low=1, high=5
    )


@dataclass(frozen=True)
class CompanyExample(Settings):
    text: str = sentences_setting(
        "we ate hot soup with bread\nthey ate thick stew with rice\nhot stew warms us\nwe rode a bus to town"
    )
    window: int = window_setting(2)
    first: str = setting("Compare", "One of the two words whose contexts are compared.", default="soup")
    second: str = setting("with", "The other word.", default="stew")


def context_positions(length: int, position: int, window: int) -> list[int]:
    """The places within `window` of `position`, in a sentence of `length` words."""
    return [i for i in range(max(0, position - window), min(length, position + window + 1)) if i != position]


def pairs_of(sentences: Sentences, window: int) -> list[tuple[str, str]]:
    return [
        (word, sentence[i])
        for sentence in sentences
        for position, word in enumerate(sentence)
        for i in context_positions(len(sentence), position, window)
    ]


def contexts_of(sentences: Sentences, window: int) -> defaultdict[str, Counter[str]]:
    """How often each word has each context."""
    contexts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, context in pairs_of(sentences, window):
        contexts[word][context] += 1
    return contexts


def words_of(sentences: Sentences) -> list[str]:
    """The distinct words, in order of appearance."""
    return list(dict.fromkeys(word for sentence in sentences for word in sentence))


@dataclass(frozen=True)
class Overlap:
    shared: list[str]
    only_first: list[str]
    only_second: list[str]

    @property
    def total(self) -> int:
        return len(self.shared) + len(self.only_first) + len(self.only_second)


def overlap(sentences: Sentences, window: int, first: str, second: str) -> Overlap:
    contexts = contexts_of(sentences, window)
    one, other = contexts[first], contexts[second]
    return Overlap(
        [word for word in one if word in other],
        [word for word in one if word not in other],
        [word for word in other if word not in one],
    )
