"""Opens any file that holds a model, telling its kind by its content and not by its name."""

from pathlib import Path
from typing import Literal

from w2vgui.core.progress import Progress, silent
from w2vgui.core.project_signs import holds_a_project
from w2vgui.formats.reading import holds_vectors, read_vectors
from w2vgui.formats.streams import open_input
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
        return holds_a_project(file)
