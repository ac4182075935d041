"""The one table of the application: it sorts, copies, saves as CSV and draws bars."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from w2vgui.core.files import as_cell, write_csv
from w2vgui.core.progress import Progress
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.labels import tooltip
from w2vgui.workspace.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
# Looked up once: a view asks for several roles of every cell on every paint.
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING, _TIGHT_PADDING = 20, 14
_BAR_WIDTH = 96
_TEXT_WIDTH, _TIGHT_TEXT_WIDTH = 100, 64  # the least that a wide column is squeezed to
_MEASURED_ROWS = 50
_WORDS_LISTED = 1000


@dataclass(frozen=True)
class Column:
    """A cell holds a value, never its display: text, a number, None, or a tuple such as a range's ends."""

    title: str
    format: str = ""  # of a number, such as "," or ".3f" or ".0%"; a column without one holds text
    word: bool = False  # a click on the row emits this cell as word_clicked
    bar: bool = False  # draws the number as a bar too
    bar_end: float | None = 1.0  # the value of a full bar; None for the column's largest
    tip: str = ""
    wide: bool | None = None  # takes a share of the spare room; unless told, text does and numbers don't
    show: Callable[[Any], str] | None = None  # writes a value for the screen, where `format` can't
    letters: int = 40  # the most that its width allows for
    keeps_end: bool = False  # text that doesn't fit loses its start
    bold: bool = False
    exported: tuple[str, ...] = ()  # its titles in a file, if they differ: one for each part of a tuple

    @property
    def is_wide(self) -> bool:
        return not self.format if self.wide is None else self.wide

    def text(self, value: Any) -> str:
        if value is None or value != value:
            return ""
        if isinstance(value, str):
            return value
        return self.show(value) if self.show else format(value, self.format)

    @property
    def titles(self) -> tuple[str, ...]:
        return self.exported or (self.title,)

    def plain(self, value: Any) -> list[str | int | float]:
        """A spreadsheet's cells, one under each of `titles`."""
        parts = value if isinstance(value, tuple) else [value] * len(self.titles)
        return list(map(_plain, parts))

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return _RIGHT if self.format else _LEFT


# Each side is cut at its far end, so that the text runs up to the word.
WORD_IN_CONTEXT = (
    Column("Before", "s", wide=True, keeps_end=True),
    Column("Word", wide=False, bold=True),
    Column("After"),
)


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[Sequence[Any]] = ()
        self.order: Sequence[int] = ()  # the position in `rows` of each row as shown
        self.bar_ends: dict[int, float] = {}
        self.sorting = (-1, False)  # the column, and whether it descends

    def fill(self, columns: Sequence[Column], rows: Sequence[Sequence[Any]]) -> None:
        """With the same shape as before, the view keeps its selection and its place."""
        same_shape = columns == self.columns and len(rows) == len(self.rows)
        if not same_shape:
            self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.order = self._sorted()
        self.bar_ends = {
            i: column.bar_end or max((abs(row[i]) for row in rows if is_number(row[i])), default=0) or 1
            for i, column in enumerate(columns)
            if column.bar
        }
        if not same_shape:
            self.endResetModel()
        elif len(rows):
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(columns) - 1))

    def value(self, row: int, column: int) -> Any:
        return self.rows[self.order[row]][column]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sorting = (column, order == Qt.SortOrder.DescendingOrder)
        self.beginResetModel()
        self.order = self._sorted()
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return self.columns[index.column()].alignment
        if role not in (_DISPLAY, _TIP):
            return None
        text = self.columns[index.column()].text(self.value(index.row(), index.column()))
        if role == _TIP:
            return tooltip(text) if len(text) > 12 else None
        return text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        shown = {_DISPLAY: column.title, _TIP: tooltip(column.tip), _ALIGNMENT: column.alignment}
        return shown.get(Qt.ItemDataRole(role))

    def _sorted(self) -> Sequence[int]:
        return order_of(self.rows, *self.sorting) if self.is_sorted else range(len(self.rows))

    @property
    def is_sorted(self) -> bool:
        return 0 <= self.sorting[0] < len(self.columns)


def order_of(rows: Sequence[Sequence[Any]], column: int, descending: bool) -> list[int]:
    keys = [_sort_key(row[column]) for row in rows]
    return sorted(range(len(keys)), key=keys.__getitem__, reverse=descending)


def plain_rows(columns: Sequence[Column], rows: Iterable[Sequence[Any]]) -> Iterable[list[str | int | float]]:
    """A row may hold more than its columns show; that stays behind."""
    for row in rows:
        yield [part for column, cell in zip(columns, row, strict=False) for part in column.plain(cell)]


def is_number(value: Any) -> bool:
    return value is not None and not isinstance(value, str | tuple) and bool(value == value)


def _sort_key(cell: Any) -> tuple[int, Any]:
    if isinstance(cell, tuple):
        return 1, cell
    return (0, cell) if is_number(cell) else (2, str(cell or "").casefold())


def _plain(value: Any) -> str | int | float:
    if not is_number(value):
        return value if isinstance(value, str) else ""
    # Seven digits are all that a float32 holds.
    return int(value) if isinstance(value, Integral) else float(f"{value:.7g}")


class Cells(QStyledItemDelegate):
    """For the columns that are not plain text, since it calls Python for every cell."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        column = self._model.columns[index.column()]
        if column.keeps_end:
            option.textElideMode = Qt.TextElideMode.ElideLeft
        if column.bold:
            option.font.setBold(True)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        value = self._model.value(index.row(), index.column())
        if not (is_number(value) and self._model.columns[index.column()].bar):
            return
        bar = QRectF(option.rect).adjusted(2, 3, -2, -3)
        bar.setWidth(bar.width() * min(1.0, abs(value) / self._model.bar_ends[index.column()]))
        colour = QColor(theme.colours.accent if value >= 0 else theme.colours.category(1))
        colour.setAlphaF(0.24)
        painter.fillRect(bar, colour)


def column_widths(columns: Sequence[Column], text_widths: Sequence[int], room: int) -> list[int | None]:
    """None for each column that shares what the others leave.

    Short of room, the columns close up. If that is still too little, the table scrolls.
    """
    has_wide = any(column.is_wide for column in columns)
    for padding, bar, squeezed in (
        (_PADDING, _BAR_WIDTH, _TEXT_WIDTH),
        (_TIGHT_PADDING, 0, _TIGHT_TEXT_WIDTH),
    ):
        widths = [
            min(text + padding, squeezed) if column.is_wide else max(text + padding, bar * column.bar)
            for column, text in zip(columns, text_widths, strict=True)
        ]
        if (spare := room - sum(widths)) >= 0:
            return [
                (None if column.is_wide else width) if has_wide else width + spare // len(widths)
                for column, width in zip(columns, widths, strict=True)
            ]
    return list(widths)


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
        self._cells = Cells(self._model)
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
        """In the order on show."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self._model.order[place] for place in sorted(places)]

    def select_row(self, row: int) -> None:
        self.selectRow(self._model.order.index(row))

    def fix_height(self, rows: int) -> None:
        lines = rows * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + lines + 6)

    def copy(self) -> None:
        """The selected rows, or all with their titles, ready to paste into a spreadsheet."""
        columns, selected = self._model.columns, self.selected_rows()
        lines: list[Sequence[Any]] = [] if selected else [self._titles()]
        lines += plain_rows(columns, (self.rows[row] for row in selected or self._model.order))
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
        menu.addAction("Copy" if self.selected_rows() else copy_all, self.copy)
        menu.addAction("Select all", self.selectAll)
        menu.addAction(f"Save all {whole.size:,} rows as CSV…" if whole else "Save as CSV…", self.save_csv)
        menu.popup(event.globalPos())

    def _titles(self) -> list[str]:
        return [title for column in self._model.columns for title in column.titles]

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
            is_plain = not (column.bar or column.keeps_end or column.bold)
            self.setItemDelegateForColumn(i, self.itemDelegate() if is_plain else self._cells)
            texts = [
                column.title,
                *(column.text(row[i])[: column.letters] for row in self.rows[:_MEASURED_ROWS]),
            ]
            self._text_widths.append(max(map(width_of, texts)))
        self._share_width()

    def _share_width(self) -> None:
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        if len(self._text_widths) != len(self._model.columns):  # resized while new columns are being set
            return
        widths = column_widths(self._model.columns, self._text_widths, self.viewport().width())
        for i, width in enumerate(widths):
            header.setSectionResizeMode(i, mode.Stretch if width is None else mode.Interactive)
            if width is not None:
                header.resizeSection(i, width)


def list_words(table: Table, vocabulary: Vocabulary) -> None:
    """The most frequent are listed, and all are saved."""

    def rows(part: Vocabulary) -> list[tuple[str, int]]:
        figures = part.counts.tolist() if part.has_counts else range(1, len(part) + 1)
        return list(zip(part.words, figures, strict=True))

    title = f"Top {_WORDS_LISTED:,} words" if len(vocabulary) > _WORDS_LISTED else "Word"
    figure = Column("Count", ",", bar=True, bar_end=None) if vocabulary.has_counts else Column("Rank", ",")
    table.set_rows(
        rows(vocabulary.part(0, _WORDS_LISTED)),
        [Column(title, word=True, exported=("Word",)), figure],
        Whole(len(vocabulary), lambda _: rows(vocabulary)),
    )


@runtime_checkable
class _Window(Protocol):
    workspace: Workspace


def _workspace_above(widget: QObject | None) -> Workspace:
    """That of the main window, which a dialog or a presentation has among its parents."""
    assert widget is not None
    return widget.workspace if isinstance(widget, _Window) else _workspace_above(widget.parent())


def _pasted(cell: Any) -> str:
    if not isinstance(cell, str):
        return str(cell)
    text = as_cell(" ".join(cell.split()))
    # A spreadsheet would read on from an opening quote, through the rows below.
    return '"{}"'.format(text.replace('"', '""')) if text.startswith('"') else str(text)
