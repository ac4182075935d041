"""Tables whose cells have types: Excel and OpenDocument workbooks, and Parquet."""

import zipfile
from collections.abc import Iterator
from typing import Any

from w2vgui.core.extras import how_to_add
from w2vgui.core.spelling import UnclearEncoding
from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.source import LOCKED, Source, Unreadable
from w2vgui.corpus.sources.tables import as_text, documents_of_grid, documents_of_records, flattened

_BATCH_ROWS = 1000


def read_workbook(source: Source) -> Iterator[Document]:
    """Every visible sheet. One that lacks the text, such as a sheet of totals, is skipped."""
    from python_calamine import SheetTypeEnum

    workbook, names = _open_workbook(source)
    for hidden in workbook.sheets_metadata:
        if hidden.name not in names and hidden.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(hidden.name, load_merged_cells=False)
            for cells in _grid(sheet, source, 0, 0):
                source.leave_out("hidden sheets", " ".join(cells))
    failures = {}
    for done, name in enumerate(names):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        grid = _grid(sheet, source, done / len(names), 1 / len(names))
        try:
            yield from documents_of_grid(source, grid, name * (len(names) > 1))
        except Unreadable as reason:
            failures[name] = reason
    if failures and len(failures) == len(names):
        raise failures[names[0]]
    source.collector.skipped += [(f"{source.name}, {name}", str(reason)) for name, reason in failures.items()]


def visible_sheets(source: Source) -> Iterator[Iterator[list[str]]]:
    workbook, names = _open_workbook(source)
    return (_grid(workbook.get_sheet_by_name(name, load_merged_cells=False), source, 0, 0) for name in names)


def _open_workbook(source: Source) -> tuple[Any, list[str]]:
    """With the names of its visible sheets."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    if zipfile.is_zipfile(source.file):
        open_zip(source).close()
    source.file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(source.file)
    except PasswordError as error:
        raise Unreadable(LOCKED) from error
    sheets = workbook.sheets_metadata
    return workbook, [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]


def _grid(sheet: Any, source: Source, start: float, share: float) -> Iterator[list[str]]:
    for number, row in enumerate(sheet.iter_rows() if sheet.height else ()):
        if number % _BATCH_ROWS == 0:
            source.report(start + share * min(1, number / sheet.height))
        yield [as_text(cell).replace("_x000D_", "") for cell in row]  # Excel's spelling of a carriage return


def read_parquet(source: Source) -> Iterator[Document]:
    """A stray byte in a column of bytes counts as in a text file, but only if that column is the text."""
    encoding = source.settings.encoding or "utf-8"
    damage: dict[str, UnicodeDecodeError] = {}

    def decode(column: str, cell: bytes) -> str:
        try:
            return cell.decode(encoding)
        except UnicodeDecodeError as error:
            damage.setdefault(column, error)
            return cell.decode(encoding, "replace")

    rows = enumerate(_parquet_rows(source), 1)
    yield from documents_of_records(source, ((f"row {at}", flattened(row, decode)) for at, row in rows))
    for column, error in damage.items():
        if source.collector.table_columns.get(column) and not source.settings.encoding:
            raise UnclearEncoding(source.name, error)
        source.note(
            f"some bytes of the column “{column}” can't be read as {encoding}; "
            "check the encoding (--encoding)."
        )


def _parquet_rows(source: Source) -> Iterator[dict[str, Any]]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise Unreadable(
            f"it is a Parquet file, which needs pyarrow. {how_to_add('pyarrow')}. Or save the table as CSV"
        ) from error

    table = ParquetFile(source.file)
    for done, batch in enumerate(table.iter_batches(_BATCH_ROWS, use_threads=False)):
        source.report(min(1, done * _BATCH_ROWS / max(table.metadata.num_rows, 1)))
        yield from batch.to_pylist()
