"""The words whose use differs most between two sides."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.alignment import aligned_distances, shared_ids
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.experiments.sides import Side, Sides
from w2vgui.experiments.significance import usual_limits

NO_CONTROL = (
    "This ranking has no control: vectors alone can't show how far a word moves by chance. "
    "Compare the two corpora for a ranking that has one."
)
FEWEST_SHARED = 3
# A word that is rarer on either side has a vector that is mostly noise, and is not ranked.
RANKED_COUNT = 10


class Change(NamedTuple):
    word: str
    change: float  # distance - baseline
    distance: float  # the cosine distance between the word's aligned vectors
    baseline: float  # the most that chance explains; with no control, what equally frequent words reach
    first_count: int | None
    second_count: int | None


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Sides):
    words: list[str]  # those with a vector on both sides
    distances: Floats
    baselines: Floats
    controls: int = 0
    shuffled: str = ""  # what the controls shuffled: "documents", "passages" or "pieces of passages"

    @cached_property
    def _order(self) -> list[int]:
        return np.argsort(self.baselines - self.distances, kind="stable").tolist()

    def changes(self, n: int | None = 20) -> list[Change]:
        """The n largest changes, or all. With a control, a change above 0 is more than chance explains."""
        if n is not None and n < 1:
            raise W2VError(f"The number of words must be at least 1, not {n}.")
        first, second = self.sides
        rows = []
        for i in self._order[:n]:
            word, distance, baseline = self.words[i], float(self.distances[i]), float(self.baselines[i])
            rows.append(
                Change(word, distance - baseline, distance, baseline, first.count(word), second.count(word))
            )
        return rows

    @property
    def beyond_chance(self) -> int | None:
        """How many words moved more than chance explains; about one does when the sides don't differ."""
        return int(np.count_nonzero(self.distances > self.baselines)) if self.controls else None

    @property
    def verdict(self) -> str:
        if not self.controls:
            return NO_CONTROL
        return (
            f"{self.beyond_chance:,} of {len(self.words):,} shared words differ by more than chance; "
            f"about 1 would by luck. The control shuffled {self.shuffled} {self.controls} times."
        )

    @property
    def notes(self) -> list[str]:
        if len(self.words) >= 2 * max(side.embedding.dim for side in self.sides):
            return super().notes
        return [
            *super().notes,
            f"Only {len(self.words):,} words are shared: too few to align the spaces well.",
        ]


def compare_vectors(first: Side, second: Side, min_count: int | None = None) -> Comparison:
    """With no text to shuffle, each word is held against the words next to it in order of frequency."""
    vocabularies = first.embedding.vocabulary, second.embedding.vocabulary
    uncounted = [side.name for side in (first, second) if not side.embedding.vocabulary.has_counts]
    if uncounted and (min_count or 0) > 1:
        raise W2VError(f"{uncounted[0]} came with no counts, so a minimum count can't be applied.")
    least = 0 if uncounted else min_count or RANKED_COUNT
    ids = shared_ids(*vocabularies, least)
    check_shared(ids.shape[1], first.name, second.name, least)
    distances = aligned_distances(first.embedding.vectors[ids[0]], second.embedding.vectors[ids[1]])
    rarity = np.log1p(ids.max(axis=0))
    words = [first.embedding.vocabulary.words[i] for i in ids[0].tolist()]
    return Comparison((first, second), words, distances, usual_limits(rarity, distances))


def check_shared(count: int, first: str, second: str, min_count: int) -> None:
    if count < FEWEST_SHARED:
        shared = f"{count} occur {min_count:,} times in both" if min_count > 1 else f"{count} are in both"
        raise W2VError(f"{first} and {second} have too few words in common to compare: {shared}.")
