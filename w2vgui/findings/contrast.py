"""Two groups of units, tested on one word or on all words at once."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.tokens import stretches
from w2vgui.findings.differences import FEWEST_UNITS, FEWEST_USES, SHUFFLES, Scores, UnitMeans, deals
from w2vgui.findings.jackknife import LEVEL
from w2vgui.findings.styles import Styles
from w2vgui.findings.units import Units, bundled
from w2vgui.findings.uses import UseSpace

_STYLE_USES = 400  # to sample from a short unit
_STYLE_SAMPLE = 200_000, 2_000_000  # the least and the most from the whole text
_USES_AT_ONCE, _WORDS_AT_ONCE = 50_000, 64
_STEP, _BINS = 0.002, 16_000  # of the tally of scores. Of 1,000 scores with spread 1, none can pass 32
_LEAST_CHANGE = 1e-4
_MOST_THREADS = 4  # more would wait for the GIL


class Difference(NamedTuple):
    """The numbers are None for a word that has too few uses."""

    word: str
    distance: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None


class Ranking(NamedTuple):
    """Each array has a place for every word that could be tested, in the order of the ranking."""

    ids: Ints
    distances: Floats
    baselines: Floats
    p: Floats
    q: Floats
    placebos: list[int]  # how many words each one reports

    @property
    def found(self) -> int:
        return int(np.count_nonzero(self.q <= LEVEL))


class _Batch(NamedTuple):
    ids: Ints
    scores: Floats  # a column for the real deal, and one for each placebo
    p: Floats  # likewise
    own_cuts: Floats  # the score that a word must pass for its p to be at most LEVEL
    origins: Floats
    steps: Floats


@dataclass(frozen=True, eq=False)
class Contrast:
    space: UseSpace
    units: Units  # in groups 0 and 1
    least: int = FEWEST_USES  # of a word in each group

    def difference(self, word: str) -> Difference:
        positions = self.space.positions(word)
        for _, means in self.unit_means(positions[self.shuffled.at(positions) >= 0]):
            p = Scores.of([means], self._deals).p_values()[0]
            return Difference(word, *means.effect(self.shuffled.groups == 1), float(p))
        return Difference(word)

    def ranking(self, placebos: int = 0, progress: Progress = silent) -> Ranking:
        """Words with q at most 0.05 come first, by effect, and the rest by p.

        The scores of all words under all deals are pooled, to tell how many words pass a score by chance.
        """
        tally, batches = np.zeros(_BINS), []
        tokens, pool = self.space.corpus.tokens, ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        keys, dealt, _ = self._keys(), self._deals, self._styles  # before the threads need them
        cuts = np.unique(np.searchsorted(keys, keys[::_USES_AT_ONCE] // len(tokens) * len(tokens))).tolist()

        def test(span: tuple[int, int]) -> tuple[Floats, list[_Batch]]:
            return _tested(self.unit_means(keys[slice(*span)] % len(tokens)), dealt, placebos)

        with threadpool_limits(1, user_api="blas"):
            try:
                for done, (counted, tested) in enumerate(pool.map(test, pairwise([*cuts, len(keys)]))):
                    progress("Comparing the uses of each word", done / len(cuts))
                    tally += counted
                    batches += tested
            finally:
                pool.shutdown(cancel_futures=True)
        if not batches:
            none = np.empty(0)
            return Ranking(np.empty(0, np.int64), none, none, none, none, [0] * placebos)
        ids, scores, p, own_cuts, origins, steps = map(np.concatenate, zip(*batches, strict=True))
        bins = _bins(scores)
        rates = [_false_discovery_rates(tally, each) for each in bins.T]
        q = np.maximum(np.column_stack([rate[each] for rate, each in zip(rates, bins.T, strict=True)]), p)
        found = q[:, 0] <= LEVEL
        cuts = np.maximum(own_cuts, _STEP * np.count_nonzero(rates[0] > LEVEL))
        distances, baselines = ((origins + score * steps).astype(float) for score in (scores[:, 0], cuts))
        # A word on the very edge must not fall on the other side of it by rounding.
        baselines = np.where(
            found, np.minimum(baselines, distances - _LEAST_CHANGE), np.maximum(baselines, distances)
        )
        order = np.lexsort((-scores[:, 0], np.where(found, -distances, p[:, 0]), ~found))
        reported = np.count_nonzero(q[:, 1:] <= LEVEL, axis=0).tolist()
        return Ranking(ids[order], distances[order], baselines[order], p[order, 0], q[order, 0], reported)

    def unit_means(self, positions: Ints) -> Iterator[tuple[int, UnitMeans]]:
        """The id and the means of each word that has enough of these uses, all of which lie in units."""
        count, ids = len(self.shuffled), self.space.corpus.tokens.ids
        keys = ids[positions].astype(np.int64) * count + self.shuffled.at(positions)
        cells, targets, counts = np.unique(keys, return_inverse=True, return_counts=True)
        words, units = np.divmod(cells, count)
        means = self.space.sums(positions, targets, len(cells))
        means /= counts[:, None].astype(np.float32)
        means -= self._styles[units]
        means /= self._spread
        starts = np.flatnonzero(np.diff(words, prepend=-1))
        sides = self.shuffled.groups[units] == [[0], [1]]
        is_enough = (np.add.reduceat(sides, starts, axis=1, dtype=int).min(axis=0) >= FEWEST_UNITS) & (
            np.add.reduceat(sides * counts, starts, axis=1).min(axis=0) >= self.least
        )
        for start, end in np.column_stack([starts, np.append(starts, len(cells))[1:]])[is_enough].tolist():
            yield int(words[start]), UnitMeans(units[start:end], counts[start:end], means[start:end])

    @cached_property
    def shuffled(self) -> Units:
        return bundled(self.units)

    @cached_property
    def _deals(self) -> Floats:
        return deals(self.shuffled.groups == 1)

    @cached_property
    def _spread(self) -> float:
        """Of all uses about their mean. Distances are measured in it, which suits them to any model."""
        return float(np.sqrt(max(1 - float(self.space.centre @ self.space.centre), 1e-6)))

    @cached_property
    def _styles(self) -> Floats:
        """Of each unit. They are found as if all were of one group, or the shuffles would not be fair."""
        units, lengths = self.shuffled, self.shuffled.lengths
        sampled = np.clip(_STYLE_USES * lengths.sum() / np.percentile(lengths, 25), *_STYLE_SAMPLE)
        styles = Styles.of(self.space, replace(units, groups=np.zeros_like(units.groups)), int(sampled))
        return styles.of_units(np.arange(len(units))).astype(np.float32)

    def _keys(self) -> Ints:
        """Each use that may be needed, as its word's id × the length of the text + its position; sorted."""
        tokens, units = self.space.corpus.tokens, self.shuffled
        is_wanted = np.repeat(units.of_stretch >= 0, np.diff(units.edges))
        is_wanted &= tokens.ids < tokens.vocabulary.size_at(2 * self.least)
        keys = np.flatnonzero(is_wanted)
        for part in stretches(len(keys)):
            keys[part] += tokens.ids[keys[part]].astype(np.int64) * len(tokens)
        keys.sort()
        return keys


def _tested(
    words: Iterator[tuple[int, UnitMeans]], dealt: Floats, placebos: int
) -> tuple[Floats, list[_Batch]]:
    """A tally of how many words fall in each bin under an average deal, and what a ranking needs of each."""
    tally, batches = np.zeros(_BINS), []
    while some := dict(islice(words, _WORDS_AT_ONCE)):
        tested = Scores.of(list(some.values()), dealt)
        shares = np.repeat(1 / tested.possible, SHUFFLES + 1)
        tally += np.bincount(_bins(tested.scores).ravel(), shares, _BINS)
        p = np.column_stack([tested.p_values(deal) for deal in range(placebos + 1)])
        own_cuts = -np.sort(-tested.scores, axis=1)[
            np.arange(len(some)), (LEVEL * tested.possible).astype(int)
        ]
        scores = tested.scores[:, : placebos + 1].copy()
        batches.append(_Batch(np.array(list(some)), scores, p, own_cuts, tested.origins, tested.steps))
    return tally, batches


def _bins(scores: Floats) -> Ints:
    return np.minimum(np.fmax(scores, 0) / _STEP, _BINS - 1).astype(np.intp)


def _false_discovery_rates(tally: Floats, bins: Ints) -> Floats:
    """For each bin, the least share of chance among the words that pass it or any lower one."""
    by_chance, passing = (np.cumsum(each[::-1])[::-1] for each in (tally, np.bincount(bins, minlength=_BINS)))
    return np.minimum.accumulate(np.minimum(by_chance / np.maximum(passing, 1), 1))
