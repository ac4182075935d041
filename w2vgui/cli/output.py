"""Results go to standard output, progress and remarks to standard error."""

import errno
import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from w2vgui.core.progress import Progress, silent


class StandardStream:
    """Once a reader such as `head` has all that it wants, the rest is dropped and the command carries on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._unless_closed(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        self._unless_closed(self._stream.flush)

    def _unless_closed(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            # Windows reports a closed pipe as EINVAL.
            is_closed = error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(self.fileno()).st_mode)
            if not (is_closed or isinstance(error, BrokenPipeError)):
                raise
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self.fileno())
            os.close(nowhere)


def print_rows(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Tab-separated, with a header only for a person at a terminal."""
    if sys.stdout.isatty():
        print("\t".join(header))
    sys.stdout.writelines("\t".join(map(_cell, row)) + "\n" for row in rows)


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], as_json: bool) -> None:
    """A value that is missing is null in JSON, and an empty cell otherwise."""
    rows = ([value if value == value else None for value in row] for row in rows)
    if as_json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_rows(header, (["" if value is None else value for value in row] for row in rows))


def print_records(records: Iterable[Mapping[str, Any]], as_json: bool) -> None:
    rows = list(records)
    if rows or as_json:
        print_table(list(rows[0]) if rows else (), (list(row.values()) for row in rows), as_json)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}"
    return str(value).translate(_CONTROLS)


# A tab or line end would break the row, and an escape would drive the terminal.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def remark(text: str) -> None:
    print("\n".join(map(_cell, text.split("\n"))), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for a terminal; nothing for a log file."""
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    with tqdm(total=1.0, leave=False, bar_format="{desc} {percentage:3.0f}%|{bar}| {remaining} left") as bar:

        def show(stage: str, share: float) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.update(min(share, 1.0) - bar.n)

        yield show
