"""A query reduced to one number, and the curve of such a number through a training."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from w2vgui.core.errors import W2VError
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask, candidates

# `king - man + woman = queen` and `man : king :: woman : queen`
_NAMED_ANSWER = re.compile(r'(?P<sum>.+?)\s*=\s*"?(?P<word>[^="]+)"?')
_FULL_ANALOGY = re.compile(r'(?P<start>.+::.+:)\s*"?(?P<word>[^:?"]*[^:?"\s])"?')

# Each measure has a chart of its own, under this title.
MEASURES = {"loss": "Loss per pair", "cosine": "Cosine", "rank": "Rank", "score": "Benchmark score"}


class Reading(NamedTuple):
    value: float
    words: list[str]  # the query's own words and its best answers


@dataclass(frozen=True)
class Probe:
    """With a target, its rank among the answers. Otherwise the cosine of a pair, or of the best answer."""

    text: str  # as it was pinned
    query: str
    words: tuple[str, ...]
    target: str = ""
    is_pair: bool = False
    # The words that it searches, as the query's options stood when it was pinned.
    within: tuple[str, ...] | None = None
    min_count: int = 0
    rank: str = "cosine"  # as for a probe that was saved without one

    @classmethod
    def of(
        cls,
        embedding: Embedding,
        text: str,
        *,
        follow_best: bool = False,
        within: Sequence[str] | None = None,
        min_count: int = 0,
        rank: str = "careful",
    ) -> "Probe":
        """With `follow_best`, an analogy that names no answer takes its present best as the target."""
        query, target = (text, "") if embedding.find(text) is not None else _split(text)
        answer = ask(embedding, query, 1, within=within, min_count=min_count, rank=rank)
        is_pair = answer.kind == "similarity"
        if answer.kind == "odd" or (is_pair and target):
            raise W2VError(
                "A probe is a word, a pair (king, queen) or an analogy (king - man + woman = queen)."
            )
        if target:
            target = embedding.resolve(target)[0]
            if target in answer.words or target not in embedding.vocabulary:
                raise W2VError(f"“{target}” is never among the answers to {query}, so it has no rank.")
        elif follow_best and answer.kind in ("analogy", "expression") and answer.hits:
            target = answer.hits[0][0]
        words = (*answer.words, *([target] if target else []))
        listed = None if within is None else tuple(within)
        return cls(text, query, words, target, is_pair, listed, min_count, rank)

    @property
    def measure(self) -> str:
        return "rank" if self.target else "cosine"

    @property
    def name(self) -> str:
        if self.is_pair:
            return self.query
        limits = [f"count ≥ {self.min_count:,}"] * (self.min_count > 1) + ["in a list"] * bool(self.within)
        limits += ["by cosine"] * (self.rank == "cosine")
        among = f" ({', '.join(limits)})" if limits else ""
        if self.target:
            return f"{self.query.removesuffix('?').rstrip(': ')} → {self.target}{among}"
        return f"{self.query} → nearest{among}"

    def read(self, embedding: Embedding) -> Reading | None:
        """None if the embedding lacks one of the words."""
        try:
            answer = ask(embedding, self.query, within=self.within, min_count=self.min_count, rank=self.rank)
            target = embedding.id_of(self.target) if self.target else None
        except W2VError:
            return None
        words = [*self.words, *(word for word, _ in answer.hits)]
        if target is None:
            return Reading(answer.hits[0][1], words) if answer.hits else None
        scores = embedding.cosines(embedding.combined(answer.terms))
        index = embedding.vocabulary.index
        scores[[index[word] for word in answer.words if word in index]] = -np.inf
        if (allowed := candidates(embedding, self.within, self.min_count)[0]) is not None:
            allowed[target] = True
            scores[~allowed] = -np.inf
        return Reading(embedding.ranking(scores, answer.terms, self.rank).place(target), words)


def _split(text: str) -> tuple[str, str]:
    if found := _NAMED_ANSWER.fullmatch(text):
        return found["sum"], "" if found["word"] == "?" else found["word"]
    if found := _FULL_ANALOGY.fullmatch(text):
        return f"{found['start']} ?", found["word"]
    return text, ""


@dataclass(eq=False)
class Track:
    name: str
    measure: str  # one of MEASURES
    epochs: list[float] = field(default_factory=list)
    values: list[float] = field(default_factory=list)
    partial: int = 0  # this many leading values were found among the timeline's words, not among all

    def add(self, epoch: float, value: float) -> None:
        """Replaces any later values, which a training that ran away has taken back."""
        keep = bisect_left(self.epochs, epoch)
        self.epochs[keep:], self.values[keep:] = [epoch], [value]

    def at(self, epoch: float) -> float | None:
        """The last value that was measured by then."""
        count = bisect_right(self.epochs, epoch)
        return self.values[count - 1] if count else None

    def copy(self) -> "Track":
        return Track(self.name, self.measure, [*self.epochs], [*self.values], self.partial)
