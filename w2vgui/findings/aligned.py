"""Ready-made vectors, compared by turning one set onto the other. With no text, nothing can be tested."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from w2vgui.analysis.alignment import aligned_distances, shared_ids
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.findings.comparison import Change, Comparison, Side, Use, frequency_chart, frequency_table
from w2vgui.findings.differences import FEWEST_USES
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Part, Question, Series, Table
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import UnknownWord, times_left_out
from w2vgui.vectors.query import candidates

_NO_CONTROL = (
    "This comparison has no control: vectors alone can't show how far a word moves by chance. "
    "Compare the two corpora for one that has."
)
_METHOD = (
    "The two sets of vectors were scaled to length 1, centred, and aligned by orthogonal Procrustes on their "
    "most frequent shared words, ten for each dimension (Hamilton, Leskovec and Jurafsky 2016). A word's "
    "distance is the cosine distance between its two vectors, and its baseline lies about two standard "
    "deviations above the mean distance of equally frequent words. No test was made."
)
_REFERENCE = (
    "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016). Diachronic word embeddings reveal statistical "
    "laws of semantic change. Proceedings of ACL."
)
_COLUMNS = (
    Column("word", "Word"),
    Column("change", "Change", "+.2f", "How much further the word moved than equally frequent words do."),
    Column("distance", "Moved", ".2f", "The cosine distance between its two aligned vectors."),
    *map(Column, Change._fields[3:]),
)
_FEWEST_SHARED = 3
_WORDS_PER_BIN, _MOST_BINS = 60, 30


class AlignedComparison(Comparison):
    def __init__(self, sides: Sequence[Side], embeddings: Sequence[Embedding], min_count: int | None) -> None:
        super().__init__(sides)
        self._embeddings, self._min_count = embeddings, min_count

    def answer(self, question: Question, words: Sequence[str], neighbours: int, drawn: int) -> Finding:
        if words:
            uses = {word: self.follow(word, neighbours) for word in words}
            details = tuple(
                Detail(
                    word, tuple(Part(use.side, use.occurrences, tuple(dict(use.neighbours))) for use in each)
                )
                for word, each in uses.items()
            )
            tables = (frequency_table(uses),)
            return Finding(
                "compare", self.title(words), question, _NO_CONTROL, tables, frequency_chart(uses), details
            )
        changes = self.changes(None)
        if len(changes) < 2 * max(each.dim for each in self._embeddings):
            self.notes.append(f"Only {len(changes):,} words are shared: too few to align the spaces well.")
        top = changes[:drawn]
        chart = Chart(
            "estimates",
            (Series.of("Change", (change.change for change in top)),),
            tuple(change.word for change in top),
            "cosine distance beyond that of equally frequent words",
            reference=0,
            caption=f"The top {len(top)} of {len(changes):,} words after alignment, with no control.",
        )
        tables = (Table.of("Words that moved most", _COLUMNS, changes),)
        return Finding(
            "compare",
            self.title(words),
            question,
            _NO_CONTROL,
            tables,
            chart,
            notes=tuple(self.notes),
            method=_METHOD,
            references=(_REFERENCE,),
        )

    def _changes(self) -> list[Change]:
        return self._ranked

    @cached_property
    def _ranked(self) -> list[Change]:
        first, second = self._embeddings
        uncounted = [
            name for name, each in zip(self.names, self._embeddings, strict=True) if not _counted(each)
        ]
        if uncounted and (self._min_count or 0) > 1:
            raise W2VError(f"{uncounted[0]} came with no counts, so a minimum count can't be applied.")
        least = 0 if uncounted else self._min_count or FEWEST_USES
        ids = shared_ids(first.vocabulary, second.vocabulary, least)
        if (count := ids.shape[1]) < _FEWEST_SHARED:
            shared = f"{count} occur {least:,} times in both" if least > 1 else f"{count} are in both"
            raise W2VError(f"{' and '.join(self.names)} have too few words in common to compare: {shared}.")
        distances = aligned_distances(first.vectors[ids[0]], second.vectors[ids[1]]).astype(float)
        rarity = np.log1p(ids.max(axis=0))
        mean = _trend(rarity, distances)
        # From the mean deviation, which the few words that really moved inflate less than the variance.
        baselines = mean + 2.5 * _trend(rarity, np.abs(distances - mean))
        counts = (
            each.vocabulary.counts[own].tolist() if _counted(each) else [None] * count
            for each, own in zip(self._embeddings, ids, strict=True)
        )
        words = (first.vocabulary.words[i] for i in ids[0].tolist())
        changes = map(
            Change, words, (distances - baselines).tolist(), distances.tolist(), baselines.tolist(), *counts
        )
        return sorted(changes, key=lambda change: -change.change)

    def _follow(self, word: str, n: int, min_count: int) -> list[Use]:
        uses = []
        for side, embedding in zip(self.sides, self._embeddings, strict=True):
            if (found := embedding.find(word)) is None:
                count, neighbours = times_left_out(embedding.left_out, word), []
            else:
                allowed = candidates(embedding, None, min_count)[0]
                count, neighbours = (
                    int(embedding.vocabulary.counts[found]),
                    embedding.neighbours(word, n, allowed),
                )
            uses.append(side.use(count if _counted(embedding) else None, neighbours))
        if not any(use.occurrences or use.neighbours for use in uses):
            try:
                max(self._embeddings, key=len).id_of(word)
            except UnknownWord as error:
                raise UnknownWord(word, f"“{word}” is on none of the sides.", error.suggestions) from None
        return uses


def _counted(embedding: Embedding) -> bool:
    return embedding.vocabulary.has_counts


def _trend(x: Floats, y: Floats) -> Floats:
    """The usual y at each x: a line through the means of bins that hold equally many points."""
    bins = np.array_split(np.argsort(x, kind="stable"), np.clip(len(x) // _WORDS_PER_BIN, 1, _MOST_BINS))
    # The last bin is halved until it is small, so that the line reaches the rarest words.
    while len(bins[-1]) >= 2 * _WORDS_PER_BIN:
        bins[-1:] = np.array_split(bins[-1], 2)
    return np.interp(x, [x[members].mean() for members in bins], [y[members].mean() for members in bins])
