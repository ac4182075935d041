"""Scores as a finding: a row for each document, a mean for each group, and the passages at both ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from w2vgui.analysis.evidence.entries import occurrences
from w2vgui.analysis.evidence.uses import containing, counts_between, document_edges
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.wording import listed, number_of
from w2vgui.findings.concept import Concept, strongest_words
from w2vgui.findings.finding import (
    Cell,
    Chart,
    Column,
    Detail,
    Finding,
    Part,
    Question,
    Series,
    Table,
    numbers,
)
from w2vgui.findings.periods import Grouped, dates_differ
from w2vgui.findings.quotes import quotes_at
from w2vgui.findings.scores import Means, Scorer, auc, independent_units, spearman
from w2vgui.findings.showing import QUOTED
from w2vgui.findings.units import BLOCKS, DOCUMENTS, nested_columns, units_of
from w2vgui.findings.uses import REFERENCES, UseSpace
from w2vgui.vectors.search import best

_LONG_ENOUGH = 20  # words, for a passage to be shown as one of the highest or lowest
_LISTED, _QUOTED, _WORDS, _DRAWN = 50, 5, 12, 8  # at each end: passages, those beside the chart, words, rows
_FEWEST_RATED = 10  # documents

_SOURCE = Column("source", "Source")
_SCORE = Column("score", "Score", "+.3f", "0 is the mean of the whole text.")
_FIGURES = (
    Column("words", "Words", ","),
    Column("matches", "Matches", ",", "Uses of the concept's own words, of either pole."),
    Column("per_million", "Per million", ",.0f"),
    _SCORE,
)
_GROUPS = (
    Column("group", "Group"),
    Column("documents", "Documents", ","),
    Column("units", "Units", ","),
    _SCORE,
    Column("low", "Low", "+.3f"),
    Column("high", "High", "+.3f"),
)


class Scores:
    def __init__(self, space: UseSpace, concept: Concept, documents: Ints) -> None:
        self.space, self.corpus, self.concept, self.documents = space, space.corpus, concept, documents
        self.scorer, edges = Scorer(space, concept), document_edges(space.corpus)
        found = {sign: occurrences(self.corpus, concept.pole(sign)).spans.starts for sign in (1, -1)}
        self.matches = np.union1d(*found.values())
        self.of_documents = self.scorer.between(edges)
        balance = sum(sign * counts_between(starts, edges) for sign, starts in found.items())
        self.counted = balance / np.maximum(np.diff(edges), 1)  # what a plain word count would make of them
        self.of_passages = self.scorer.between(self.corpus.tokens.passage_starts)
        self.homes = containing(self.corpus.document_starts, np.arange(len(self.of_passages)))
        self.passages = np.flatnonzero(np.isin(self.homes, documents))

    def finding(
        self, question: Question, groups: Grouped | None, unit: str | None, by_passage: bool
    ) -> Finding:
        # Without an opposite pole, the lowest passages are merely about something else.
        ends = {sign: self._end(sign) for sign in (1, -1) if self.concept.pole(sign)}
        parts = (
            Part("High scores" if sign > 0 else "Low scores", None, self._movers(sign), end.quotes[:_QUOTED])
            for sign, end in ends.items()
        )
        notes = [*self.concept.notes]
        if unscored := int(np.isnan(self.of_documents[self.documents]).sum()):
            notes.append(f"No word with a vector, and so no score: {number_of(unscored, 'document')}.")
        matching = np.count_nonzero(counts_between(self.matches, document_edges(self.corpus))[self.documents])
        finding = Finding(
            "score",
            f"Scores for {self.concept.in_words(3)}",
            question,
            f"Scored {number_of(len(self.documents), 'document')}, {matching:,} with a word of the concept.",
            (self._passage_table() if by_passage else self._document_table(), *ends.values()),
            self._extremes(),
            (
                Detail(
                    "", tuple(parts), "The words listed move the scores most. Read passages to check them."
                ),
            ),
            tuple(notes),
            _method(self.concept),
            REFERENCES[:1],
        )
        return self._with_groups(finding, groups, unit) if groups else finding

    def _document_table(self) -> Table:
        names = [self.corpus.document_name(document) for document in self.documents.tolist()]
        figures = self._figures(document_edges(self.corpus), self.of_documents, self.documents)
        return self._table("Documents", [_SOURCE, *_FIGURES], [names, *figures], self.documents)

    def _passage_table(self) -> Table:
        corpus, passages, homes = self.corpus, self.passages, self.homes[self.passages]
        cells = [
            [corpus.document_name(document) for document in homes.tolist()],
            (passages - corpus.document_starts[homes] + 1).tolist(),
            *self._figures(corpus.tokens.passage_starts, self.of_passages, passages),
            *[[None] * len(passages)] * len(QUOTED),
        ]
        table = self._table(
            "Passages", [_SOURCE, Column("passage", "Passage"), *_FIGURES, *QUOTED], cells, homes
        )
        strongest = strongest_words(self.space, np.abs(self.scorer.values) * self.space.weights, passages)
        return replace(table, quotes=quotes_at(corpus, strongest))

    def _figures(self, edges: Ints, scores: Floats, chosen: Ints) -> list[Sequence[Cell]]:
        words, matches = np.diff(edges)[chosen], counts_between(self.matches, edges)[chosen]
        rates = 1e6 * matches / np.maximum(words, 1)
        return [words.tolist(), matches.tolist(), rates.tolist(), numbers(scores[chosen].tolist())]

    def _table(self, title: str, columns: list[Column], cells: Sequence[Any], documents: Ints) -> Table:
        """With the documents' own columns after the rest."""
        table = Table(title, tuple(columns), tuple(zip(*cells, strict=True)))
        return table.with_own_columns(self.corpus, documents.tolist())

    def _end(self, sign: int) -> Table:
        """A very short passage reaches any score by one word, so those are passed over."""
        lengths = np.diff(self.corpus.tokens.passage_starts)[self.passages]
        among = self.passages[lengths >= min(_LONG_ENOUGH, np.median(lengths) if len(lengths) else 0)]
        found = among[best(np.nan_to_num(sign * self.of_passages[among], nan=-np.inf), _LISTED)]
        values = sign * self.scorer.values * self.space.weights
        quotes = quotes_at(self.corpus, strongest_words(self.space, values, found))
        rows = (
            (quote.source, score, None, None, None)
            for quote, score in zip(quotes, self.of_passages[found], strict=True)
        )
        return Table.of("Highest" if sign > 0 else "Lowest", (_SOURCE, _SCORE, *QUOTED), rows, quotes)

    def _movers(self, sign: int) -> tuple[str, ...]:
        """The words that add most to the differences between texts."""
        pulls = sign * self.scorer.values * np.sqrt(self.scorer.shares * self.space.weights)
        return tuple(self.corpus.vocabulary.words[i] for i in self.space.word_ids[best(pulls, _WORDS)])

    def _extremes(self) -> Chart | None:
        scored = self.documents[np.isfinite(self.of_documents[self.documents])]
        order = scored[np.argsort(-self.of_documents[scored], kind="stable")].tolist()
        shown = list(dict.fromkeys([*order[:_DRAWN], *order[-_DRAWN:]]))
        series, labels = Series.of("Score", self.of_documents[shown]), tuple(map(self.corpus.citation, shown))
        caption = "The highest and lowest documents. 0 is the mean of the whole text."
        return Chart("estimates", (series,), labels, "Score", reference=0, caption=caption) if shown else None

    def _with_groups(self, finding: Finding, groups: Grouped, unit: str | None) -> Finding:
        names, units = groups.names, independent_units(self.corpus, groups.of_document, unit)
        means = Means.of(self.scorer.of_units(units), units.groups, len(names))
        sizes = np.bincount(groups.of_document + 1, minlength=len(names) + 1)[1:]
        rows = zip(names, sizes, means.units, means.means, means.low, means.high, strict=True)
        kind = units.in_words
        is_ordered = groups.middles is not None or groups.ratings is not None
        order = np.arange(len(names)) if is_ordered else np.argsort(-means.means, kind="stable")
        chart = Chart(
            "estimates" if groups.middles is None else "lines",
            (Series.of("Mean score", means.means[order], means.low[order], means.high[order]),),
            tuple(names[group] for group in order.tolist()),
            "Mean score",
            groups.column,
            numbers(() if groups.middles is None else groups.middles),
            reference=0,
            caption=f"Means with 95% intervals; the units are {kind}. 0 is the mean of the whole text.",
        )
        agreement, summary = self._agreement(groups)
        pair, cautions = _extreme_groups(means), []
        spans = [_span(names, means, pair)]
        if pair:
            own = {names[group]: groups.of_document == group for group in pair}
            cautions = dates_differ(self.corpus, groups.column, own)
            if units.kind == DOCUMENTS:
                spans.append(self._by_nested_column(groups, means, pair))
        intervals = f" Each group's mean is over {kind}, with a 95% interval from Student's t."
        return replace(
            finding,
            name=f"{finding.name} by {groups.column}",
            verdict=" ".join(filter(None, [finding.verdict, *spans, agreement])),
            tables=(finding.table, Table.of("Groups", _GROUPS, rows), *finding.tables[1:]),
            chart=chart,
            notes=(*finding.notes, *groups.notes, *_notes(groups, means, units.kind), *cautions),
            method=finding.method + intervals,
            summary=summary,
        )

    def _by_nested_column(self, groups: Grouped, means: Means, pair: Sequence[int]) -> str:
        """One speaker's documents are alike, so intervals over documents may be too narrow."""
        for column in nested_columns(self.corpus, groups.of_document)[:1]:
            units = units_of(self.corpus, groups.of_document, column)
            wider = Means.of(self.scorer.of_units(units), units.groups, len(groups.names))
            were_apart, are_apart = (each.low[pair[0]] > each.high[pair[1]] for each in (means, wider))
            intervals = " and ".join(_interval(wider, group) or "none" for group in pair)
            doubt = f" {units.doubt}" if were_apart and not are_apart else ""
            return f"With each {column} as one unit, the intervals are {intervals}.{doubt}"
        return ""

    def _agreement(self, groups: Grouped) -> tuple[str, dict[str, Cell]]:
        """With two groups or with numbers, beside what counting the concept's own words achieves."""
        kept = (groups.of_document >= 0) & np.isfinite(self.of_documents)
        labels, both = groups.of_document[kept], (self.of_documents[kept], self.counted[kept])
        if len(labels) < _FEWEST_RATED or len(set(labels.tolist())) < 2:
            return "", {}
        if len(groups.names) == 2 and (groups.ratings is None or groups.middles is None):
            high = int(auc(both[0], labels == 1) >= 0.5)
            ours, counted = (auc(each, labels == high) for each in both)
            return (
                f"A document of “{groups.names[high]}” outscores one of “{groups.names[1 - high]}” in "
                f"{ours:.0%} of pairs (AUC {ours:.3f}; counting the words alone gives {counted:.3f})."
            ), {"auc": ours, "auc_of_counts": counted, "higher": groups.names[high]}
        if groups.ratings is None:
            return "", {}
        ours, counted = (spearman(each, groups.ratings[kept]) for each in both)
        return (
            f"The rank correlation with {groups.column} is {ours:+.2f} "
            f"(counting the words alone gives {counted:+.2f})."
        ), {"spearman": ours, "spearman_of_counts": counted}


def _extreme_groups(means: Means) -> list[int]:
    """The highest and the lowest, unless no two differ."""
    if np.isfinite(means.means).sum() < 2:
        return []
    top, bottom = int(np.nanargmax(means.means)), int(np.nanargmin(means.means))
    return [top, bottom] if top != bottom else []


def _interval(means: Means, group: int) -> str:
    return f"{means.low[group]:+.3f} to {means.high[group]:+.3f}" if np.isfinite(means.low[group]) else ""


def _span(names: list[str], means: Means, pair: Sequence[int]) -> str:
    def described(group: int) -> str:
        interval = _interval(means, group)
        return f"{names[group]} ({means.means[group]:+.3f}{interval and f', 95% interval {interval}'})"

    return "The mean is highest for {} and lowest for {}.".format(*map(described, pair)) if pair else ""


def _notes(groups: Grouped, means: Means, kind: str) -> Iterator[str]:
    if alone := [name for name, units in zip(groups.names, means.units, strict=True) if units == 1]:
        yield f"A single unit gives no interval: {listed(alone, 4)}."
    if kind == BLOCKS:
        yield f"The groups have few documents, so the intervals come from {BLOCKS}, and hold for these texts."


def _method(concept: Concept) -> str:
    floor = "" if concept.pole(-1) else " and at least 0"
    return (
        f"The concept was {concept.in_words(1000)}. Its direction was the mean of these unit vectors, with "
        "any opposite pole subtracted. Each word's value was its cosine with that direction, less the mean "
        f"cosine of the running text{floor}, cubed, and standardised over the running text. A text's score "
        "was the mean of its words' values, with common words weighted down (Arora, Liang and Ma 2017)."
    )
