"""What the window, the figures and the report share in showing a finding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from w2vgui.analysis.evidence.concordance import REACH, Passage, lines_at
from w2vgui.findings.finding import Chart, Finding, Series, Table
from w2vgui.findings.quotes import Quote, positions_of

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

QUOTED_COLUMNS = ("before", "word", "after")
MOST_ESTIMATES = 60  # rows of a chart
MOST_PANELS = 12
_OPENING_WORDS = 40  # of a passage that is quoted as a whole


def passages_of(corpus: "Corpus | None", quotes: Sequence[Quote]) -> list[Passage | None]:
    """None for each quote that the corpus no longer has."""
    if corpus is None:
        return [None] * len(quotes)

    def line(quote: Quote, position: int) -> Passage:
        (found,) = lines_at(corpus, [(position, 0)], _OPENING_WORDS if quote.is_passage else REACH)
        return replace(found, source=quote.source, span=(0, 0) if quote.is_passage else found.span)

    places = zip(quotes, positions_of(corpus, quotes), strict=True)
    return [None if position is None else line(quote, position) for quote, position in places]


def needs_text(table: Table) -> bool:
    return bool(table.quotes) and any(key in QUOTED_COLUMNS for key in table.keys)


def with_text(table: Table, corpus: "Corpus | None", most: int | None = None) -> Table:
    """The first rows, or all, with the columns that quote the corpus filled in."""
    table = replace(table, rows=table.rows[:most], quotes=table.quotes[:most])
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


def question_in_words(finding: Finding) -> str:
    def text(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    asked = {key: value for key, value in finding.question.items() if value not in (None, "", [])}
    return "; ".join(f"{key}: {text(value)}" for key, value in asked.items())


def panels_of(chart: Chart) -> list[tuple[list[tuple[int, Series]], Series | None]]:
    """The numbered lines of each panel, and its band. Lines that have bands of their own stand apart."""
    numbered = list(enumerate(chart.series))
    if len(chart.behind) > 1:
        return [([line], band) for line, band in zip(numbered, chart.behind, strict=True)][:MOST_PANELS]
    return [(numbered, chart.behind[0] if chart.behind else None)]


def places_of(chart: Chart) -> list[float]:
    """Where each period lies."""
    return [place or 0.0 for place in chart.x] or list(map(float, range(len(chart.labels))))


def period_ticks(chart: Chart, letters: float) -> list[tuple[float, str]]:
    """As many labels as fit side by side on an axis that is so many letters long."""
    places = places_of(chart)
    scale = letters / ((max(places, default=0) - min(places, default=0)) or 1)
    ticks: list[tuple[float, str]] = []
    for place, label in zip(places, chart.labels, strict=True):
        if not ticks or abs(place - ticks[-1][0]) * scale >= (len(label) + len(ticks[-1][1])) / 2 + 1.5:
            ticks.append((place, label))
    return ticks
