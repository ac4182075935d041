"""Vectors for runs of letters, from which any word's vector can be built."""

from dataclasses import dataclass
from functools import cached_property

from w2vgui.core.arrays import Floats

SHORTEST, LONGEST = 3, 6


def ngrams(word: str) -> list[str]:
    """The runs of letters in `word`, with marks for its start and end."""
    marked = f"<{word}>"
    return [marked[i : i + n] for n in range(SHORTEST, LONGEST + 1) for i in range(len(marked) - n + 1)]


@dataclass(frozen=True, eq=False)
class Subwords:
    ngrams: list[str]
    vectors: Floats  # float32, a row for each n-gram

    @cached_property
    def index(self) -> dict[str, int]:
        return {ngram: row for row, ngram in enumerate(self.ngrams)}

    def vector(self, word: str) -> Floats | None:
        """The mean of the word's known n-grams, or None if it has none."""
        rows = [self.index[ngram] for ngram in ngrams(word) if ngram in self.index]
        return self.vectors[rows].mean(axis=0) if rows else None
