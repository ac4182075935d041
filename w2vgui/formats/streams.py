"""The bytes of a vector file, whether or not it is compressed."""

import bz2
import codecs
import gzip
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2vgui.core.errors import W2VError
from w2vgui.core.files import cause_of
from w2vgui.core.progress import Progress
from w2vgui.formats.arrays import check_expansion

HEAD_BYTES = 1 << 18  # several rows of the widest vectors
CHUNK_BYTES = 1 << 21
_UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# What the unpackers raise. zipfile has RuntimeError for a password and for an unknown method.
_DAMAGE = (EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def open_input(path: str | Path) -> IO[bytes]:
    if Path(path).is_dir():
        raise W2VError(f"{path} is a folder, not a project or a vector file.")
    if Path(path).exists() and not Path(path).is_file():
        raise W2VError(f"Can't read {path}: it is not an ordinary file.")
    try:
        return Path(path).open("rb")
    except OSError as error:
        raise W2VError(f"Can't read {path}: {cause_of(error)}.") from error


class Stream:
    """Unpacked bytes. Damage ends them early, so that the reader can say how many rows came before it."""

    def __init__(self, path: Path, packed: IO[bytes], unpacked: Any, progress: Progress) -> None:
        self.path, self._packed, self._unpacked, self._progress = path, packed, unpacked, progress
        self._size, self._given = os.fstat(packed.fileno()).st_size, 0
        self.damage = ""
        self.head = self._read(HEAD_BYTES)
        if self.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            unpacked.seek(0)
            self._unpacked = codecs.EncodedFile(unpacked, "utf-8", "utf-16")
            self.head = self._read(HEAD_BYTES)
        self.head = self.head.removeprefix(codecs.BOM_UTF8)

    def chunks(self, start: int) -> Iterator[bytes]:
        yield self.head[start:]
        while chunk := self._read(CHUNK_BYTES):
            self._progress("Reading the vectors", self._packed.tell() / self._size)
            yield chunk

    def _read(self, size: int) -> bytes:
        pieces: list[bytes] = []
        # read1 hands over all that came before the damage; a recoder passes it on to the file unrecoded.
        is_recoded = isinstance(self._unpacked, codecs.StreamRecoder)
        read = self._unpacked.read if is_recoded else self._unpacked.read1
        try:
            while size > 0 and not self.damage and (piece := read(size)):
                pieces.append(piece)
                size -= len(piece)
        except _DAMAGE as error:
            self.damage = str(error) or "it ends early"
        self._given += sum(map(len, pieces))
        check_expansion(self.path, self._size, self._given)
        return b"".join(pieces)


@contextmanager
def open_stream(path: Path, progress: Progress, member: str | None = None) -> Iterator[Stream]:
    with open_input(path) as packed, ExitStack() as stack:
        magic = packed.read(8)
        packed.seek(0)
        unpacked: Any = packed
        try:
            if member:
                unpacked = stack.enter_context(zipfile.ZipFile(packed).open(member))
            elif unpackers := [opener for start, opener in _UNPACKERS.items() if magic.startswith(start)]:
                unpacked = stack.enter_context(unpackers[0](packed))
        except _DAMAGE as error:
            raise W2VError(f"Can't unpack {path}: {error}.") from error
        yield Stream(path, packed, unpacked, progress)


def zip_members(path: Path) -> list[str] | None:
    """The files in a zip archive, largest first and without hidden ones; None if it isn't an archive."""
    with open_input(path) as file:
        if file.read(4) != b"PK\x03\x04":
            return None
        try:
            members = sorted(zipfile.ZipFile(file).infolist(), key=lambda member: -member.file_size)
        except _DAMAGE as error:
            raise W2VError(f"Can't unpack {path}: it is damaged or cut short ({error}).") from error
    return [m.filename for m in members if m.file_size and not PurePosixPath(m.filename).name.startswith(".")]
