"""Saves a project, but never over another program's changes."""

import zipfile
from collections.abc import Callable
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write
from w2vgui.project.archive import write_archive
from w2vgui.project.damage import Damaged, unpacking
from w2vgui.project.project import Project, Revision, Section
from w2vgui.project.sections import CODECS


def save_project(
    project: Project,
    path: str | Path,
    inputs: Paths = (),
    before_replacing: Callable[[], None] = lambda: None,
) -> Revision:
    """`before_replacing` may raise, which leaves the old file as it is."""
    protected = [*inputs, *(project.corpus.sources if project.corpus else ())]
    sections = {
        name: content if isinstance(content, Section) else CODECS[name].encode(content)
        for name, content in project.sections.items()
    }
    with atomic_write(path, inputs=protected, project=True) as file:
        revision = write_archive(project, sections, file, Path(path).resolve().parent)
        before_replacing()
    return revision


class ChangedOnDisk(W2VError):
    pass


class Revisions:
    """The project files that one model was opened from or saved to, each as it was then."""

    def __init__(self, path: Path | None = None, revision: Revision | None = None) -> None:
        self._seen = {path.resolve(): revision} if path and revision else {}

    def save(self, project: Project, path: str | Path, inputs: Paths = (), *, force: bool = False) -> None:
        """Raises ChangedOnDisk, unless `force` says that the user has agreed to lose the other's work."""
        target = Path(path).resolve()

        def check() -> None:
            seen = self._seen.get(target)
            if seen and not force and target.exists() and _revision_at(target) != seen:
                raise ChangedOnDisk(
                    f"{path} has been changed by another program since it was opened or last saved here. "
                    "Save under another name, so that both versions are kept."
                )

        self._seen[target] = save_project(project, path, inputs, before_replacing=check)


def _revision_at(path: Path) -> Revision | None:
    try:
        with unpacking(), zipfile.ZipFile(path) as archive:
            size = path.stat().st_size
    except Damaged:
        return None
    return Revision.of(archive, size)
