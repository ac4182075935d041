"""A word's senses, named, counted and drawn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2vgui.analysis.evidence.uses import containing, document_edges, spread
from w2vgui.core.arrays import Flags, Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.wording import number_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.finding import Chart, Column, Detail, Finding, Part, Question, Series, Table, numbers
from w2vgui.findings.periods import Grouped
from w2vgui.findings.quotes import Quote, quotes_at
from w2vgui.findings.senses import FEWEST_USES, METHOD, SenseGraph, has_context
from w2vgui.findings.showing import QUOTED
from w2vgui.findings.uses import REFERENCES, UseSpace

_POINTS = 2000
_NEAREST = 8
_LEAN = 0.7  # how far a sense's nearest words lean away from the word's other uses
_CAPTION = "Each point is one use. The view is the one that parts the groups best, so it flatters them."


class Asked(NamedTuple):
    word: str
    k: int | None
    names: Sequence[str]
    by: Grouped | None


def sense_finding(
    space: UseSpace, uses: Ints, asked: Asked, question: Question, progress: Progress
) -> Finding:
    corpus, word, positions = space.corpus, asked.word, has_context(space, uses)
    if len(positions) < FEWEST_USES:
        raise W2VError(
            f"“{word}” has {number_of(len(positions), 'use')} among other words. Senses need {FEWEST_USES}."
        )
    graph = SenseGraph(space, positions, asked.k or 0, progress)
    groups, given = _joined(graph.groups(asked.k or graph.suggested), asked.names)
    parts = [_part(space, positions, groups == group, group, name) for group, name in enumerate(given)]
    names, quotes = [part.name for part in parts], quotes_at(corpus, positions)
    documents = containing(document_edges(corpus), positions)
    tables = [_uses(corpus, documents, [names[group] for group in groups.tolist()], quotes), _senses(parts)]
    notes = []
    if asked.by:
        counts = np.zeros((len(asked.by.names) + 1, len(names)), np.int64)  # the last row: of no group
        np.add.at(counts, (asked.by.of_document[documents], groups), 1)
        table, chart = _shares(asked.by, counts[:-1], names)
        tables.append(table)
        notes += asked.by.notes
    else:
        chart = _points(graph, groups, names, quotes)
    if lone := len(uses) - len(positions):
        notes.append(f"Left out {number_of(lone, 'use')} with no known word nearby.")
    return Finding(
        "senses",
        f"Senses of {word}" + (f" by {asked.by.column}" if asked.by else ""),
        question,
        _verdict(asked, parts, len(positions), graph.suggested),
        tuple(tables),
        chart,
        (Detail(word, tuple(parts)),),
        tuple(notes),
        METHOD,
        REFERENCES[:1],
        {"uses": len(positions), "senses": len(parts), "suggested": graph.suggested},
    )


def _joined(groups: Ints, names: Sequence[str]) -> tuple[Ints, list[str]]:
    """Groups that were given the same name become one. A group without one has ""."""
    count = int(groups.max()) + 1
    if len(names) > count:
        raise W2VError(f"There are {len(names)} names for {number_of(count, 'sense')}.")
    names = [*names, *[""] * (count - len(names))]
    firsts = [names.index(name) if name else group for group, name in enumerate(names)]
    kept, numbers = np.unique(firsts, return_inverse=True)
    return numbers[groups], [names[first] for first in kept]


def _part(space: UseSpace, positions: Ints, is_own: Flags, group: int, name: str) -> Part:
    own, others = positions[is_own], positions[~is_own]
    against = space.centre + (_LEAN * (space.mean(others) - space.centre) if len(others) else 0)
    nearest = tuple(dict(space.nearest_words(own, _NEAREST, against=against)))
    quotes = quotes_at(space.corpus, space.typical_uses(own, against=against))
    return Part(name or f"{group + 1} {', '.join(nearest[:3])}".strip(), len(own), nearest, quotes)


def _uses(corpus: Corpus, documents: Ints, senses: list[str], quotes: tuple[Quote, ...]) -> Table:
    rows = ((quote.source, sense, None, None, None) for quote, sense in zip(quotes, senses, strict=True))
    table = Table(
        "Uses", (Column("source", "Source"), Column("sense", "Sense"), *QUOTED), tuple(rows), quotes
    )
    return table.with_own_columns(corpus, documents.tolist())


def _senses(parts: list[Part]) -> Table:
    total = sum(part.uses or 0 for part in parts)
    columns = [Column("sense", "Sense"), Column("uses", "Uses"), Column("share", "Share", ".0%")]
    rows = ((part.name, part.uses, (part.uses or 0) / total, " ".join(part.nearest)) for part in parts)
    return Table.of("Senses", [*columns, Column("nearest", "Nearest words")], rows)


def _points(graph: SenseGraph, groups: Ints, names: list[str], quotes: tuple[Quote, ...]) -> Chart:
    shown, (x, y) = spread(np.arange(len(groups)), _POINTS), graph.plane(groups).T
    series = (
        Series.of(name, y[own], x=x[own], quotes=[quotes[i] for i in own.tolist()])
        for name, own in ((name, shown[groups[shown] == group]) for group, name in enumerate(names))
    )
    thinned = f" {len(shown):,} of {len(groups):,} are drawn." * (len(shown) < len(groups))
    return Chart("points", tuple(series), caption=_CAPTION + thinned)


def _shares(by: Grouped, counts: Ints, names: list[str]) -> tuple[Table, Chart]:
    """`counts` has a row for each group or period, and a column for each sense."""
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals, totals, np.nan)
    columns = [Column("group", by.column), Column("sense", "Sense"), Column("uses", "Uses")]
    columns.append(Column("share", "Share", ".0%", "Of the word's uses in this group or period."))
    rows = (
        (part, name, counts[group, sense], shares[group, sense])
        for sense, name in enumerate(names)
        for group, part in enumerate(by.names)
    )
    chart = Chart(
        "estimates" if by.middles is None else "lines",
        tuple(map(Series.of, names, 100 * shares.T)),
        tuple(by.names),
        "Share of the uses (%)",
        by.column,
        numbers(() if by.middles is None else by.middles),
        reference=0,
        caption=f"Each rests on {totals.min():,} to {totals.max():,} uses. They are counts, with no test.",
    )
    return Table.of(f"By {by.column}", columns, rows), chart


def _verdict(asked: Asked, parts: list[Part], uses: int, suggested: int) -> str:
    subject = f"The {uses:,} uses of “{asked.word}”"
    if len(parts) == suggested == 1:
        return f"{subject} show one sense: they fall into no clearly separate groups."
    shares = "; ".join(f"{part.name} ({(part.uses or 0) / uses:.0%})" for part in parts)
    advice = "A group may be a subject or a set phrase, so read its passages."
    if len(parts) != suggested:
        advice = f"The suggested number is {suggested}. {advice}"
    return f"{subject} fall into {number_of(len(parts), 'group')}: {shares}. {advice}"
