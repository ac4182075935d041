"""What a corpus's files hold, whatever they are called and however they are read."""

import hashlib
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from w2vgui.core.progress import Progress

_BLOCK = 1 << 22


@dataclass(frozen=True)
class FileDigests:
    read: tuple[str, ...] = ()  # of the content of each file, in the order of reading
    skipped: tuple[str, ...] = ()  # of the names of the rest, which a later version may learn to read
    names: tuple[str, ...] = ()  # of the names of those read, so that an edited one is still not overwritten

    @classmethod
    def of(
        cls, read: Collection[Path], skipped: Iterable[str], progress: Progress, tables: Collection[Path] = ()
    ) -> "FileDigests":
        """The `tables` about the files are known only by name, since editing one leaves the text as it is."""
        contents = (content_digest(path, progress) for path in read)
        return cls(
            tuple(contents), _name_digests(skipped), _name_digests(path.name for path in (*read, *tables))
        )


def _name_digests(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(name_digest, names))))


def content_digest(path: Path, progress: Progress) -> str:
    """It starts with the size, so that most other files are ruled out unopened. Empty if unreadable."""
    digest, size = hashlib.sha256(), 0
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                progress(f"Reading {os.fsencode(path.name).decode(errors='replace')}", 0)
                digest.update(block)
                size += len(block)
    except OSError:
        return ""
    return f"{size}-{digest.hexdigest()[:24]}"


def name_digest(name: str) -> str:
    return hashlib.sha256(os.fsencode(PurePosixPath(name).name)).hexdigest()[:8]


def files_with(digests: Collection[str], candidates: Iterable[Path], progress: Progress) -> dict[str, Path]:
    """The candidate that has each digest, for those that are found."""
    missing, sizes = set(digests), {digest.partition("-")[0] for digest in digests}
    found = {}
    for path in candidates:
        if not missing:
            break
        with suppress(OSError):
            is_likely = path.is_file() and str(path.stat().st_size) in sizes
            if is_likely and (digest := content_digest(path, progress)) in missing:
                missing.remove(digest)
                found[digest] = path
    return found
