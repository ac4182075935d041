"""Duplicate documents, near copies, and lines that many documents share."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import pairwise

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.progress import Progress
from w2vgui.core.wording import number_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.tokens import MIXER, stretches

_RUN = 8  # words in a row, which two texts seldom share by chance
_MOST_RUNS = 100_000
_FEWEST_RUNS = 20  # in a document, to judge it
_SHARED = 0.85


def near_copies(corpus: Corpus) -> dict[int, int]:
    """Each document whose text nearly all stands in an earlier one, and that one."""
    edges = corpus.tokens.passage_starts[corpus.document_starts]
    if corpus.document_count < 2 or np.diff(edges).max() < _RUN * _FEWEST_RUNS:
        return {}
    ids, starts = corpus.tokens.ids, _run_starts(corpus)
    runs = np.zeros(len(starts), np.uint64)
    for offset in range(_RUN):
        runs = (runs + ids[starts + offset].astype(np.uint64)) * MIXER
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


def without_duplicates(corpus: Corpus, progress: Progress) -> Corpus:
    bounds = corpus.tokens.passage_starts[corpus.document_starts]
    firsts = np.sort(np.unique(_digests(corpus.tokens.ids, bounds, progress), return_index=True)[1])
    firsts = np.setdiff1d(firsts, list(near_copies(corpus)))
    if not (dropped := corpus.document_count - len(firsts)):
        return corpus
    note = f"Left out {number_of(dropped, 'duplicate document')}."
    return replace(corpus.select(firsts), sources=corpus.sources, notes=[*corpus.notes, note])


def notes_on_copies(corpus: Corpus) -> list[str]:
    if not (copies := near_copies(corpus)):
        return []
    copy, original = map(corpus.document_name, next(iter(copies.items())))
    more = f" (and {number_of(len(copies) - 1, 'more document')} like that)" if len(copies) > 1 else ""
    return [
        f"{copy} repeats {original}{more}, so that text counts twice. "
        "To count it once, drop duplicate documents (--drop-duplicates)."
    ]


def without_repeated_lines(corpus: Corpus, progress: Progress) -> Corpus:
    """A line is repeated if one document in a hundred has it: at least 3 are needed, and 50 are enough."""
    count = corpus.document_count
    digests = _digests(corpus.tokens.ids, corpus.tokens.passage_starts, progress)
    lines = np.unique(digests, return_inverse=True)[1]
    documents = np.repeat(np.arange(count), np.diff(corpus.document_starts))
    spread = np.bincount(np.unique(lines * count + documents) // count)[lines]
    kept = spread < np.clip(count / 100, 3, 50)
    if kept.all():
        return corpus
    example = corpus.passage_text(int(spread.argmax()))[:60]
    note = f"Left out {number_of(int((~kept).sum()), 'repeated line')}, such as “{example}”."
    rest = corpus.with_passages(np.flatnonzero(kept), np.bincount(documents[kept], minlength=count))
    return replace(rest, notes=[*corpus.notes, note])


def _digests(ids: Ints, bounds: Ints, progress: Progress) -> Ints:
    def each() -> Iterator[bytes]:
        for done, (start, end) in enumerate(pairwise(bounds.tolist())):
            if done % 1000 == 0:
                progress("Looking for repeats", done / len(bounds))
            yield blake2b(ids[start:end].data, digest_size=8).digest()

    return np.frombuffer(b"".join(each()), np.int64)
