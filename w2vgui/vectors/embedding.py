"""Words with vectors: a live snapshot, a finished model or an imported file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.vocabulary import Vocabulary


def unit_rows(vectors: Floats) -> Floats:
    """Each vector at length 1. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


@dataclass(frozen=True, eq=False)
class Embedding:
    vocabulary: Vocabulary
    vectors: Floats  # float32, a row for each word
    left_out: Vocabulary | None = None  # words of the corpus that were too rare to get a vector
    unseen: Callable[[str], Floats | None] | None = None  # builds a vector from subwords

    def __len__(self) -> int:
        return len(self.vocabulary)

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def unit(self) -> Floats:
        return unit_rows(self.vectors)
