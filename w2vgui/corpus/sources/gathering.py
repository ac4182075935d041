"""Walks through files, folders and archives in a fixed order, and hands each file to its reader."""

import sys
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from w2vgui.core.errors import Cancelled, W2VError
from w2vgui.core.files import cause_of
from w2vgui.core.limits import MAX_ARCHIVE_DEPTH
from w2vgui.core.progress import Progress, part_of
from w2vgui.core.read_settings import NONE, ReadSettings
from w2vgui.corpus.documents import Collector
from w2vgui.corpus.sources.archives import Allowance, Unpacker, spooled
from w2vgui.corpus.sources.file_formats import format_of
from w2vgui.corpus.sources.metadata import WORKBOOKS, Metadata, Table, join, sheets_of
from w2vgui.corpus.sources.source import NotText, Source, Unreadable, UnusableTable, no_column, printable

STDIN = "-"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class _Entry:
    path: Path
    name: str
    size: int
    is_named: bool = False  # by the user, and not found in a folder


def gather(
    paths: list[str], collector: Collector, settings: ReadSettings, progress: Progress
) -> tuple[list[Path], list[Path]]:
    """Adds every document to `collector`. Returns the files never to overwrite: texts, and their tables."""
    seen: set[Path] = set()
    entries = [entry for path in paths for entry in _entries(path, seen, collector, progress)]
    chosen, tables = [], []
    if settings.table_path:
        tables.append(Path(settings.table_path).resolve())
        chosen = _chosen_table(tables[0], collector, settings, progress)
        entries = [entry for entry in entries if entry.path.resolve() != tables[0]]
    collector.listed += [name for entry in entries for name in _names_in(entry)]
    metadata = Metadata(collector)
    total, done = sum(entry.size for entry in entries) + 1, 0
    files: list[Path] = []
    for entry in entries:
        within = part_of(progress, done / total, (done + entry.size) / total)
        done += entry.size
        try:
            with _reading(collector), _opened(entry, within) as file:
                source = Source(entry.name, file, settings, collector, within)
                _read(source, Allowance(entry.name, source.size), metadata)
            (tables if entry.name in metadata.found else files).append(entry.path.resolve())
        except Unreadable as reason:
            if entry.is_named and (len(paths) == 1 or not isinstance(reason, NotText)):
                shown = entry.name if str(entry.path) == STDIN else printable(str(entry.path))
                raise W2VError(f"Can't read {shown}: {reason}.") from reason
            collector.skipped.append((entry.name, str(reason)))
            if entry.is_named or not isinstance(reason, NotText):
                files.append(entry.path.resolve())
    if collector.found_columns and (missing := sorted(collector.missing_columns - collector.found_columns)):
        raise W2VError(f"Can't read {printable(paths[0])}: {no_column(missing[0], collector.table_columns)}.")
    if settings.column and not collector.table_columns and collector.offsets:
        collector.notes.append(
            "Found no table, so the text columns (--column) changed nothing. "
            "If it is one, choose the file format csv (--read-as csv)."
        )
    if chosen:
        join(chosen, collector, is_chosen=True)
        collector.skipped += [(name, "another table about the files was chosen") for name in metadata.found]
    else:
        for table in metadata.found.values():
            join([table], collector)
    return files, tables


def _chosen_table(
    path: Path, collector: Collector, settings: ReadSettings, progress: Progress
) -> list[Table]:
    name = printable(path.name)
    try:
        with _reading(collector), path.open("rb") as file:
            source = Source(name, file, replace(settings, read_as="auto"), collector, part_of(progress, 0, 0))
            if (kind := format_of(source).name) not in ("csv", "text", "empty", *WORKBOOKS):
                raise Unreadable("it is not a CSV file or a workbook")
            sheets = [Table(name, list(records)) for records in sheets_of(source, kind)]
        if not any(sheet.records for sheet in sheets):
            raise Unreadable("it has no rows")
    except Unreadable as reason:
        raise UnusableTable(f"Can't read the table {printable(str(path))}: {reason}.") from reason
    return sheets


def _names_in(entry: _Entry) -> list[str]:
    """A table may lie beside a zip file of the texts, and come before it."""
    if entry.path.suffix.lower() == ".zip" and entry.path.is_file():
        with suppress(Exception), zipfile.ZipFile(entry.path) as archive:  # its reader will name the damage
            return [f"{entry.name}/{printable(name)}" for name in archive.namelist() if name[-1] != "/"]
    return [entry.name]


def _entries(given: str, seen: set[Path], collector: Collector, progress: Progress) -> Iterator[_Entry]:
    path = Path(given)
    if given == STDIN:
        yield _Entry(path, "standard input", 0, is_named=True)
        return
    try:
        size = path.stat().st_size
        if path.is_dir():
            yield from _walk(path, printable(path.resolve().name), seen, collector, progress)
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            yield _Entry(path, printable(path.name), size, is_named=True)
    except OSError as error:
        raise W2VError(f"Can't read {printable(given)}: {_cause(error)}.") from error


def _walk(
    folder: Path, name: str, seen: set[Path], collector: Collector, progress: Progress
) -> Iterator[_Entry]:
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir(), key=lambda path: unicodedata.normalize("NFC", path.name)):
        progress(f"Looking through {name}", 0)
        inner = f"{name}/{printable(path.name)}"
        try:
            check_name(path.name)
            size = path.stat().st_size
            if path.resolve() in seen:
                raise NotText("it has been read already")
            if path.is_dir():
                yield from _walk(path, inner, seen, collector, progress)
            elif path.is_file():
                seen.add(path.resolve())
                yield _Entry(path, inner, size)
            else:
                raise NotText("it is not an ordinary file")
        except (Unreadable, OSError) as error:
            collector.skipped.append((inner, _cause(error)))


def check_name(name: str) -> None:
    """Refuses what an operating system or an editor leaves in a folder."""
    if (name.startswith((".", "~$")) and name != "..") or name.lower() in _SYSTEM_FILES:
        raise NotText("it is a hidden or system file")


def _opened(entry: _Entry, progress: Progress) -> AbstractContextManager[IO[bytes]]:
    def report(size: int) -> None:
        progress(f"Reading {entry.name}", 0)

    if str(entry.path) == STDIN and entry.name != STDIN:
        return spooled(sys.stdin.buffer, report)
    if entry.path.is_file():
        return entry.path.open("rb")
    with entry.path.open("rb") as pipe:
        return spooled(pipe, report)


def _read(source: Source, allowance: Allowance, metadata: Metadata, depth: int = 0) -> None:
    kind = format_of(source)
    handler = kind.handler
    if isinstance(handler, Unpacker):
        if depth == MAX_ARCHIVE_DEPTH:
            raise Unreadable(f"it has archives nested more than {MAX_ARCHIVE_DEPTH} deep, the limit")
        _read_archive(source, handler, allowance, metadata, depth + 1)
        return
    if source.settings.metadata != NONE and metadata.takes(source, kind.name):
        return
    path = PurePosixPath(source.name)
    origin = {"file": path.name, "folder": "/".join(path.parts[1:-1]) or "".join(path.parts[:-1])}
    added = [source.collector.add(document, origin, source.name) for document in handler(source)]
    if not any(added):
        raise NotText("it has no text (0 words)")
    source.collector.tally["empty"] += added.count(False)


def _read_archive(
    source: Source, kind: Unpacker, allowance: Allowance, metadata: Metadata, depth: int
) -> None:
    for member in kind.members(source, allowance):
        within = part_of(source.progress, *member.shares)
        try:
            for part in PurePosixPath(member.name.removeprefix(source.name + "/")).parts:
                if kind.is_folder:
                    check_name(part)
            with member.open() as file, _reading(source.collector):
                _read(
                    replace(source, name=member.name, file=file, progress=within), allowance, metadata, depth
                )
        except Unreadable as reason:
            if not kind.is_folder:
                raise
            source.collector.skipped.append((member.name, str(reason)))


@contextmanager
def _reading(collector: Collector) -> Iterator[None]:
    """A file is read whole or not at all. Each format's library has its own errors for a damaged one."""
    try:
        with collector.all_or_nothing():
            yield
    except (Unreadable, W2VError, Cancelled, MemoryError):
        raise
    except Exception as error:
        is_system = isinstance(error, OSError) and error.errno
        raise Unreadable(_cause(error) if is_system else f"it is damaged or cut off ({error})") from error


def _cause(error: Exception) -> str:
    return cause_of(error) if isinstance(error, OSError) else str(error)
