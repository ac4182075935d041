"""Words placed along a direction that other words define, such as `she - he`."""

from collections.abc import Sequence

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.vectors.embedding import Embedding, unit_rows
from w2vgui.vectors.query import vector_of


def positions(embedding: Embedding, words: Sequence[str], axis: str) -> Floats:
    """Each word's cosine with the expression `axis`: above 0 for the words added, below for the others."""
    ids = np.array([embedding.find(word) for word in words], np.int64)
    return unit_rows(embedding.vectors[ids]) @ unit_rows(vector_of(embedding, axis))
