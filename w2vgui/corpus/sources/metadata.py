"""The table that goes with the files: tells it from a table of texts, and joins it by file name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import listed, number_of
from w2vgui.corpus.documents import ORIGIN, Collector
from w2vgui.corpus.sources.delimited import delimited_rows
from w2vgui.corpus.sources.source import Source, UnusableTable
from w2vgui.corpus.sources.stored_tables import visible_sheets
from w2vgui.corpus.sources.tables import Record, by_column, has_running_text, has_text, records_of_grid

WORKBOOKS = ("xlsx", "xls", "ods")
_JUDGED_ROWS = 200
_NAMES_SHOWN = 5
_ENDINGS = re.compile(r"(?<=[^/])\.[a-z][a-z0-9]{1,7}(?:\.(?:gz|bz2|xz))?$")
_YEAR_WITH_POINT = re.compile(r"\d{4}\.0")  # as pandas writes a column of years that has a gap
# A table that lists these holds their transcripts or captions, and is itself the text.
_MEDIA = re.compile(
    r"\.(?:wav|mp[34]|m4a|flac|ogg|opus|mov|avi|mkv|webm|jpe?g|png|gif|tiff?|webp|heic)$", re.I
)


class FileNames:
    """Finds files by what a cell calls them: in any case, with or without their folders and ending."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names: set[str] = set()
        self._files: dict[str, list[str]] = defaultdict(list)
        self.add(names)

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.names and not _MEDIA.search(name):
                self.names.add(name)
                for spelling in _spellings(name):
                    self._files[spelling].append(name)

    def find(self, cell: str, table: str) -> list[str]:
        """Of files with one name, those in the `table`'s own folder come before the rest."""
        found = next(filter(None, map(self._files.get, _spellings(cell))), [])
        others, folder = [name for name in found if name != table], table[: table.rfind("/") + 1]
        return [name for name in others if name.startswith(folder)] or others


def _spellings(name: str) -> Iterator[str]:
    """The fullest first. The last is for 007.txt, which a spreadsheet lists as 7."""
    path = plain_label(name).replace("\\", "/")
    parts = [form.split("/") for form in dict.fromkeys((path, _ENDINGS.sub("", path)))]
    for start in range(len(parts[0])):
        yield from ("/".join(form[start:]) for form in parts)
    if (stem := parts[-1][-1]).isdigit():
        yield f"/{stem.lstrip('0')}"


@dataclass(frozen=True)
class Table:
    name: str
    records: list[Record]

    @cached_property
    def columns(self) -> list[str]:
        return list(by_column(self.records))

    def key(self, files: FileNames) -> tuple[str, set[str]]:
        """The column that names the most files, and those of its values that name one."""
        naming = {
            column: {cell for cell in set(cells) if cell.strip() and files.find(cell, self.name)}
            for column, cells in by_column(self.records).items()
        }
        return max(naming.items(), key=lambda item: len(item[1]), default=("", set()))


def sheets_of(source: Source, kind: str) -> Iterator[Iterator[Record]]:
    """Looking at a table leaves no trace in the summary."""
    aside = replace(source, collector=Collector("auto"), settings=replace(source.settings, column=()))
    for grid in visible_sheets(aside) if kind in WORKBOOKS else [delimited_rows(aside)]:
        yield records_of_grid(aside, grid)


class Metadata:
    """The tables that are found among the files, kept aside until all of those have been read."""

    def __init__(self, collector: Collector) -> None:
        self.found: dict[str, Table] = {}
        self._listed, self._indexed, self._files = collector.listed, 0, FileNames()

    def takes(self, source: Source, kind: str) -> bool:
        if kind not in ("csv", *WORKBOOKS) or len(self._listed) < 2:
            return False
        self._files.add(self._listed[self._indexed :])
        self._indexed = len(self._listed)
        if table := _table_about(self._files, source, kind):
            self.found[source.name] = table
        return bool(table)


def _table_about(files: FileNames, source: Source, kind: str) -> Table | None:
    """The table in `source`, if it describes the other files and is not more text."""
    for records in sheets_of(source, kind):
        table = Table(source.name, list(islice(records, _JUDGED_ROWS)))
        if not table.records or (source.settings.column and has_text(source, table.records[0][1])):
            continue
        lists_files = 2 * len(table.key(files)[1]) >= len(table.records)
        if lists_files or not has_running_text(table.records):
            table = Table(source.name, [*table.records, *records])
            # It may list a whole collection, of which the folder holds a part.
            if lists_files or 2 * len(table.key(files)[1]) >= max(len(files.names) - 2, 1):
                return table
    return None


def join(sheets: list[Table], collector: Collector, *, is_chosen: bool = False) -> None:
    """Gives each document the cells of its file's row, in the sheet that fits best, and notes the misfits."""
    files = FileNames(collector.sources)
    table, key, naming = max(((each, *each.key(files)) for each in sheets), key=lambda each: len(each[2]))
    if not naming:
        problem = (
            f"none of its columns ({listed(table.columns)}) names a file that was read, "
            f"such as {_short(collector.sources[:1]) or 'a text file'}"
        )
        if is_chosen:
            raise UnusableTable(f"Can't join {table.name}: {problem}.")
        collector.skipped.append((table.name, problem))
        return
    rows: dict[str, list[dict[str, str]]] = defaultdict(list)
    spare = []
    for place, row in table.records:
        if (cell := row.get(key, "")) not in naming:
            spare.append(cell.strip() or place)
            continue
        for name in files.find(cell, table.name):
            rows[name].append(row)
    disputed = set()
    for column in table.columns:
        if column == key and plain_label(key) in ORIGIN:
            continue
        values = {name: {_cell(row, column) for row in own} - {""} for name, own in rows.items()}
        disputed |= {name for name, cells in values.items() if len(cells) > 1 and column != key}
        if any(values.values()):
            collector.add_column(
                column, {name: min(cells) for name, cells in values.items() if len(cells) == 1}
            )
    folder = table.name[: table.name.rfind("/") + 1]
    within = folder if all(name.startswith(folder) for name in rows) else ""
    lacking = sorted(name for name in files.names - rows.keys() if name.startswith(within))
    collector.tables.append(table.name)
    collector.notes.append(f"Joined {table.name} to {number_of(len(rows), 'file')} by its column “{key}”.")
    if lacking:
        collector.notes.append(f"It has no row for {number_of(len(lacking), 'file')}: {_short(lacking)}.")
    if spare:
        collector.notes.append(
            f"No file was read for {len(spare):,} of its rows: {listed(spare, _NAMES_SHOWN)}."
        )
    if disputed:
        collector.notes.append(
            f"It has several rows for {number_of(len(disputed), 'file')}, and the cells in which they differ "
            f"were left empty: {_short(sorted(disputed))}."
        )


def _cell(row: dict[str, str], column: str) -> str:
    cell = row.get(column, "").strip()
    return cell[:-2] if _YEAR_WITH_POINT.fullmatch(cell) else cell


def _short(names: list[str]) -> str:
    return listed([name.partition("/")[2] or name for name in names], _NAMES_SHOWN)
