"""What the window, the figures and the report share in showing a finding."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.analysis.evidence.concordance import REACH, Passage, lines_at
from w2vgui.core.arrays import Floats
from w2vgui.core.wording import shortened
from w2vgui.findings.finding import Chart, Column, Finding, Numbers, Series, Table
from w2vgui.findings.quotes import Quote, positions_of

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

QUOTED_COLUMNS = ("before", "word", "after")
QUOTED = tuple(Column(key, key.capitalize()) for key in QUOTED_COLUMNS)
MOST_ESTIMATES = 60  # rows of a chart
LONGEST_LABEL = 36
# "" for what changes no estimate.
_LABELS = {"only": "groups", "where": "only", "at": "cut at", "k": "senses", "controls": "", "neighbours": ""}


def passages_of(corpus: "Corpus | None", quotes: Sequence[Quote]) -> list[Passage | None]:
    """None for each quote that the corpus no longer has."""
    if corpus is None:
        return [None] * len(quotes)

    def line(quote: Quote, position: int) -> Passage:
        (found,) = lines_at(corpus, [(position, 0)], REACH)
        return replace(found, source=quote.source)

    places = zip(quotes, positions_of(corpus, quotes), strict=True)
    return [None if position is None else line(quote, position) for quote, position in places]


def needs_text(table: Table) -> bool:
    return bool(table.quotes) and any(key in QUOTED_COLUMNS for key in table.keys)


def with_text(table: Table, corpus: "Corpus | None", most: int | None = None) -> Table:
    """The first rows, or all, with the columns that quote the corpus filled in."""
    table = replace(
        table, rows=table.rows[:most], quotes=table.quotes[:most], documents=table.documents[:most]
    )
    if corpus is not None and table.lacks_own_values:
        table = _with_own_values(table, corpus)
    if not needs_text(table):
        return table
    keys = table.keys
    rows = (
        tuple(
            getattr(line, key) if line and key in QUOTED_COLUMNS else value
            for key, value in zip(keys, row, strict=True)
        )
        for row, line in zip(table.rows, passages_of(corpus, table.quotes), strict=True)
    )
    return replace(table, rows=tuple(rows))


def _with_own_values(table: Table, corpus: "Corpus") -> Table:
    """A document or a column that the corpus no longer has stays empty."""
    numbers = {name: number for number, name in enumerate(corpus.catalogue.names)}
    own = [corpus.catalogue.columns.get(column.own) for column in table.columns if column.own]
    rows = (
        (
            *row[: -len(own)],
            *(values[numbers[name]] if values and name in numbers else None for values in own),
        )
        for row, name in zip(table.rows, table.documents, strict=True)
    )
    return replace(table, rows=tuple(rows))


def as_text(value: object) -> str:
    """A value of a question, as it would be typed."""
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def question_in_words(finding: Finding) -> str:
    """With each part named as in the window's forms."""
    parts = []
    for key, value in finding.question.items():
        is_pair = key in ("targets", "attributes")
        text = " against ".join(map(str, value)) if is_pair and isinstance(value, list) else as_text(value)
        if text and value is not False and (label := _LABELS.get(key, key)):
            parts.append(label if value is True else f"{label}: {text}")
    return "; ".join(parts)


def floats(values: Numbers) -> Floats:
    """NaN where a number is missing."""
    return np.array(values, float)


def panels_of(chart: Chart) -> list[tuple[list[tuple[int, Series]], Series | None]]:
    """The numbered lines of each panel, and its band. Lines that have bands of their own stand apart."""
    numbered = list(enumerate(chart.series))
    if len(chart.behind) > 1:
        return [([line], band) for line, band in zip(numbered, chart.behind, strict=True)]
    return [(numbered, chart.behind[0] if chart.behind else None)]


def places_of(chart: Chart) -> list[float]:
    """Where each period lies."""
    return [place or 0.0 for place in chart.x] or list(map(float, range(len(chart.labels))))


def period_ticks(chart: Chart, letters: float) -> list[tuple[float, str]]:
    """As many labels as fit side by side on an axis that is so many letters long, on two lines if need be."""
    places = places_of(chart)
    scale = letters / ((max(places, default=0) - min(places, default=0)) or 1)

    def fitting(labels: Iterable[str]) -> list[tuple[float, str]]:
        ticks, end = [], -np.inf
        for place, label in zip(places, labels, strict=True):
            half = max(map(len, label.split("\n"))) / 2 + 0.6
            if place * scale - half >= end:
                ticks.append((place, label))
                end = place * scale + half
        return ticks

    labels = [shortened(label, LONGEST_LABEL) for label in chart.labels]
    return max(fitting(labels), fitting(map(_on_two_lines, labels)), key=len)


def _on_two_lines(label: str) -> str:
    breaks = [at + 1 for at, letter in enumerate(label) if letter in " –"]
    at = min(breaks, key=lambda at: abs(2 * at - len(label)), default=len(label))
    return f"{label[:at].strip()}\n{label[at:]}".strip()
