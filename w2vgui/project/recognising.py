"""Tells a model's own text, read by a newer reader, from another text."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.files import files_under
from w2vgui.core.progress import Progress
from w2vgui.corpus.digests import FileDigests, files_with, name_digest
from w2vgui.project.project import CorpusLink
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.rare_words import HashedCounts

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_MOST_CHANGE_IN_LENGTH = 2
# A reader changes the counts of few of the different words. Two texts, even halves of one, agree on few.
_LEAST_AGREEMENT = 0.5
_LEAST_WITHIN_BOUNDS = 0.9


def is_same_text(link: CorpusLink, trained: Snapshot | None, corpus: "Corpus", progress: Progress) -> bool:
    """By the files' content. Where that wasn't recorded, by the counts of words that the model keeps."""
    if link.digests.read:
        return _has_same_files(link.digests, corpus, progress)
    is_as_long = 1 / _MOST_CHANGE_IN_LENGTH <= link.words / len(corpus.tokens) <= _MOST_CHANGE_IN_LENGTH
    return trained is not None and is_as_long and _has_like_counts(trained, corpus)


def _has_same_files(saved: FileDigests, corpus: "Corpus", progress: Progress) -> bool:
    """A newer reader may take a file that was skipped, or skip one that was taken."""
    skipped = set(saved.skipped)
    unmatched = Counter(saved.read)
    for path, digest in zip(corpus.files, corpus.digests.read, strict=False):
        if unmatched[digest]:
            unmatched[digest] -= 1
        elif name_digest(path.name) not in skipped:
            return False
    missing, read = list(unmatched.elements()), set(corpus.files)
    there = (path for source in corpus.sources for path in files_under(Path(source)) if path not in read)
    return len(files_with(missing, there, progress)) == len(set(missing))


def _has_like_counts(trained: Snapshot, corpus: "Corpus") -> bool:
    """Whether most of the model's different words, rare ones included, occur exactly as often now."""
    now, known = HashedCounts.of(corpus.vocabulary), HashedCounts.of(trained.vocabulary)
    rare = [HashedCounts.of(trained.left_out)] if trained.left_out else []
    if trained.status.continued and not rare:  # its counts take in earlier texts, so they are only bounds
        return bool(np.mean(_counts_in(known, now) >= now.counts) >= _LEAST_WITHIN_BOUNDS)
    exact = rare if trained.status.continued else [known, *rare]
    agrees = np.concatenate([_counts_in(now, part) == part.counts for part in exact])
    return bool(agrees.mean() >= _LEAST_AGREEMENT)


def _counts_in(text: HashedCounts, words: HashedCounts) -> Ints:
    places = np.searchsorted(text.hashes, words.hashes).clip(max=len(text) - 1)
    return np.where(text.hashes[places] == words.hashes, text.counts[places], 0)
