"""Rows of plain values, as Qt's views want them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from w2vgui.qt.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
# Looked up once: a view asks for several roles of every cell on every paint.
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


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
        shown: dict[int, Any] = {
            _DISPLAY: column.title,
            _TIP: tooltip(column.tip),
            _ALIGNMENT: column.alignment,
        }
        return shown.get(role)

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
