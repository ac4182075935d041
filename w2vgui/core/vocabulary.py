"""Words and their counts."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.word_forms import WordForms


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Distinct words, most frequent first. A word's id is its position."""

    words: list[str]
    counts: Ints  # all zero for imported vectors, whose files hold no counts
    forms: WordForms = field(default_factory=WordForms)  # how these words came from those of the text

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} words: {', '.join(self.words[:5])}{', …' * (len(self) > 5)}>"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}  # dict(zip(…)) would hold the GIL throughout

    @property
    def has_counts(self) -> bool:
        return bool(len(self.counts) and self.counts[0])

    def count(self, word: str) -> int:
        return int(self.counts[self.index[word]]) if word in self else 0

    def size_at(self, min_count: int) -> int:
        """How many words occur at least `min_count` times."""
        return int(np.count_nonzero(self.counts >= min_count))

    def part(self, start: int, end: int | None = None) -> "Vocabulary":
        return Vocabulary(self.words[start:end], self.counts[start:end], self.forms)
