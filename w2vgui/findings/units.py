"""The parts of a text that count as independent: documents, speakers, or long blocks of passages."""

from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges
from w2vgui.core.arrays import Floats, Ints, concatenated_ranges
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.dates import holds_date
from w2vgui.corpus.grouping import grouping_of

DOCUMENTS, BLOCKS = "documents", "blocks of passages"
# Fewer documents in a group can be dealt out in too few ways for any word to stand out.
FEWEST_DOCUMENTS = 6
_BLOCKS_IN_A_GROUP, _SHORTEST_BLOCK = 30, 50
_BUNDLES, _MOST_BUNDLES = 200, 4000
_NEARLY_ALL, _MOST_VALUES = 0.9, 0.8  # shares of the documents


@dataclass(frozen=True, eq=False)
class Units:
    """The text in stretches, each of which belongs to one unit. A unit lies in one group."""

    kind: str  # DOCUMENTS, BLOCKS or the name of a column
    edges: Ints  # stretch s is the positions from edges[s] up to edges[s + 1]
    of_stretch: Ints  # its unit, or -1 if it is in no group
    groups: Ints  # of each unit

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def in_words(self) -> str:
        return self.kind if self.kind in (DOCUMENTS, BLOCKS) else f"values of {self.kind}"

    @property
    def doubt(self) -> str:
        """Of a difference that shows among documents, and not among these larger units."""
        return f"So a difference may lie with one {self.kind} or another, and not with the groups."

    def at(self, positions: Ints) -> Ints:
        """The unit of each position, or -1."""
        return self.of_stretch[containing(self.edges, positions)]

    @property
    def lengths(self) -> Floats:
        """In words."""
        return np.bincount(self.of_stretch + 1, np.diff(self.edges), len(self) + 1)[1:].astype(float)

    def positions(self, group: int) -> Ints:
        return concatenated_ranges(*self._spans(group))

    def sample(self, group: int, n: int) -> Ints:
        """At most n of a group's positions, evenly spaced."""
        starts, ends = self._spans(group)
        reached = np.cumsum(ends - starts)
        n = min(n, total := int((ends - starts).sum()))
        places = (2 * np.arange(n) + 1) * total // (2 * n)
        return places + (ends - reached)[np.searchsorted(reached, places, "right")]

    def _spans(self, group: int) -> tuple[Ints, Ints]:
        own = np.flatnonzero((self.of_stretch >= 0) & (self.groups[self.of_stretch] == group))
        return self.edges[own], self.edges[own + 1]


def units_of(corpus: Corpus, groups: Ints, column: str | None = None) -> Units:
    """`groups` numbers each document's group from 0, and is -1 for one that is left out.

    Without a column, the units are the documents, or blocks if a group has too few.
    """
    edges = document_edges(corpus)
    if column is not None:
        values, labels, _ = grouping_of([cell.strip() for cell in corpus.column(column)])
        if not values[0]:  # documents without a value have nothing in common
            labels = np.where(labels == 0, len(values) + np.arange(len(labels)), labels)
        return _units(column, edges, labels, groups)
    documents = _units(DOCUMENTS, edges, np.arange(len(groups)), groups)
    lengths = documents.lengths
    words, squares = (np.bincount(documents.groups, weights) for weights in (lengths, lengths**2))
    # Kish's effective number, by which a novel among a hundred notes counts as about one.
    if (words**2 >= FEWEST_DOCUMENTS * squares).all():
        return documents
    return _blocks(corpus, groups, max(int(words[words > 0].min()) // _BLOCKS_IN_A_GROUP, _SHORTEST_BLOCK))


def _units(kind: str, edges: Ints, labels: Ints, groups: Ints) -> Units:
    """A unit for each label within each group."""
    kept, width = (groups >= 0) & (np.diff(edges) > 0), int(labels.max()) + 1
    keys, numbers = np.unique(groups[kept].astype(np.int64) * width + labels[kept], return_inverse=True)
    of_stretch = np.full(len(groups), -1)
    of_stretch[kept] = numbers
    return Units(kind, edges, of_stretch, keys // width)


def _blocks(corpus: Corpus, groups: Ints, length: int) -> Units:
    """Blocks are equally long in every group, or they could not stand in for one another."""
    documents, passages = document_edges(corpus), corpus.tokens.passage_starts
    # A passage goes whole to the block in which it starts, unless it is longer than a block.
    cuts = np.arange(0, len(corpus.tokens), length)
    edges = np.union1d(passages, cuts[np.diff(passages)[containing(passages, cuts)] > length])
    of_stretch, sizes = groups[containing(documents, edges[:-1])], np.diff(edges)
    labels = np.zeros(len(sizes), np.int64)
    for group in np.unique(groups[groups >= 0]):
        own = sizes[of_stretch == group]
        labels[of_stretch == group] = (np.cumsum(own) - own) * max(round(own.sum() / length), 1) // own.sum()
    return _units(BLOCKS, edges, labels, of_stretch)


def bundled(units: Units) -> Units:
    """Thousands of units as some hundreds, each of equally many drawn at random from one group.

    A rare word seldom falls twice in a bundle, and so loses next to nothing. A group that is very much
    larger than the other is sampled.
    """
    counts = np.bincount(units.groups)
    size = max(min(len(units) // _BUNDLES, counts.min() // _BLOCKS_IN_A_GROUP), 1)
    if size == 1 and len(units) <= _MOST_BUNDLES:
        return units
    bundles, rng = (
        np.full(len(units) + 1, -1),
        np.random.default_rng(0),
    )  # the last is for stretches in no unit
    made = np.minimum(counts // size, _MOST_BUNDLES)
    for group, count in enumerate(made.tolist()):
        members = rng.permutation(np.flatnonzero(units.groups == group))
        members = members[: count * size] if count == _MOST_BUNDLES else members
        bundles[members] = made[:group].sum() + np.arange(len(members)) % count
    return Units(units.kind, units.edges, bundles[units.of_stretch], np.repeat(np.arange(len(made)), made))


def nested_columns(corpus: Corpus, groups: Ints) -> list[str]:
    """Columns such as the speaker, whose values have several documents and keep to one group.

    Those with the fewest values come first. A column of dates is not one of them.
    """
    kept, count, found = np.flatnonzero(groups >= 0), int(groups.max()) + 1, {}
    for name in corpus.columns:
        column = corpus.column(name)
        cells = [column[document].strip() for document in kept.tolist()]
        if sum(map(bool, cells)) < _NEARLY_ALL * len(cells) or len(set(cells)) > _MOST_VALUES * len(cells):
            continue
        values, labels, _ = grouping_of(cells)
        spans = np.bincount(np.unique(labels * count + groups[kept]) // count)
        is_dates = name not in ("file", "folder") and all(map(holds_date, filter(None, values[:20])))
        if len(values) > count and (spans[labels] == 1).mean() >= _NEARLY_ALL and not is_dates:
            found[name] = len(values)
    return sorted(found, key=found.__getitem__)
