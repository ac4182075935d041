"""The extracted text, which waits in a private temporary file that goes when the corpus does."""

import os
import tempfile
import threading
import weakref
from collections.abc import Iterator
from typing import IO

from w2vgui.core.errors import W2VError
from w2vgui.core.files import cause_of

BLOCK_SIZE = 1 << 20  # short enough that no step holds the GIL for long
_QUICKLY_FREED = 10_000_000  # bytes


class TextStore:
    """UTF-8, with a passage on each line. Any thread may read it."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(prefix="w2vgui-")  # noqa: SIM115
        self._lock = threading.Lock()
        self.size = 0
        weakref.finalize(self, _close, self._file)

    def append(self, lines: bytes) -> None:
        """Only before the first read."""
        try:
            self.size += self._file.write(lines)
        except OSError as error:
            raise no_room(error) from error

    def truncate(self, size: int) -> None:
        self.size = self._file.seek(size)
        self._file.truncate()

    def text(self, start: int, end: int) -> str:
        """Without any character that an edge cuts through."""
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start).decode(errors="ignore")

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """Whole lines, and where they start."""
        start = 0
        while start < self.size:
            with self._lock:
                self._file.seek(start)
                block = self._file.read(BLOCK_SIZE) + self._file.readline()
            yield start, block
            start += len(block)


def _close(file: IO[bytes]) -> None:
    """The system takes a while to free a large file, and the window's thread may be the one that drops it."""
    if os.fstat(file.fileno()).st_size > _QUICKLY_FREED and threading.main_thread().is_alive():
        threading.Thread(target=file.close, name="closing").start()
    else:
        file.close()


def no_room(error: OSError) -> W2VError:
    return W2VError(
        f"Can't keep the text in {tempfile.gettempdir()}: {cause_of(error)}. "
        "Make room there, or set TMPDIR to another folder."
    )
