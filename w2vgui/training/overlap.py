"""Which passages of a text a model has trained on already, so that their words are not counted twice."""

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.corpus.tokens import Tokens, stretches


def counts_of_overlap(tokens: Tokens, checksums: Ints) -> Ints:
    """How often each word occurs in the excerpts that have one of these `checksums`."""
    starts, ends, own = tokens.excerpts()
    is_known = np.isin(own, checksums)
    starts, ends = np.sort(starts[is_known]), np.sort(ends[is_known])
    counts = np.zeros(len(tokens.vocabulary), np.int64)
    for stretch in stretches(len(tokens)):
        places = np.arange(stretch.start, stretch.stop)
        is_inside = np.searchsorted(starts, places, "right") > np.searchsorted(ends, places, "right")
        counts += np.bincount(tokens.ids[stretch][is_inside], minlength=len(counts))
    return counts
