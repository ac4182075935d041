"""Finds long documents that are nearly the same, such as one book in two formats."""

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.tokens import stretches

_RUN = 8  # words in a row, which two texts seldom share by chance
_MOST_RUNS = 100_000
_FEWEST_RUNS = 20  # in a document, to judge it
_SHARED = 0.85
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def near_copies(corpus: Corpus) -> dict[int, int]:
    """Each document whose text nearly all stands in an earlier one, and that one."""
    edges = corpus.tokens.passage_starts[corpus.document_starts]
    if corpus.document_count < 2 or np.diff(edges).max() < _RUN * _FEWEST_RUNS:
        return {}
    ids, starts = corpus.tokens.ids, _run_starts(corpus)
    runs = np.zeros(len(starts), np.uint64)
    for offset in range(_RUN):
        runs = (runs + ids[starts + offset].astype(np.uint64)) * _MIXER
    documents = np.searchsorted(edges, starts, "right") - 1
    _, firsts, which = np.unique(runs, return_index=True, return_inverse=True)
    pairs, shared = np.unique(documents * len(edges) + documents[firsts[which]], return_counts=True)
    copies, originals = np.divmod(pairs, len(edges))
    totals = np.bincount(documents)[copies]
    found = (copies != originals) & (totals >= _FEWEST_RUNS) & (shared >= _SHARED * totals)
    return dict(zip(copies[found].tolist(), originals[found].tolist(), strict=True))


def _run_starts(corpus: Corpus) -> Ints:
    """Where one common word stands, so that two copies are sampled at the same places."""
    counts, ids = corpus.vocabulary.counts, corpus.tokens.ids[: 1 - _RUN]
    word = int(np.argmax(counts <= _MOST_RUNS)) if counts[-1] <= _MOST_RUNS else -1
    return np.concatenate([part.start + np.flatnonzero(ids[part] == word) for part in stretches(len(ids))])
