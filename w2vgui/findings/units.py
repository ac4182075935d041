"""The parts of a text that count as independent: documents, speakers, or long blocks of passages."""

from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges
from w2vgui.core.arrays import Floats, Ints
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.grouping import grouping_of

DOCUMENTS, BLOCKS = "documents", "blocks of passages"
# Fewer documents in a group can be dealt out in too few ways for any word to stand out.
FEWEST_DOCUMENTS = 6
_BLOCKS_IN_A_GROUP, _SHORTEST_BLOCK = 30, 50


@dataclass(frozen=True, eq=False)
class Units:
    """The text in stretches, each of which belongs to one unit. A unit lies in one group."""

    kind: str  # DOCUMENTS, BLOCKS or the name of a column
    edges: Ints  # stretch s is the positions from edges[s] up to edges[s + 1]
    of_stretch: Ints  # its unit, or -1 if it is in no group
    groups: Ints  # of each unit

    def __len__(self) -> int:
        return len(self.groups)

    def at(self, positions: Ints) -> Ints:
        """The unit of each position, or -1."""
        return self.of_stretch[containing(self.edges, positions)]

    @property
    def lengths(self) -> Floats:
        """In words."""
        return np.bincount(self.of_stretch + 1, np.diff(self.edges), len(self) + 1)[1:]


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
