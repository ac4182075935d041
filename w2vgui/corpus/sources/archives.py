"""Archives and compressed files. Nothing is unpacked under its own name, and expansion is limited."""

import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from pkgutil import resolve_name
from typing import IO, Any

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import FREE_EXPANSION_BYTES, MAX_ARCHIVE_EXPANSION
from w2vgui.corpus.sources.source import LOCKED, Source, Unreadable, printable
from w2vgui.corpus.store import BLOCK_SIZE, no_room

_KEPT_IN_MEMORY = 1 << 24
_UNPACKING_SHARE = 0.8


class Allowance:
    """How many more bytes a file may expand to, with every archive inside it."""

    def __init__(self, name: str, size: int) -> None:
        self._name = name
        self._left = max(FREE_EXPANSION_BYTES, MAX_ARCHIVE_EXPANSION * size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise W2VError(
                f"Can't read {self._name}: it expands to more than {MAX_ARCHIVE_EXPANSION:,} times its size, "
                "the limit for an archive. If you trust it, unpack it first."
            )


@dataclass(frozen=True)
class Member:
    name: str
    open: Callable[[], IO[bytes]]
    shares: tuple[float, float]  # of the archive's progress


@dataclass(frozen=True)
class Unpacker:
    members: Callable[[Source, Allowance], Iterator[Member]]
    is_folder: bool = True  # and not one compressed file


def open_zip(source: Source, allowance: Allowance | None = None) -> zipfile.ZipFile:
    """Also for the formats that are zip files inside. No member is ever read past its stated size."""
    archive = zipfile.ZipFile(source.file)
    if any(info.flag_bits & 1 for info in archive.infolist()):
        raise Unreadable(LOCKED)
    (allowance or Allowance(source.name, source.size)).spend(
        sum(info.file_size for info in archive.infolist())
    )
    return archive


def spooled(stream: IO[bytes], copied: Callable[[int], None]) -> IO[bytes]:
    """A copy that can be read more than once."""
    copy = tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY, prefix="w2vgui-")  # noqa: SIM115
    try:
        while data := stream.read(BLOCK_SIZE):
            copied(len(data))
            try:
                copy.write(data)
            except OSError as error:
                raise no_room(error) from error
    except BaseException:
        copy.close()
        raise
    return copy


def compressed(opener: str, ending: str) -> Unpacker:
    """`opener` names a function like gzip's `open`, as module:function."""

    def members(source: Source, allowance: Allowance) -> Iterator[Member]:
        def copied(size: int) -> None:
            allowance.spend(size)
            source.report(_UNPACKING_SHARE * source.file.tell() / source.size)

        name = source.name[: -len(ending)] if source.suffix == ending else source.name
        with resolve_name(opener)(source.file) as stream:
            yield Member(name, partial(spooled, stream, copied), (_UNPACKING_SHARE, 1))

    return Unpacker(members, is_folder=False)


def open_zstandard(file: IO[bytes]) -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    # Reddit's dumps are packed with the longest window.
    return zstd.open(file, options={zstd.DecompressionParameter.window_log_max: 31})


def _zip_members(source: Source, allowance: Allowance) -> Iterator[Member]:
    with open_zip(source, allowance) as archive:
        files = {info: info.filename for info in archive.infolist() if not info.is_dir()}
        yield from _in_order(source, files, archive.open)


def _tar_members(source: Source, allowance: Allowance) -> Iterator[Member]:
    with tarfile.open(fileobj=source.file, mode="r:") as archive:
        files = {info: info.name for info in archive if info.isfile()}
        allowance.spend(sum(info.size for info in files if info.issparse()))
        yield from _in_order(source, files, archive.extractfile)


def _in_order(source: Source, files: dict[Any, str], open_stream: Callable[[Any], Any]) -> Iterator[Member]:
    def unpack(info: Any, share: float) -> IO[bytes]:
        with open_stream(info) as stream:
            return spooled(stream, lambda _: source.report(share))

    paths = {
        info: PurePosixPath(printable(name).replace("\\", "/").lstrip("/")) for info, name in files.items()
    }
    source.collector.listed += [f"{source.name}/{path}" for path in paths.values()]
    for done, info in enumerate(sorted(paths, key=lambda info: paths[info].parts)):
        shares = done / len(files), (done + 1) / len(files)
        yield Member(f"{source.name}/{paths[info]}", partial(unpack, info, shares[0]), shares)


ZIP, TAR = Unpacker(_zip_members), Unpacker(_tar_members)
