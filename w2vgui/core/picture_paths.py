"""The kinds of file that a picture can be saved as. Loading this needs no Matplotlib."""

from collections.abc import Mapping
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, check_output

FIGURES = {"PNG image": ".png", "SVG drawing": ".svg"}
KINDS = {**FIGURES, "CSV table": ".csv"}


def check_picture_path(path: str | Path, inputs: Paths = (), kinds: Mapping[str, str] = KINDS) -> None:
    *others, last = kinds.values()
    if Path(path).suffix.lower() not in kinds.values():
        raise W2VError(f"Can't write {path}: the name must end in {', '.join(others)} or {last}.")
    check_output(path, inputs)
