"""A corpus in order of time: which column tells it, and where the periods start."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, pairwise

import numpy as np

from w2vgui.analysis.evidence.uses import document_edges
from w2vgui.core.arrays import Flags, Floats, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed, number_of
from w2vgui.corpus.citations import date_columns
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.dates import Scale, day_of, holds_date, in_years
from w2vgui.corpus.filters import are_matching, scale_of
from w2vgui.corpus.splitting import part_sizes, split_documents, ways_to_split
from w2vgui.findings.units import FEWEST_DOCUMENTS

_FEWEST_PERIODS, _MOST_PERIODS = 5, 10  # that automatic cuts aim for, on a small text and on a large one
_WORDS_IN_A_PERIOD = 100_000
_THIN = 0.4  # a period with less than this share of the mean number of words joins a neighbour
_MOST_CUTS = 40  # before thin periods are joined
_MOST_LEVELS = 12  # a column with more different numbers is cut into ranges
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_UNBALANCED = 0.25  # standard deviations between two groups' mean dates


@dataclass(frozen=True, eq=False)
class Periods:
    column: str
    of_document: Ints  # from 0, or -1 for a document that is left out
    names: list[str]  # by the cuts that were given, or else by their first and last values, as 1790–1824
    middles: Floats
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Grouped:
    column: str
    names: list[str]
    of_document: Ints  # or -1
    notes: list[str]
    middles: Floats | None = None  # where the groups lie, if they are periods or ranges
    ratings: Floats | None = None  # of each document, if the column has numbers that are not dates


def are_numbers(values: Collection[str]) -> bool:
    return bool(values) and all(map(_NUMBER.fullmatch, values))


def grouped(corpus: Corpus, by: str, at: Sequence[str | float], where: Sequence[str]) -> Grouped:
    """By the column's values; or by periods or ranges, if it is cut or has many dates or numbers."""
    values, is_time = part_sizes(corpus, by), tells_time(corpus, by)
    is_numeric = are_numbers(values)
    ratings = scale_of(corpus, by).earliest if is_numeric and not is_time else None
    if at or ((is_time or is_numeric) and len(values) > _MOST_LEVELS):
        periods = periods_of(corpus, by, at, are_matching(corpus, where))
        return Grouped(by, periods.names, periods.of_document, periods.notes, periods.middles, ratings)
    names, groups, notes = split_documents(corpus, by, where=where)
    middles = np.array(names, float) if is_time and is_numeric else None
    return Grouped(by, names, groups, notes, middles, ratings)


def dates_differ(corpus: Corpus, by: str, pair: Mapping[str, Flags]) -> list[str]:
    """A note, if the documents of two groups are of different times."""
    columns = time_columns(corpus)
    if not columns or tells_time(corpus, by):
        return []
    try:
        years = scale_of(corpus, columns[0]).earliest
    except W2VError:  # dates that can't be read are no reason to refuse a question about something else
        return []
    first, second = (years[own & ~np.isnan(years)] for own in pair.values())
    if not (len(first) and len(second)):
        return []
    if abs(first.mean() - second.mean()) <= _UNBALANCED * np.sqrt((first.var() + second.var()) / 2):
        return []
    days = [day_of(each.mean()).isoformat() for each in (first, second)]
    letters = 4 if days[0][:4] != days[1][:4] else 10
    means = " and ".join(f"{day[:letters]} for {name}" for day, name in zip(days, pair, strict=True))
    return [f"The groups also differ in date, which may explain a difference: the mean is {means}."]


def time_columns(corpus: Corpus) -> list[str]:
    """Those that hold dates, the likeliest first. "date" may stand for the dates in the file names."""
    titles = date_columns(corpus.catalogue) + [
        way for way in ways_to_split(corpus) if way not in corpus.columns
    ]
    return titles + ["folder"] * any(map(holds_date, set(corpus.column("folder"))))


def tells_time(corpus: Corpus, column: str) -> bool:
    return plain_label(column) in map(plain_label, time_columns(corpus))


def periods_of(corpus: Corpus, column: str, cuts: Sequence[str | float], kept: Flags) -> Periods:
    """Of the `kept` documents. A period starts at each cut; without any, they are round and not too thin."""
    if not (column := column or next(iter(time_columns(corpus)), "")):
        raise W2VError(
            f"{corpus.name} has no dates in its columns or file names. Join a table that has them, "
            f"or choose a column of numbers. It has: {listed(corpus.columns)}."
        )
    scale, lengths = scale_of(corpus, column, cuts), np.diff(document_edges(corpus))
    asked, kept = int(kept.sum()), kept & (lengths > 0) & ~np.isnan(scale.earliest)
    numbers = scale.periods()[kept] if cuts or not kept.any() else _automatic(scale, kept, lengths[kept])
    used, numbers = np.unique(numbers, return_inverse=True)
    if len(used) < 2:
        advice = "Cut it elsewhere" if cuts else "Choose another column, or keep more documents"
        raise W2VError(f"By {column}, the text falls into fewer than two periods. {advice}.")
    of_document = np.full(len(kept), -1)
    of_document[kept] = numbers
    times = scale.earliest[kept]
    if cuts:
        names = [scale.period_names[period] for period in used]
    else:
        names = _names(scale, [times[numbers == period] for period in range(len(used))])
    middles = np.bincount(numbers, times * lengths[kept]) / np.bincount(numbers, lengths[kept])
    note = f"Left out {number_of(asked - len(times), 'document')} with no usable {column}, or no words."
    return Periods(column, of_document, names, middles, [note] * (asked > len(times)))


def _automatic(scale: Scale, kept: Flags, lengths: Ints) -> Ints:
    """By the shortest round step that leaves no more periods than the text can fill."""
    earliest, latest = scale.earliest[kept], scale.latest[kept]
    most = np.clip(lengths.sum() // _WORDS_IN_A_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS)
    for cuts in _round_cuts(earliest.min(), earliest.max(), scale.are_dates):
        numbers: Ints = np.searchsorted(cuts, earliest, "right")
        is_clear = (numbers == np.searchsorted(cuts, latest, "right")).all()  # no cut splits a cell's year
        if is_clear and (numbers := _thickened(numbers, lengths)).max() < most:
            return numbers
    return np.zeros(len(lengths), np.int64)


def _round_cuts(first: float, last: float, are_dates: bool) -> Iterator[Floats]:
    """Ever fewer."""
    if first == last:
        return
    if are_dates and last - first < _MOST_CUTS:
        days = [day_of(first) + timedelta(n) for n in range((day_of(last) - day_of(first)).days + 1)]
        months = [day for day in days if day.day == 1]
        seasons = ([day for day in months if (day.month - 1) % step == 0] for step in (1, 3, 6))
        for starts in (days, [day for day in days if not day.weekday()], *seasons):
            if len(starts) <= _MOST_CUTS:
                yield np.array(list(map(in_years, starts)))
    for power in count(0 if are_dates else int(np.log10(last - first)) - 2):
        for step in 10.0**power * np.array([1, 2, 2.5, 5] if power > 0 else [1, 2, 5]):
            if step > 10 * max(last - first, are_dates):
                return
            if last - first <= step * _MOST_CUTS:
                yield (np.arange(first // step, last // step + 2) * step).round(12)


def _thickened(numbers: Ints, lengths: Ints) -> Ints:
    """Each thin period, the thinnest first, joins its smaller neighbour."""
    numbers = np.unique(numbers, return_inverse=True)[1]
    least_words = _THIN * lengths.sum() / (numbers.max() + 1)
    least_documents = FEWEST_DOCUMENTS if len(lengths) >= _FEWEST_PERIODS * FEWEST_DOCUMENTS else 1
    while numbers.max() > 1:
        fill = np.minimum(np.bincount(numbers, lengths) / least_words, np.bincount(numbers) / least_documents)
        if fill[thin := int(fill.argmin())] >= 1:
            break
        before, after = np.pad(fill, 1, constant_values=np.inf)[[thin, thin + 2]]
        numbers = numbers - (numbers >= thin + (after < before))
    return numbers


def _names(scale: Scale, times: list[Floats]) -> list[str]:
    """Dates are written only as fully as it takes to tell the periods apart."""
    ends = [(float(each.min()), float(each.max())) for each in times]
    if not scale.are_dates:
        return ["–".join(dict.fromkeys(f"{end:.10g}" for end in pair)) for pair in ends]
    for letters in (4, 7, 10):
        texts = [[day_of(end).isoformat()[:letters] for end in pair] for pair in ends]
        if all(before[1] != after[0] for before, after in pairwise(texts)):
            break
    return [("–" if letters == 4 else " to ").join(dict.fromkeys(pair)) for pair in texts]
