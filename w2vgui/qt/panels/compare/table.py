"""One table of a finding, in the window."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from shiboken6 import isValid

from w2vgui.core.progress import Progress
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings import finding
from w2vgui.findings.showing import QUOTED_COLUMNS, needs_text, with_text
from w2vgui.qt.widgets.table import WORD_IN_CONTEXT, Column, Table, Whole, order_of
from w2vgui.workspace.workspace import Workspace

_QUOTED_ROWS = 200  # that are listed with their text; a saved table has them all
_BESIDE_TEXT = 14  # letters in any other column, so that the passage gets the room
_AT_ONCE = 2000  # rows whose text is fetched between two chances to stop


class FindingTable(Table):
    """Of a long table that quotes the text, it lists the first rows in the order chosen."""

    quote_clicked = Signal(object)

    def __init__(self, workspace: Workspace, table: finding.Table) -> None:
        self._places = [at for at, each in enumerate(table.columns) if each.title]
        super().__init__(table.title, [_column(table, at) for at in self._places])
        self._workspace, self._table = workspace, table
        self._job = f"sorting the finding's {table.title}"
        is_cut = needs_text(table) and len(table.rows) > _QUOTED_ROWS
        self.title = table.title + f" ({_QUOTED_ROWS} of {len(table.rows):,})" * is_cut
        self._quoting = f"quoting for the finding's {table.title}"
        corpus = workspace.corpus
        self._list(table.take([]) if needs_text(table) else with_text(table, corpus))
        if needs_text(table):
            workspace.jobs.start(
                self._quoting,
                None,
                lambda _: with_text(table, corpus, _QUOTED_ROWS),
                lambda listed: self._list(listed) if isValid(self) else None,
            )
        if is_cut:
            self.horizontalHeader().sortIndicatorChanged.connect(self._sort_all)
            self.destroyed.connect(partial(workspace.jobs.cancel, self._job))
        if table.quotes:
            self.row_clicked.connect(lambda row: self.quote_clicked.emit(self._listed.quotes[row]))

    def _list(self, listed: finding.Table) -> None:
        self._listed, table, corpus = listed, self._table, self._workspace.corpus
        whole = Whole(len(table.rows), lambda progress: self._shown_cells(_filled(table, corpus, progress)))
        self.set_rows(self._shown_cells(listed), whole=whole)

    def _shown_cells(self, table: finding.Table) -> list[list[finding.Cell]]:
        return [[row[at] for at in self._places] for row in table.rows]

    def _sort_all(self, column: int, order: Qt.SortOrder) -> None:
        table, corpus, at = self._table, self._workspace.corpus, self._places[column]

        def work(progress: Progress) -> finding.Table:
            if column < 0:
                return with_text(table, corpus, _QUOTED_ROWS)
            keyed = _filled(table, corpus, progress) if table.keys[at] in QUOTED_COLUMNS else table
            first = order_of(keyed.rows, at, order == Qt.SortOrder.DescendingOrder)[:_QUOTED_ROWS]
            return with_text(table.take(first), corpus)

        self._workspace.jobs.cancel(self._quoting)
        self._workspace.jobs.start(self._job, "Sorting the table", work, self._list)


def _filled(table: finding.Table, corpus: Corpus | None, progress: Progress) -> finding.Table:
    rows: list[tuple[finding.Cell, ...]] = []
    for start in range(0, count := len(table.rows), _AT_ONCE):
        progress("Reading the passages", start / count)
        rows += with_text(table.take(range(start, min(start + _AT_ONCE, count))), corpus).rows
    return replace(table, rows=tuple(rows))


def _column(table: finding.Table, at: int) -> Column:
    each = table.columns[at]
    if table.quotes and each.key in QUOTED_COLUMNS:
        return WORD_IN_CONTEXT[QUOTED_COLUMNS.index(each.key)]
    column = Column(
        each.title,
        (each.format or "g") if table.holds_numbers(at) else "",
        word=each.key == "word",
        tip=each.tip,
        show=each.text,
        keeps_end=each.key == "source" and not table.quotes,  # a file's folders tell least
    )
    return replace(column, wide=False, letters=_BESIDE_TEXT) if needs_text(table) else column
