"""From conditions on columns to the documents that meet them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Flags, Ints
from w2vgui.core.conditions import Condition, in_words
from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed, shortened
from w2vgui.corpus.grouping import Catalogued, grouping_of

if TYPE_CHECKING:
    from w2vgui.corpus.dates import Scale

DATE = "date"  # stands for the dates in the file names, unless a column has this title


def documents_matching(corpus: Catalogued, where: str | Iterable[str | Condition]) -> Ints:
    """In order, and at least one. The values that a column is to equal are alternatives; all else must hold.

    A document that has no date or number is outside every range.
    """
    conditions = [
        each if isinstance(each, Condition) else Condition.parse(each, corpus.columns)
        for each in ([where] if isinstance(where, str) else where)
    ]
    tests: dict[object, Flags] = {}
    for each in conditions:
        key = each.column if each.sign == "=" else each
        tests[key] = tests.get(key, False) | _meets(corpus, each)
    kept = np.flatnonzero(np.all([np.ones(corpus.document_count, bool), *tests.values()], axis=0))
    if conditions and not len(kept):
        raise W2VError(f"{corpus.name} has no document with {in_words(conditions)}.")
    return kept


def are_matching(corpus: Catalogued, where: str | Iterable[str | Condition]) -> Flags:
    """For each document."""
    return np.isin(np.arange(corpus.document_count), documents_matching(corpus, where))


def scale_of(corpus: Catalogued, column: str, cuts: Iterable[str | float] = ()) -> "Scale":
    """The documents' dates or numbers, of which there must be some."""
    from w2vgui.corpus.dates import read_scale

    in_names = plain_label(column) == DATE and DATE not in map(plain_label, corpus.columns)
    where = "the file names" if in_names else f"the column {column}"
    scale = read_scale(corpus.column("file" if in_names else column), cuts, where)
    if np.isnan(scale.earliest).all():
        raise W2VError(f"{corpus.name} has no dates or numbers, such as 1851 or 2020-03-15, in {where}.")
    return scale


def _meets(corpus: Catalogued, condition: Condition) -> Flags:
    column, sign, value = condition
    if condition.is_range:
        scale = scale_of(corpus, column, [value])
        sides = (scale.cut_at_end() if sign in ("<=", ">") else scale).periods()
        return sides == sign.startswith(">")
    values, labels, sizes = grouping_of(corpus.column(column))
    spellings = list(map(plain_label, values))
    if plain_label(value) not in spellings:  # a misspelt value must not change the corpus unseen
        known = listed([f"“{shortened(values[i], 40)}”" for i in np.argsort(-sizes, kind="stable")])
        raise W2VError(f"{corpus.name} has no document with {column} = {value}. It has: {known}.")
    return (labels == spellings.index(plain_label(value))) == (sign == "=")
