"""One open file, as every format's reader sees it."""

import codecs
import io
import os
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import MAX_NESTING, require_memory
from w2vgui.core.progress import Progress
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import UnclearEncoding, codec_of, decode
from w2vgui.corpus.documents import Collector
from w2vgui.corpus.prose import LeftOut
from w2vgui.corpus.store import BLOCK_SIZE

TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep, the limit"
LOCKED = "it is protected by a password. Save a copy without one"

_SIGNATURE_BYTES = 512
_OPENING_CHARACTERS = 1 << 16
_EVIDENCE_PIECE = 1 << 14
_EVIDENCE_PIECES = 16
_EXAMPLE = 20  # characters
_MEMORY_CHECKED_FROM = 10_000_000


class Unreadable(Exception):
    """Why a file can't be read, as a clause. Inside a folder or archive the file is skipped."""


class NotText(Unreadable):
    """A file that holds no text at all. It is skipped even if it was named, as by `*`, among others."""


class AmbiguousColumn(W2VError):
    """A table has several columns that could be the text."""

    def __init__(self, message: str, columns: list[str] | None = None) -> None:
        super().__init__(message)
        self.columns = columns or []


class UnusableTable(W2VError):
    """The table about the files that the user chose can't be read, or fits none of them."""


@dataclass
class Source:
    name: str  # as it is cited: from the folder or archive that was given, with forward slashes
    file: IO[bytes]  # seekable
    settings: ReadSettings
    collector: Collector
    progress: Progress

    def __post_init__(self) -> None:
        self.size = self.file.seek(0, os.SEEK_END)
        self.suffix = PurePosixPath(self.name).suffix.lower()
        self.first_bytes = self.head(_SIGNATURE_BYTES)

    @property
    def leave_out(self) -> LeftOut:
        return self.collector.leave_out

    @cached_property
    def opening(self) -> str:
        """The start of the text, for detectors."""
        return self.head_text(_OPENING_CHARACTERS)

    @cached_property
    def zip_names(self) -> set[str]:
        with zipfile.ZipFile(self.file) as archive:
            return set(archive.namelist())

    def report(self, share: float | None = None) -> None:
        """Call it often, since it is also how reading is cancelled."""
        self.progress(f"Reading {self.name}", self.file.tell() / self.size if share is None else share)

    def note(self, text: str) -> None:
        if (note := f"{self.name}: {text}") not in self.collector.notes[-5:]:  # a file may be read twice
            self.collector.notes.append(note)

    def head(self, size: int) -> bytes:
        self.file.seek(0)
        data = self.file.read(size)
        self.file.seek(0)
        return data

    @property
    def is_utf16(self) -> bool:
        return self.first_bytes.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))

    def narrow_head(self, size: int) -> bytes:
        """For a format that is defined on bytes, but that an editor may have saved as UTF-16."""
        data = self.head(size)
        return data.decode("utf-16", "replace").encode() if self.is_utf16 else data

    def head_text(self, size: int) -> str:
        with self._reader() as reader:
            return reader.read(size).removeprefix("\ufeff")

    def pieces(self) -> Iterator[str]:
        """The text, with \\n for every line end."""
        damaged = 0
        with self._reader() as reader:
            piece = reader.read(BLOCK_SIZE).removeprefix("\ufeff")
            while piece:
                self.report()
                damaged += piece.count("\ufffd") if "\ufffd" in piece else 0
                yield piece
                piece = reader.read(BLOCK_SIZE)
        if damaged:
            self.note(
                f"{damaged:,} of its characters can't be read as {self._codec[0]}; "
                "check the encoding (--encoding)."
            )

    def lines(self) -> Iterator[str]:
        rest: list[str] = []
        for piece in self.pieces():
            whole, line_end, last = piece.rpartition("\n")
            if line_end:
                yield from io.StringIO("".join([*rest, whole, line_end]))
                rest.clear()
            rest.append(last)
        yield "".join(rest)

    def text(self) -> str:
        """For a format that must be parsed as a whole."""
        if self.size > _MEMORY_CHECKED_FROM:
            require_memory(6 * self.size, f"Reading {self.name}", "Split it into smaller files.")
        return "".join(self.pieces())

    def part_text(self, data: bytes) -> str:
        """A part of a book or document. An older encoding that was named is meant for other files."""
        return decode(data, "utf-8" if self.settings.encoding == "utf-8" else "", self.name)

    @cached_property
    def _codec(self) -> tuple[str, str]:
        evidence = b"" if self.settings.encoding else self._evidence()
        found, errors = codec_of(evidence, self.settings.encoding)
        if not found:
            raise NotText("it is a binary file, not text")
        if not evidence.isascii() and not found.lower().startswith("utf"):
            self.collector.tally[f"encoding {found}"] += 1
            words = Counter(word for word in evidence.decode(found, "replace").split() if not word.isascii())
            example = max(words, key=lambda word: words[word] * len(word[:_EXAMPLE]), default="")
            self.collector.decoded.setdefault(found, f"“{example[:_EXAMPLE]}” in {self.name}")
        return found, errors

    def _evidence(self) -> bytes:
        """The start of the file and its first stretches that are not ASCII, however late they come."""
        self.file.seek(0)
        pieces = [self.file.read(_EVIDENCE_PIECE)]
        while len(pieces) < _EVIDENCE_PIECES and (piece := self.file.read(_EVIDENCE_PIECE)):
            self.progress(f"Reading {self.name}", 0)
            if not (piece.isascii() and pieces[-1][-1:].isascii()):
                pieces.append(piece)
        return b"".join(pieces)

    @contextmanager
    def _reader(self) -> Iterator[io.TextIOWrapper]:
        codec = self._codec
        self.file.seek(0)
        try:
            yield _BorrowingReader(self.file, *codec)
        except UnicodeDecodeError as error:
            # Even in a folder: to skip a book for one byte would lose much of a corpus.
            raise UnclearEncoding(self.name, error) from error


class _BorrowingReader(io.TextIOWrapper):
    def close(self) -> None:
        """The file is not ours to close."""


def no_column(name: str, columns: Iterable[str]) -> str:
    return f"it has no column {name!r} (--column). It has: {', '.join(columns)}"


def printable(name: str) -> str:
    """A file's name without the surrogates that stand for bytes outside the locale's encoding."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
