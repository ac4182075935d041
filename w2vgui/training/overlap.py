"""Which passages of a text a model has trained on already, so that their words are not counted twice."""

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.corpus.tokens import Tokens, stretches

_FEWEST_WORDS = 30  # in a row; fewer may be a greeting or a heading that two texts happen to share


def counts_of_overlap(tokens: Tokens, checksums: Ints) -> Ints:
    """How often each word occurs in the runs of passages that have one of these `checksums`."""
    passages, own = tokens.checksums
    is_known = np.pad(np.isin(own, checksums), 1)
    first, end = np.flatnonzero(is_known[1:] != is_known[:-1]).reshape(-1, 2).T
    # A run takes in the short passages between its own, which have no checksums.
    starts, ends = tokens.passage_starts[passages[first]], tokens.passage_starts[passages[end - 1] + 1]
    counts = np.zeros(len(tokens.vocabulary), np.int64)
    edges = np.column_stack([starts, ends])[ends - starts >= _FEWEST_WORDS].ravel()
    for stretch in stretches(len(tokens)):
        is_inside = np.searchsorted(edges, np.arange(stretch.start, stretch.stop), "right") % 2 == 1
        counts += np.bincount(tokens.ids[stretch][is_inside], minlength=len(counts))
    return counts
