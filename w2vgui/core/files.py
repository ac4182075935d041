"""Writing files so that nothing is lost: a failed write leaves the old file whole."""

import csv
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from w2vgui.core.errors import W2VError

Paths = Iterable[str | Path]


def check_output(path: str | Path, inputs: Paths = ()) -> None:
    """Refuses a path that can't be written, or that is one of `inputs`, before any work is spent."""
    path = Path(path)
    try:
        if path.is_dir():
            raise W2VError(f"Can't write {path}: it is a folder. Give a file name.")
        if path.exists():
            if any(Path(source).exists() and path.samefile(source) for source in inputs):
                raise W2VError(f"Can't write {path}: it is one of the inputs. Choose another name.")
            if not path.is_file():
                raise W2VError(f"Can't write {path}: it is not an ordinary file.")
            if not os.access(path, os.W_OK):
                raise W2VError(f"Can't write {path}: it is read-only.")
        if not path.parent.is_dir():
            raise W2VError(f"Can't write {path}: there is no folder {path.parent}.")
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise _unwritable(path, error) from error


@contextmanager
def atomic_write(path: str | Path, mode: str = "wb", inputs: Paths = ()) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once it is complete. Text is UTF-8, with line ends as given."""
    check_output(path, inputs)
    target = Path(path).resolve()  # so that a link keeps pointing at the file
    draft = target.with_name(f".w2vgui-{secrets.token_hex(6)}.part")
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    try:
        with draft.open(mode, **text) as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise _unwritable(Path(path), error) from error
    finally:
        draft.unlink(missing_ok=True)


def _unwritable(path: Path, error: OSError) -> W2VError:
    return W2VError(f"Can't write {path}: {(error.strerror or str(error)).lower()}.")


def as_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def write_csv(
    path: str | Path, header: Sequence[str], rows: Iterable[Sequence[Any]], inputs: Paths = ()
) -> None:
    """UTF-8, with the mark that Excel needs if, and only if, some text is not ASCII."""
    with atomic_write(path, "w", inputs) as file, tempfile.TemporaryFile("w+", -1, "utf-8", "") as body:
        writer = csv.writer(body)
        writer.writerow(map(as_cell, header))
        writer.writerows(map(as_cell, row) for row in rows)
        body.seek(0)
        if not all(map(str.isascii, body)):
            file.write("\ufeff")
        body.seek(0)
        shutil.copyfileobj(body, file)
