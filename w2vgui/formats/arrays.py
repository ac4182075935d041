"""NumPy arrays as members of a zip file, as in .npz files and projects. Nothing is ever unpickled."""

import zipfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import FREE_EXPANSION_BYTES, MAX_ARCHIVE_EXPANSION, require_memory

_SMALL = 64 << 20  # below this size, nothing is worth a check


def check_expansion(name: object, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, packed * MAX_ARCHIVE_EXPANSION):
        raise W2VError(f"{name} expands to over {MAX_ARCHIVE_EXPANSION:,} times its size, past the limit.")


def check_size(archive: zipfile.ZipFile) -> None:
    """Refuses an archive whose members can't all be held in memory."""
    size = sum(member.file_size for member in archive.infolist())
    if size > _SMALL:
        check_expansion(archive.filename, sum(member.compress_size for member in archive.infolist()), size)
        require_memory(size, f"Opening {archive.filename}", "Close other programs and try again.")


def write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any]) -> None:
    # A bare ZipInfo has a fixed date, so equal contents give equal files.
    with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
        np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)


def read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # the checksum is only tested at the member's end
            raise ValueError(f"{name}.npy is longer than its header says")
    return array
