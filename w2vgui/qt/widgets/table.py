"""The one table of the application: it sorts, copies, saves as CSV, draws bars and reports clicked words."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from w2vgui.core.files import as_cell, write_csv
from w2vgui.core.progress import Progress
from w2vgui.qt.widgets.bars import Bars
from w2vgui.qt.widgets.column_widths import column_widths
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.table_model import Column, Index, TableModel, order_of, plain_rows

__all__ = ["Column", "Table", "Whole"]

_MEASURED_ROWS = 50


class Whole(NamedTuple):
    """All the rows, of which a table lists only some. They are fetched on a thread, when it is saved."""

    size: int
    rows: Callable[[Progress], Iterable[Sequence[Any]]]


class Table(QTableView):
    """Row numbers in and out are positions in `rows`, however the user has sorted them."""

    word_clicked = Signal(str)
    row_clicked = Signal(int)  # by the mouse or by Enter

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._text_widths: list[int] = []
        self._whole: Whole | None = None
        self._model = TableModel(self)
        self._bars = Bars(self._model)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)  # or rows that grew with the font could not shrink
        self._fit_rows()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.clicked.connect(self._choose)
        self.set_rows([], columns)

    @property
    def rows(self) -> Sequence[Sequence[Any]]:
        return self._model.rows

    def set_rows(
        self,
        rows: Sequence[Sequence[Any]],
        columns: Sequence[Column] | None = None,
        whole: Whole | None = None,
    ) -> None:
        """If `rows` are not all that there are, `whole` must give the rest, so that no file is cut short."""
        model = self._model
        self._whole = whole if whole and whole.size > len(rows) else None
        if [row[0] for row in rows[:_MEASURED_ROWS]] != [row[0] for row in model.rows[:_MEASURED_ROWS]]:
            self.clearSelection()
        model.fill(model.columns if columns is None else list(columns), rows)
        self._fit_columns()

    def selected_rows(self) -> list[int]:
        return [self._model.order[row] for row in self._selected()]

    def select_row(self, row: int) -> None:
        self.selectRow(self._model.order.index(row))

    def copy(self) -> None:
        """The selected rows, or all with their titles, ready to paste into a spreadsheet."""
        columns, selected = self._model.columns, self._selected()
        lines: list[Sequence[Any]] = [] if selected else [self._titles()]
        lines += plain_rows(columns, self._as_shown(selected or range(len(self.rows))))
        QGuiApplication.clipboard().setText("\n".join("\t".join(map(_pasted, line)) for line in lines))

    def save_csv(self) -> None:
        """Every row, listed or not, in the order on show."""
        workspace, model, whole = _workspace_above(self), self._model, self._whole
        # Taken now: a training may refill the table while the name is typed.
        inputs, titles, columns, listed = list(workspace.inputs), self._titles(), model.columns, model.rows
        sorting = model.sorting if model.is_sorted else None

        def rows(progress: Progress) -> Iterable[Sequence[Any]]:
            found = whole.rows(progress) if whole else listed
            if sorting:
                unsorted = list(found)
                found = (unsorted[row] for row in order_of(unsorted, *sorting))
            return plain_rows(columns, found)

        if path := ask_save_path(self, "Save the table", self.accessibleName(), {"CSV": ".csv"}, inputs):
            workspace.saving.write(path, lambda progress: write_csv(path, titles, rows(progress), inputs))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()
            self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        whole = self._whole
        copy_all = f"Copy these {len(self.rows):,} rows" if whole else "Copy all"
        menu.addAction("Copy" if self._selected() else copy_all, self.copy)
        menu.addAction("Select all", self.selectAll)
        menu.addAction(f"Save all {whole.size:,} rows as CSV…" if whole else "Save as CSV…", self.save_csv)
        menu.popup(event.globalPos())

    def _selected(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def _titles(self) -> list[str]:
        return [title for column in self._model.columns for title in column.titles]

    def _as_shown(self, rows: Iterable[int]) -> Iterable[Sequence[Any]]:
        model = self._model
        return (model.rows[model.order[row]] for row in rows)

    def _choose(self, index: Index) -> None:
        model, row = self._model, index.row()
        word_columns = [i for i, column in enumerate(model.columns) if column.word]
        clicked = index.column() if index.column() in word_columns else next(iter(word_columns), None)
        word = None if clicked is None else model.value(row, clicked)
        self.row_clicked.emit(model.order[row])
        if word and isinstance(word, str):
            self.word_clicked.emit(word)

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)

    def _fit_columns(self) -> None:
        """Measured here, since Qt's own fitting asks Python for every role of every cell."""
        width_of = self.fontMetrics().horizontalAdvance
        columns = self._model.columns
        self._text_widths = []
        for i, column in enumerate(columns):
            self.setItemDelegateForColumn(i, self._bars if column.bar else self.itemDelegate())
            texts = [column.title, *(column.text(row[i])[:40] for row in self.rows[:_MEASURED_ROWS])]
            self._text_widths.append(max(map(width_of, texts)))
        self._share_width()

    def _share_width(self) -> None:
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        if len(self._text_widths) != len(self._model.columns):  # resized while new columns are being set
            return
        for i, width in enumerate(
            column_widths(self._model.columns, self._text_widths, self.viewport().width())
        ):
            header.setSectionResizeMode(i, mode.Stretch if width is None else mode.Interactive)
            if width is not None:
                header.resizeSection(i, width)


def _workspace_above(widget: QObject | None) -> Any:
    """That of the main window, which a dialog or a presentation has among its parents."""
    while widget is not None and not hasattr(widget, "workspace"):
        widget = widget.parent()
    return widget.workspace  # type: ignore[union-attr]


def _pasted(cell: Any) -> str:
    if not isinstance(cell, str):
        return str(cell)
    text = as_cell(" ".join(cell.split()))
    # A spreadsheet would read on from an opening quote, through the rows below.
    return '"{}"'.format(text.replace('"', '""')) if text.startswith('"') else str(text)
