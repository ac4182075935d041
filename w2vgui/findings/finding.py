"""One description of any finding. Saving, drawing, printing and the report know only what is here.

All of it is plain Python values, with None for a number that is missing, and none of the corpus's text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import TYPE_CHECKING, Any, Literal

from w2vgui.findings.quotes import Quote

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

Cell = str | bool | int | float | None
Question = dict[str, Cell | list[Cell]]
Numbers = tuple[float | None, ...]
_NUMBER_FORMAT = re.compile(r"[+]?,?\.[0-9][efg%]|[+]?,")


def cell(value: Any) -> Cell:
    """A NumPy scalar as Python's own, and NaN as None."""
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not isfinite(value) else value


def numbers(values: Iterable[Any]) -> Numbers:
    return tuple(None if cell(value) is None else float(value) for value in values)


@dataclass(frozen=True)
class Column:
    key: str  # its name in CSV and JSON
    title: str = ""  # its name in the window and the report, which leave out a column that has none
    format: str = ""  # there, of its numbers
    tip: str = ""
    own: str = ""  # the column of the corpus that it repeats, whose values a project doesn't keep

    def text(self, value: Cell) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or isinstance(value, str):
            return value or ""
        usual = "," if isinstance(value, int) else ".4g"
        wanted = self.format if _NUMBER_FORMAT.fullmatch(self.format) else usual
        return format(value, re.sub(r"^\+?(?=,?\.)", r"\g<0>z", wanted))  # z: no minus on a zero


@dataclass(frozen=True)
class Table:
    """A row with a quote opens it. Its columns "before", "word" and "after" are stored empty, and filled
    from the corpus when the table is shown. In any other table, "word" names the row's `Detail`.
    """

    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    quotes: tuple[Quote, ...] = ()  # none, or one for each row
    documents: tuple[str, ...] = ()  # likewise, by name, if it has the documents' own columns

    def __repr__(self) -> str:
        return f"<Table {self.title!r}: {len(self.rows):,} rows of {', '.join(self.keys)}>"

    @classmethod
    def of(
        cls,
        title: str,
        columns: Iterable[Column],
        rows: Iterable[Iterable[Any]],
        quotes: Iterable[Quote] = (),
    ) -> "Table":
        return cls(title, tuple(columns), tuple(tuple(map(cell, row)) for row in rows), tuple(quotes))

    @property
    def is_sound(self) -> bool:
        is_square = all(len(row) == len(self.columns) for row in self.rows)
        return is_square and {len(self.quotes), len(self.documents)} <= {0, len(self.rows)}

    @property
    def keys(self) -> list[str]:
        return [column.key for column in self.columns]

    def take(self, places: Sequence[int]) -> "Table":
        rows, quotes, documents = (
            tuple(each[at] for at in places) if each else ()
            for each in (self.rows, self.quotes, self.documents)
        )
        return replace(self, rows=rows, quotes=quotes, documents=documents)  # type: ignore[arg-type]

    def with_own_columns(self, corpus: "Corpus", documents: Sequence[int]) -> "Table":
        """Each row followed by the columns of its document."""
        keys, own = corpus.columns_beside(self.keys), list(map(corpus.column, corpus.columns))
        return replace(
            self,
            columns=(
                *self.columns,
                *(Column(key, own=name) for key, name in zip(keys, corpus.columns, strict=True)),
            ),
            rows=tuple(
                (*row, *(values[at] for values in own)) for row, at in zip(self.rows, documents, strict=True)
            ),
            documents=tuple(map(corpus.document_name, documents)),
        )

    def without_own_values(self) -> "Table":
        """As it is saved: a document's columns may be as private as its text."""
        count = sum(bool(column.own) for column in self.columns)
        return (
            replace(self, rows=tuple(row[:-count] + (None,) * count for row in self.rows)) if count else self
        )

    @property
    def lacks_own_values(self) -> bool:
        return bool(self.documents and self.columns[-1].own) and self.rows[0][-1] is None

    def holds_numbers(self, column: int) -> bool:
        first = next((row[column] for row in self.rows if row[column] is not None), "")
        return not isinstance(first, str | bool)

    def records(self) -> Iterator[dict[str, Cell]]:
        keys = self.keys
        return (dict(zip(keys, row, strict=True)) for row in self.rows)


@dataclass(frozen=True)
class Series:
    """Values with their intervals: one for each of the chart's labels, or for each of its own `x`."""

    name: str
    values: Numbers
    low: Numbers = ()
    high: Numbers = ()
    x: Numbers = ()  # of points
    quotes: tuple[Quote, ...] = ()  # of points: none, or one for each

    @classmethod
    def of(
        cls,
        name: str,
        values: Iterable[Any],
        low: Iterable[Any] = (),
        high: Iterable[Any] = (),
        x: Iterable[Any] = (),
        quotes: Iterable[Quote] = (),
    ) -> "Series":
        return cls(name, numbers(values), numbers(low), numbers(high), numbers(x), tuple(quotes))


@dataclass(frozen=True)
class Chart:
    """Estimates have a row for each label, lines a period for each, and points a group for each series.

    An estimate belongs to the series that has a value in its row, so series can tell rows apart.
    """

    shape: Literal["estimates", "lines", "points"]
    series: tuple[Series, ...]
    labels: tuple[str, ...] = ()
    measure: str = ""  # the title of the values' axis
    across: str = ""  # the title of the other axis
    x: Numbers = ()  # where the periods lie; without it they are evenly spaced
    behind: tuple[Series, ...] = ()  # grey bands behind the lines: one for all, or one for each series
    reference: float | None = None  # a value that is ruled, such as no effect
    caption: str = ""  # what the marks and bands mean

    @property
    def is_sound(self) -> bool:
        def fits(series: Series, needed: Numbers) -> bool:
            size = len(series.x if self.shape == "points" else self.labels)
            optional = {len(series.low), len(series.quotes)}
            return len(needed) == size and optional <= {0, size} and len(series.low) == len(series.high)

        return (
            all(fits(series, series.values) for series in self.series)
            and all(fits(band, band.low) for band in self.behind)
            and len(self.behind) in (0, 1, len(self.series))
            and len(self.x) in (0, len(self.labels))
        )


@dataclass(frozen=True)
class Part:
    """A group, a period or a sense."""

    name: str
    uses: int | None = None
    nearest: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()  # the most typical first


@dataclass(frozen=True)
class Detail:
    """What to read about one word, or about the finding as a whole."""

    word: str
    parts: tuple[Part, ...]
    remark: str = ""  # such as that it has too few uses


@dataclass(frozen=True, repr=False)
class Finding:
    kind: str  # the name of its command and its Python function
    name: str
    question: Question  # that function's arguments, but for the model
    verdict: str
    tables: tuple[Table, ...]  # at least one; the first is printed and exported
    chart: Chart | None = None
    details: tuple[Detail, ...] = ()
    notes: tuple[str, ...] = ()
    method: str = ""  # a paragraph for a paper
    references: tuple[str, ...] = ()
    summary: dict[str, Cell] = field(default_factory=dict)  # single results, such as an effect and its p
    model: str = ""  # the model that it came from, in words; set when it is kept
    model_digest: str = ""

    def __repr__(self) -> str:
        return f"<Finding {self.name!r}: {self.verdict}>"

    @property
    def is_sound(self) -> bool:
        """Whether its parts have the lengths that drawing them relies on."""
        has_tables = bool(self.tables) and all(table.is_sound for table in self.tables)
        return has_tables and (self.chart is None or self.chart.is_sound)

    @property
    def table(self) -> Table:
        return self.tables[0]

    @property
    def rows(self) -> Sequence[dict[str, Cell]]:
        """The first table, as `pandas.DataFrame` takes it."""
        return list(self.table.records())

    def detail(self, word: str) -> Detail | None:
        return next((detail for detail in self.details if detail.word == word), None)
