"""The stretches of text that are drawn whole."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Ints, concatenated_ranges
from w2vgui.core.errors import W2VError
from w2vgui.corpus.tokens import Tokens

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

# With fewer, most draws are nearly the same text, and the rest lack a large part of it.
FEWEST_UNITS = 20
_PIECES, _SHORTEST_PIECE, _LONGEST_PIECE = 200, 10, 1000


@dataclass(frozen=True, eq=False)
class Units:
    tokens: Tokens
    starts: Ints  # unit u is the passages from starts[u] up to starts[u + 1]
    kind: str  # "documents", "passages" or "pieces of passages"

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Ints:
        """In words."""
        return np.diff(self.tokens.passage_starts[self.starts])

    @property
    def are_enough(self) -> bool:
        """By Kish's effective number, so that a novel among a hundred notes counts as about one."""
        lengths = self.lengths.astype(float)
        return bool(len(self.tokens) and lengths.sum() ** 2 >= FEWEST_UNITS * (lengths @ lengths))

    def take(self, units: Ints) -> Tokens:
        return self.tokens.take(concatenated_ranges(self.starts[units], self.starts[units + 1]))


def units_of(corpus: "Corpus") -> Units:
    """In the largest kind of unit of which it has enough."""
    for divide in (_documents, _passages, _pieces):
        if (units := divide(corpus)).are_enough:
            return units
    raise W2VError(
        f"{corpus.name} has only {len(corpus.tokens):,} words: too few to resample. Add more text."
    )


def _documents(corpus: "Corpus") -> Units:
    return Units(corpus.tokens, corpus.document_starts, "documents")


def _passages(corpus: "Corpus") -> Units:
    return Units(corpus.tokens, np.arange(corpus.tokens.passage_count + 1), "passages")


def _pieces(corpus: "Corpus") -> Units:
    """For text with few line ends, or none."""
    whole = corpus.tokens
    length = np.clip(len(whole) // _PIECES, _SHORTEST_PIECE, _LONGEST_PIECE)
    starts = np.union1d(whole.passage_starts, np.arange(0, len(whole), length))
    return Units(Tokens(whole.vocabulary, whole.ids, starts), np.arange(len(starts)), "pieces of passages")
