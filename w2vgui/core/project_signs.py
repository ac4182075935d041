"""How a project is told from any other file. It is down here because every write must know."""

import zipfile
from typing import IO

PROJECT_SUFFIX = ".w2v"
# Always the first member, so that even a cut-off file is known for a project.
MANIFEST = "project.json"
_FIRST_NAME_AT = 30  # the length of a zip member's fixed header


def starts_a_project(head: bytes) -> bool:
    return head.startswith(b"PK\x03\x04") and head[_FIRST_NAME_AT:].startswith(MANIFEST.encode())


def holds_a_project(file: IO[bytes]) -> bool:
    head = file.read(64)
    if starts_a_project(head) or not head.startswith(b"PK"):
        return starts_a_project(head)
    try:  # it may have been unpacked and packed again, in another order
        return {MANIFEST, "words.json"} <= set(zipfile.ZipFile(file).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        return False
