"""What the report shows of one finding."""

from typing import TYPE_CHECKING, NamedTuple

from w2vgui.analysis.evidence.concordance import Passage
from w2vgui.core.figures import as_image
from w2vgui.findings.finding import Detail, Finding, Part, Table
from w2vgui.findings.kept import digest_of
from w2vgui.findings.showing import needs_text, passages_of, question_in_words, with_text
from w2vgui.report.finding_figure import finding_figure
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_WHOLE_UP_TO, _ROWS_OF_LONGER, _QUOTED_ROWS = 60, 20, 10
_DETAILS, _PASSAGES = 12, 2


class ShownTable(NamedTuple):
    caption: str
    titles: list[str]
    is_number: list[bool]
    rows: list[list[str]]


class FindingSection(NamedTuple):
    finding: Finding
    question: str
    figure: str
    tables: list[ShownTable]
    details: list[tuple[Detail, list[tuple[Part, list[Passage]]]]]
    is_earlier: bool


def finding_section(finding: Finding, embedding: Embedding, corpus: "Corpus | None") -> FindingSection:
    """With no corpus, it quotes nothing."""

    def quoted(part: Part) -> tuple[Part, list[Passage]]:
        return part, list(filter(None, passages_of(corpus, part.quotes[:_PASSAGES])))

    tables = sorted(finding.tables, key=needs_text)  # the summaries come before the passages
    return FindingSection(
        finding,
        question_in_words(finding),
        as_image(finding_figure(finding)) if finding.chart else "",
        [_shown(table, corpus) for table in tables if _has_use(table, corpus)],
        [(detail, list(map(quoted, detail.parts))) for detail in finding.details[:_DETAILS]],
        finding.model_digest != digest_of(embedding),
    )


def _has_use(table: Table, corpus: "Corpus | None") -> bool:
    """A list of passages says nothing without their text."""
    return bool(table.rows) and (corpus is not None or not needs_text(table))


def _shown(table: Table, corpus: "Corpus | None") -> ShownTable:
    whole, part = (_QUOTED_ROWS,) * 2 if needs_text(table) else (_WHOLE_UP_TO, _ROWS_OF_LONGER)
    is_long = len(table.rows) > whole
    rows = with_text(table, corpus, part if is_long else None).rows
    columns = [(at, column) for at, column in enumerate(table.columns) if column.title]
    cut = f": the first {len(rows)} of {len(table.rows):,} rows. The project has them all." if is_long else ""
    return ShownTable(
        table.title + cut,
        [column.title for _, column in columns],
        [table.holds_numbers(at) for at, _ in columns],
        [[column.text(row[at]) for at, column in columns] for row in rows],
    )
