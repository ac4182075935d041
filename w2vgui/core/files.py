"""Reading small files, and writing any so that nothing is lost: a failed write leaves the old file whole."""

import csv
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from w2vgui.core.errors import W2VError
from w2vgui.core.project_signs import PROJECT_SUFFIX, holds_a_project
from w2vgui.core.spelling import decode

Paths = Iterable[str | Path]
_NEVER_TEXT = (PROJECT_SUFFIX, ".png", ".svg")
# Endings by which people and programs know what a file holds. Any other promises nothing.
_PROMISING = (
    ".pdf .ps .eps .doc .docx .odt .rtf .tex .epub .ppt .pptx .odp .xls .xlsx .xlsm .ods .csv .tsv .txt "
    ".html .htm .xml .json .jsonl .yaml .yml .png .svg .jpg .jpeg .gif .tif .tiff .bmp .webp .mp4 "
    ".zip .gz .bz2 .xz .zst .7z .tar .tgz .npy .npz .bin .vec .kv .model .pkl .pickle .pt .safetensors "
    ".h5 .hdf5 .mat .parquet .feather .arrow .sqlite .db .rds .rdata .sav .dta .w2vlesson"
)
# Devices, with any ending, and signs. Windows itself would object only when the finished file is named.
_BARRED_ON_WINDOWS = re.compile(r'^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)|[<>:"|?*]', re.IGNORECASE)
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4)


def read_text(path: str | Path, encoding: str = "") -> str:
    """The whole of a small file, such as a list of words."""
    try:
        return decode(Path(path).read_bytes(), encoding, str(path))
    except OSError as error:
        raise W2VError(f"Can't read {path}: {cause_of(error)}.") from error


def cause_of(error: OSError) -> str:
    """As a clause, without the file's name."""
    return (error.strerror or str(error)).lower()


def try_writing_in(folder: Path) -> None:
    """Raises OSError if no file can be made there. On Windows, `tempfile` would try name after name."""
    draft = _draft_in(folder)
    draft.touch()
    draft.unlink()


def files_under(folder: Path) -> Iterator[Path]:
    """At any depth and through links, as the corpus reader goes. A path that is no folder has none."""
    seen: set[Path] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
        else:
            seen.add(real)
            yield from (Path(parent, name) for name in names)


def texts_under(folder: Path) -> Iterator[Path]:
    """Those that a corpus may be read from: all but projects and pictures."""
    return (path for path in files_under(folder) if path.suffix.lower() not in _NEVER_TEXT)


def check_output(path: str | Path, inputs: Paths = (), *, project: bool = False) -> None:
    """The guard of every write. Call it before a long job too, so that a refusal costs no work.

    No output replaces one of `inputs`. A `project` replaces only a project, and nothing else replaces one.
    """
    path = Path(path)
    if os.name == "nt" and _BARRED_ON_WINDOWS.search(path.name):
        raise W2VError(f"Can't write {path}: Windows doesn't allow this name for a file. Choose another.")
    try:
        if path.is_dir():
            raise W2VError(f"Can't write {path}: it is a folder. Give a file name.")
        if path.exists():
            if any(_is_same_file(path, source) for source in inputs):
                raise W2VError(f"Can't write {path}: it is one of the inputs. Choose another name.")
            if not path.is_file():
                raise W2VError(f"Can't write {path}: it is not an ordinary file.")
            _check_kind(path, project)
            if not os.access(path, os.W_OK):
                raise W2VError(f"Can't write {path}: it is read-only.")
        if not project and PROJECT_SUFFIX in (path.suffix.lower(), _target(path).suffix.lower()):
            raise W2VError(f"Can't write {path}: {PROJECT_SUFFIX} is for projects. Choose another ending.")
        if project and not path.exists():
            check_promise(path, PROJECT_SUFFIX, ".zip")
        if not path.parent.is_dir():
            raise W2VError(f"Can't write {path}: there is no folder {path.parent}.")
        try_writing_in(_target(path).parent)
    except OSError as error:
        raise _unwritable(path, error) from error


def check_promise(path: str | Path, *true_endings: str) -> None:
    """Refuses a name that would lie about its content, such as a table named .pdf."""
    suffix = Path(path).suffix.lower()
    if suffix in _PROMISING.split() and suffix not in true_endings:
        raise W2VError(
            f"Can't write {path}: this can't be exported as {suffix}. "
            f"End the name in {' or '.join(true_endings)}."
        )


def _is_same_file(path: Path, source: str | Path) -> bool:
    try:
        return path.samefile(source)
    except OSError:  # an input that has gone, or is no file, such as a sample
        return False


def _check_kind(existing: Path, project: bool) -> None:
    with existing.open("rb") as file:
        is_project = holds_a_project(file)
    if is_project and not project:
        raise W2VError(f"Can't write {existing}: it is a project, which would be lost. Choose another name.")
    if project and not is_project and existing.stat().st_size:
        raise W2VError(f"Can't write {existing}: it exists, and is not a project. Choose another name.")


def _target(path: str | Path) -> Path:
    """What is really written, so that a link keeps pointing at the file."""
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links


@contextmanager
def atomic_write(
    path: str | Path, mode: str = "wb", inputs: Paths = (), *, project: bool = False
) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once it is complete. Text is UTF-8, with line ends as given."""
    check_output(path, inputs, project=project)
    target = _target(path)
    draft = _draft_in(target.parent)
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    try:
        with draft.open(mode, **text) as file:
            with suppress(OSError):  # it may be new, or on a drive that has no permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise _unwritable(Path(path), error) from error
    finally:
        draft.unlink(missing_ok=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".w2vgui-{secrets.token_hex(6)}.part"


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while either is open: for a moment in a virus scanner, or for good in Excel."""
    for seconds in (0, *_RETRY_SECONDS):
        time.sleep(seconds)
        with suppress(PermissionError):
            draft.replace(target)
            return
    raise W2VError(f"Can't replace {target}: it is open in another program, or protected. Close it there.")


def _unwritable(path: Path, error: OSError) -> W2VError:
    return W2VError(f"Can't write {path}: {cause_of(error)}.")


def as_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    is_text = is_formula and not re.fullmatch(r"-[0-9]+(\.[0-9]+)?", value)  # a source's -5 stays a number
    return f"'{value}" if is_text else value


def write_csv(
    path: str | Path, header: Sequence[str], rows: Iterable[Sequence[Any]], inputs: Paths = ()
) -> None:
    """UTF-8, with the mark that Excel needs if, and only if, some text is not ASCII."""
    check_promise(path, ".csv", ".txt")
    with atomic_write(path, "w", inputs) as file, tempfile.TemporaryFile("w+", -1, "utf-8", "") as body:
        writer = csv.writer(body)
        writer.writerow(map(as_cell, header))
        writer.writerows(map(as_cell, row) for row in rows)
        body.seek(0)
        if not all(map(str.isascii, body)):
            file.write("\ufeff")
        body.seek(0)
        shutil.copyfileobj(body, file)
