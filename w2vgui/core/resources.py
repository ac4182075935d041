"""Where the files that ship with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds these folders inside the package; a checkout holds them beside the package.
_HOME = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES, DOCS = _HOME / "resources", _HOME / "docs"
