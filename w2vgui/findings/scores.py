"""How much of a concept any stretch of the text has, and how far that agrees with a column."""

from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.evidence.uses import document_edges
from w2vgui.core.arrays import Flags, Floats, Ints
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.concept import Concept, word_totals
from w2vgui.findings.units import DOCUMENTS, Units, units_of
from w2vgui.findings.uses import UseSpace

# Most words lie a little to one side of any direction by chance. The cube lets the clear ones decide.
_POWER = 3
_FEWEST_DOCUMENTS = 3  # in a typical group, for documents to be its units


class Scorer:
    """A score is the weighted mean of the words' values, which have mean 0 and variance 1 over the text."""

    def __init__(self, space: UseSpace, concept: Concept) -> None:
        self.space = space
        self.shares = space.corpus.vocabulary.counts[space.word_ids] * space.weights
        cosines = np.vecdot(space.table[:-1], concept.direction) / space.weights
        # Without an opposite pole, a word that is far from the concept says no more than an ordinary one.
        low, high = (sign * np.inf if concept.pole(sign) else 0 for sign in (-1, 1))
        values = self._centred(np.clip(self._centred(cosines), low, high) ** _POWER)
        self.values = values / (np.sqrt(np.average(values**2, weights=self.shares)) or 1)
        self._weighted = np.column_stack([self.values * space.weights, space.weights])

    def between(self, edges: Ints) -> Floats:
        """NaN where no word has a vector."""
        return _ratio(*word_totals(self.space, self._weighted, edges).T)

    def of_units(self, units: Units) -> Floats:
        sums = word_totals(self.space, self._weighted, units.edges).T
        return _ratio(*(np.bincount(units.of_stretch + 1, each, len(units) + 1)[1:] for each in sums))

    def _centred(self, values: Floats) -> Floats:
        return values - np.average(values, weights=self.shares)


def _ratio(above: Floats | Ints, below: Floats | Ints) -> Floats:
    return np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0)


def independent_units(corpus: Corpus, groups: Ints, column: str | None) -> Units:
    """One small group is no reason to cut all the documents into blocks."""
    kept = groups >= 0
    if column is None and np.median(np.bincount(groups[kept])) >= _FEWEST_DOCUMENTS:
        return Units(DOCUMENTS, document_edges(corpus), np.where(kept, np.cumsum(kept) - 1, -1), groups[kept])
    return units_of(corpus, groups, column)


@dataclass(frozen=True, eq=False)
class Means:
    """For each group, the mean of its units and a 95% interval, which is NaN for a single unit."""

    units: Ints
    means: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, scores: Floats, groups: Ints, count: int) -> "Means":
        from scipy.special import stdtrit

        scores, groups = scores[np.isfinite(scores)], groups[np.isfinite(scores)]
        sizes = np.bincount(groups, minlength=count)
        means = _ratio(np.bincount(groups, scores, count), sizes)
        squares = np.bincount(groups, (scores - means[groups]) ** 2, count)
        margins = stdtrit(np.maximum(sizes - 1, 1), 0.975) * np.sqrt(_ratio(squares, sizes * (sizes - 1)))
        return cls(sizes, means, means - margins, means + margins)


def auc(scores: Floats, is_high: Flags) -> float:
    """How often a document that `is_high` outscores one that is not. A tie counts half."""
    high = int(is_high.sum())
    return float((_ranks(scores)[is_high].mean() - (high + 1) / 2) / (len(scores) - high))


def spearman(scores: Floats, ratings: Floats) -> float:
    """0 if either has only one value."""
    a, b = (_ranks(each) - (len(each) + 1) / 2 for each in (scores, ratings))
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) or 1))


def _ranks(values: Floats) -> Floats:
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[places]
