"""What the reader and the writer of a project file agree on. docs/files.md describes the format."""

FORMAT = "w2vgui project"
VERSION = 1
# Always the first member, so that even a cut-off file is known for a project.
MANIFEST = "project.json"
_FIRST_NAME_AT = 30  # the length of a zip member's fixed header


def starts_a_project(head: bytes) -> bool:
    return head.startswith(b"PK\x03\x04") and head[_FIRST_NAME_AT:].startswith(MANIFEST.encode())
