"""An edited example as a small JSON file, for a teacher to hand out."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices
from w2vgui.core.files import Paths, atomic_write, check_promise
from w2vgui.lesson.pages import PAGES, page_of

SUFFIX = ".w2vlesson"
_FORMAT, _VERSION = "w2vgui lesson example", 1
_MAX_BYTES = 1_000_000


def as_text(example: Any) -> str:
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "page": page_of(example).key,
        "values": asdict(example),
    }
    return json.dumps(content, ensure_ascii=False, indent=2)


def from_text(text: str | bytes) -> Any:
    try:
        return _example_in(json.loads(text))
    except (ValueError, RecursionError, LookupError, TypeError) as error:
        raise W2VError("it is not a saved Lesson example, or it is damaged.") from error


def save_example(example: Any, path: str | Path, inputs: Paths = ()) -> None:
    check_promise(path, SUFFIX, ".json")
    with atomic_write(path, "w", inputs) as file:
        print(as_text(example), file=file)


def load_example(path: str | Path) -> Any:
    try:
        with Path(path).open("rb") as file:
            return from_text(file.read(_MAX_BYTES))
    except OSError as error:
        raise W2VError(f"Can't open {path}: {(error.strerror or str(error)).lower()}.") from error
    except W2VError as error:
        raise W2VError(f"Can't open {path}: {error}") from error


def _example_in(content: Any) -> Any:
    if content["format"] != _FORMAT:
        raise ValueError(content["format"])
    if content["version"] > _VERSION:
        raise W2VError("it was saved by a newer w2vgui.")
    example_type = {page.key: page.example_type for page in PAGES}[content["page"]]
    return example_type(**checked_choices(example_type, dict(content["values"])))
