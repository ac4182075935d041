"""Counts words and numbers them by frequency, without a second copy of the text."""

from collections.abc import Iterator

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.corpus.tokens import Tokens

STRETCH = 1 << 20


def stretches(length: int) -> Iterator[slice]:
    """NumPy widens indices to 8 bytes, so a long text is worked on a stretch at a time."""
    return (slice(start, min(start + STRETCH, length)) for start in range(0, length, STRETCH))


def counted(words: list[str], ids: Ints, passage_starts: Ints) -> Tokens:
    """`ids` point into `words`, and are overwritten. Equally frequent words keep their order."""
    counts = np.zeros(len(words), np.int64)
    for stretch in stretches(len(ids)):
        counts += np.bincount(ids[stretch], minlength=len(words))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    new_ids = np.zeros(len(words), np.int32)
    new_ids[order] = np.arange(len(order))
    for stretch in stretches(len(ids)):
        ids[stretch] = new_ids.take(ids[stretch])
    return Tokens(Vocabulary([words[i] for i in order.tolist()], counts[order]), ids, passage_starts)
