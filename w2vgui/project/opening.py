"""Opens any file that holds a model, telling its kind by its content and not by its name."""

import zipfile
from pathlib import Path
from typing import Literal

from w2vgui.core.progress import Progress, silent
from w2vgui.formats.reading import holds_vectors, read_vectors
from w2vgui.formats.streams import open_input
from w2vgui.project.layout import MANIFEST, starts_a_project
from w2vgui.project.loading import Sections, load_project
from w2vgui.project.project import Project


def kind_of(path: str | Path) -> Literal["project", "vectors", "corpus"]:
    """Whatever is neither of the first two, a missing file included, is for the corpus reader to judge."""
    if not Path(path).is_file():
        return "corpus"
    if _is_project(path):
        return "project"
    return "vectors" if holds_vectors(path) else "corpus"


def open_model(path: str | Path, progress: Progress = silent, *, with_sections: Sections = True) -> Project:
    if _is_project(path):
        project = load_project(path, progress, with_sections=with_sections)
    else:
        embedding = read_vectors(path, progress)
        project = Project(embedding, notes=list(embedding.notes))
    project.embedding.prepare()
    return project


def _is_project(path: str | Path) -> bool:
    with open_input(path) as file:
        head = file.read(64)
        if starts_a_project(head) or not head.startswith(b"PK"):
            return starts_a_project(head)
        try:  # it may have been unpacked and packed again, in another order
            return {MANIFEST, "words.json"} <= set(zipfile.ZipFile(file).namelist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            return False
