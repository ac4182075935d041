"""The groups into which a corpus's columns, files and folders put its documents."""

from collections import Counter
from typing import NamedTuple, Protocol

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.spelling import plain_label


class Catalogued(Protocol):
    """A corpus, as far as its columns go."""

    @property
    def name(self) -> str: ...
    @property
    def columns(self) -> list[str]: ...
    @property
    def document_count(self) -> int: ...
    def column(self, name: str) -> list[str]: ...


class Grouping(NamedTuple):
    values: list[str]  # sorted; “North” and “north ” are one, under the commoner spelling
    labels: Ints  # each document's place in `values`
    sizes: Ints  # each value's number of documents


def groupings(corpus: Catalogued) -> dict[str, Grouping]:
    """By column, those with the fewest values first. One that has a single value groups nothing."""
    found = {name: grouping_of(corpus.column(name)) for name in corpus.columns}
    ordered = sorted(found.items(), key=lambda item: len(item[1].values))
    return {name: grouping for name, grouping in ordered if len(grouping.values) > 1}


def grouping_of(cells: list[str]) -> Grouping:
    spellings: dict[str, str] = {}
    usual = {cell: spellings.setdefault(plain_label(cell), cell) for cell, _ in Counter(cells).most_common()}
    places = {value: place for place, value in enumerate(sorted(spellings.values()))}
    labels = np.fromiter((places[usual[cell]] for cell in cells), np.int64, len(cells))
    return Grouping(list(places), labels, np.bincount(labels))
