"""How much each group of documents uses some words: each region, each year, each book."""

from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.matches import Matches
from w2vgui.corpus.grouping import groupings

_FEW_GROUPS, MOST_GROUPS = 40, 1000


class GroupUse(NamedTuple):
    column: str
    value: str
    documents: int
    matching: int
    share: float  # of its documents
    uses: int
    per_million: float  # of its words


def use_by_group(found: Matches) -> list[GroupUse]:
    corpus, rows = found.corpus, []
    lengths = np.diff(corpus.tokens.passage_starts[corpus.document_starts])
    columns = sorted(groupings(corpus).items(), key=lambda pair: len(pair[1].values) > _FEW_GROUPS)
    for column, (values, labels, sizes) in columns:
        holds_ids = len(values) == corpus.document_count > _FEW_GROUPS
        if holds_ids or len(values) > MOST_GROUPS:
            continue
        matching = np.bincount(labels[found.documents], minlength=len(values))
        uses = np.bincount(labels[found.documents], found.document_uses, len(values)).astype(np.int64)
        rates = 1e6 * uses / np.maximum(np.bincount(labels, lengths), 1)
        figures = (each.tolist() for each in (sizes, matching, matching / sizes, uses, rates))
        rows += [GroupUse(column, *cells) for cells in zip(values, *figures, strict=True)]
    return rows
