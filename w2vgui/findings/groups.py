"""Groups of documents in one text, compared by their uses of words in one model."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges, word_id
from w2vgui.core.arrays import Ints
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.findings.comparison import Change, Comparison, Side, Use, check_two_sides
from w2vgui.findings.contrast import Contrast, Difference, Ranking
from w2vgui.findings.differences import FEWEST_USES
from w2vgui.findings.units import BLOCKS, DOCUMENTS, Units, nested_columns, units_of
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import Scored

# At 0 every group gets much the same nearest words, and at 1 they have little to do with the word itself.
_LEAN = 0.7


class Reading(NamedTuple):
    """What to read about a word in one group."""

    uses: int
    nearest: Scored
    typical: list[int]  # positions


class GroupComparison(Comparison):
    def __init__(
        self, space: UseSpace, names: Sequence[str], groups: Ints, units: Units, min_count: int, controls: int
    ) -> None:
        """`groups` has each document's place in `names`, or -1."""
        self.space, self.groups, self.units, self.controls = space, groups, units, controls
        self.least = max(min_count, FEWEST_USES)
        self._edges, self._rankings = document_edges(space.corpus), list[Ranking]()
        documents, words = (
            np.bincount(groups + 1, weights, len(names) + 1)[1:].astype(int).tolist()
            for weights in (None, np.diff(self._edges))
        )
        super().__init__(list(map(Side, names, documents, words)))

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """By the chosen units. Where a column is nested in the groups, by the other choice as well."""
        corpus, choices = self.space.corpus, [self.units]
        if self.units.kind not in (DOCUMENTS, BLOCKS):
            choices.append(units_of(corpus, self.groups))
        elif self.units.kind == DOCUMENTS:
            choices += [
                units_of(corpus, self.groups, name) for name in nested_columns(corpus, self.groups)[:1]
            ]
        differing = {len(units): units for units in reversed(choices)}.values()
        return [Contrast(self.space, units, self.least) for units in choices if units in differing]

    def rankings(self, progress: Progress = silent) -> list[Ranking]:
        """One for each of `contrasts`."""
        if not self._rankings:
            count = len(self.contrasts)
            self._rankings = [
                each.ranking(0 if i else self.controls, part_of(progress, i / count, (i + 1) / count))
                for i, each in enumerate(self.contrasts)
            ]
        return self._rankings

    def difference(self, word: str) -> Difference:
        """The effect, its 95% interval and its p-value, between two groups."""
        check_two_sides(self.names)
        return self.contrasts[0].difference(self.spelling(word))

    def spelling(self, word: str) -> str:
        return self.space.corpus.vocabulary.words[word_id(self.space.corpus, word)]

    def readings(self, word: str, n: int, min_count: int = 0) -> list[Reading]:
        """For each group. Its nearest words and typical uses lean toward what sets it apart."""
        positions = self.space.positions(word)
        groups = self.groups[containing(self._edges, positions)]
        counts = np.bincount(groups + 1, minlength=len(self.sides) + 1)[1:].tolist()
        # As in the test, one long document must not speak for its group.
        units = self.units.at(positions)
        sizes = np.bincount(units + 1)[units + 1]
        most = max(FEWEST_USES, 2 * np.median(sizes[np.unique(units, return_index=True)[1]]))
        groups[np.random.default_rng(0).random(len(units)) * sizes > most] = -1
        readings = []
        for group, count in enumerate(counts):
            own, others = positions[groups == group], positions[(groups != group) & (groups >= 0)]
            trust = _LEAN * len(others) / (len(others) + FEWEST_USES)
            against = trust * self.space.mean(others) + (1 - trust) * self.space.centre
            described = own if count >= FEWEST_USES else own[:0]
            nearest = self.space.nearest_words(described, n, against=against, min_count=min_count)
            readings.append(Reading(count, nearest, self.space.typical_uses(own, against=against)))
        return readings

    def _follow(self, word: str, n: int, min_count: int) -> list[Use]:
        return [
            side.use(reading.uses, reading.nearest, self.space.passages_at(reading.typical))
            for side, reading in zip(self.sides, self.readings(word, n, min_count), strict=True)
        ]

    def _changes(self) -> list[Change]:
        ids, distances, baselines, p, q, _ = self.rankings()[0]
        tokens, sides = self.space.corpus.tokens, np.repeat(self.groups.astype(np.int8), np.diff(self._edges))
        counts = (
            np.bincount(tokens.ids[sides == side], minlength=len(tokens.vocabulary))[ids] for side in (0, 1)
        )
        columns = (each.tolist() for each in (distances - baselines, distances, baselines, *counts, p, q))
        return list(map(Change, (tokens.vocabulary.words[i] for i in ids.tolist()), *columns))
