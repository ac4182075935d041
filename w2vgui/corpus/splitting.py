"""One corpus as several: by a column, a file, a folder, or the dates in any of them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed
from w2vgui.corpus.dates import holds_date
from w2vgui.corpus.filters import DATE, documents_matching, scale_of

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

MAX_PARTS = 100

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


class Split(NamedTuple):
    names: list[str]
    groups: Ints  # each document's place in `names`, or -1
    notes: list[str]


def ways_to_split(corpus: "Corpus") -> list[str]:
    """The corpus's columns, and DATE if its file names hold dates and no column has that name."""
    has_dates = DATE not in corpus.columns and any(map(holds_date, set(corpus.column("file"))))
    return [*corpus.columns, DATE] if has_dates else list(corpus.columns)


def split_documents(
    corpus: "Corpus",
    by: str,
    at: Sequence[str | float] = (),
    only: Sequence[str] = (),
    where: Sequence[str] = (),
) -> Split:
    """A part for each value of the column `by`, or for each period that the dates or numbers `at` mark off.

    A period starts at its cut. `only` names the parts to keep, in order, and `where` the documents.
    """
    labels, names = _labelled(corpus, by, at)
    documents = documents_matching(corpus, where).tolist()
    sizes = Counter(labels[document] for document in documents)
    names = [name for name in names if name in sizes]
    spelt = {plain_label(name): name for name in names}
    only = [spelt.get(plain_label(name), name) for name in only]
    if unknown := [name for name in only if name not in names]:
        raise W2VError(f"{corpus.name} has no part called {unknown[0]!r}. By {by} it has: {listed(names)}.")
    kept = list(dict.fromkeys(only)) or names
    if len(kept) < 2:
        raise W2VError(
            f"Splitting {corpus.name} by {by} leaves nothing to compare, only: {listed(kept) or 'none'}."
        )
    if len(kept) > MAX_PARTS:
        raise W2VError(
            f"By {by}, {corpus.name} has {len(kept):,} parts. Keep at most {MAX_PARTS}, or cut at dates."
        )
    places, groups = {name: place for place, name in enumerate(kept)}, np.full(len(labels), -1)
    groups[documents] = [places.get(labels[document], -1) for document in documents]
    note = f"Left out {sizes['']:,} of {len(documents):,} documents, which have no usable {by}."
    return Split(kept, groups, [note] if sizes[""] else [])


def part_sizes(
    corpus: "Corpus", by: str, at: Sequence[str | float] = (), where: Sequence[str] = ()
) -> dict[str, int]:
    """In order, each part that has documents, and how many."""
    labels, names = _labelled(corpus, by, at)
    sizes = Counter(labels[document] for document in documents_matching(corpus, where).tolist())
    return {name: sizes[name] for name in names if name in sizes}


def _labelled(corpus: "Corpus", by: str, at: Sequence[str | float]) -> tuple[list[str], list[str]]:
    """Each document's part, or "" if it has none; and the parts that have documents, in order."""
    ways = {way.casefold(): way for way in (DATE, *corpus.columns)}
    way = by if by in corpus.columns else ways.get(by.casefold())
    if way is None:
        raise W2VError(
            f"{corpus.name} can't be split by {by!r}. Choose from: {listed(ways_to_split(corpus))}."
        )
    if not at and way in corpus.columns:
        return _by_value([value.strip() for value in corpus.column(way)])
    scale = scale_of(corpus, way, at)
    if not at:
        return _by_value(["" if np.isnan(year) else f"{year:.0f}" for year in np.floor(scale.earliest)])
    names, periods = scale.period_names, scale.periods().tolist()
    used = sorted(set(periods) - {-1})
    return [names[period] if period >= 0 else "" for period in periods], [names[period] for period in used]


def _by_value(values: list[str]) -> tuple[list[str], list[str]]:
    from w2vgui.corpus.grouping import grouping_of

    spellings, labels, _ = grouping_of(values)
    names = list(filter(None, spellings))
    if all(map(_NUMBER.fullmatch, names)):
        names.sort(key=float)
    return [spellings[label] for label in labels.tolist()], names
