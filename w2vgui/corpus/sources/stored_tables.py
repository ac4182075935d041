"""Tables whose cells have types: Excel and OpenDocument workbooks, and Parquet."""

import zipfile
from collections.abc import Iterator
from typing import Any

from w2vgui.corpus.documents import Document
from w2vgui.corpus.sources.archives import open_zip
from w2vgui.corpus.sources.source import LOCKED, Source, Unreadable
from w2vgui.corpus.sources.tables import Record, as_text, documents_of_records, flattened, records_of_grid

_BATCH_ROWS = 1000


def read_workbook(source: Source) -> Iterator[Document]:
    """Every visible sheet. One that lacks the text, such as a sheet of totals, is skipped."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(source.file):
        open_zip(source).close()
    source.file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(source.file)
    except PasswordError as error:
        raise Unreadable(LOCKED) from error
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    for hidden in workbook.sheets_metadata:
        if hidden.name not in names and hidden.typ == SheetTypeEnum.WorkSheet:
            for cells in _grid(
                workbook.get_sheet_by_name(hidden.name, load_merged_cells=False), source, 0, 0
            ):
                source.collector.leave_out("hidden sheets", " ".join(cells))
    failures = {}
    for done, name in enumerate(names):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        grid = _grid(sheet, source, done / len(names), 1 / len(names))
        try:
            yield from documents_of_records(source, records_of_grid(source, grid), name * (len(names) > 1))
        except Unreadable as reason:
            failures[name] = reason
    if failures and len(failures) == len(names):
        raise failures[names[0]]
    source.collector.skipped += [(f"{source.name}, {name}", str(reason)) for name, reason in failures.items()]


def _grid(sheet: Any, source: Source, start: float, share: float) -> Iterator[list[str]]:
    for number, row in enumerate(sheet.iter_rows() if sheet.height else ()):
        if number % _BATCH_ROWS == 0:
            source.report(start + share * min(1, number / sheet.height))
        yield [as_text(cell).replace("_x000D_", "") for cell in row]  # Excel's spelling of a carriage return


def read_parquet(source: Source) -> Iterator[Document]:
    yield from documents_of_records(source, _parquet_records(source))


def _parquet_records(source: Source) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    table, number = ParquetFile(source.file), 0
    for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
        source.report(number / max(table.metadata.num_rows, 1))
        for row in batch.to_pylist():
            number += 1
            yield f"row {number}", flattened(row)
