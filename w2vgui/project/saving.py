"""Saves a project, but never over another program's changes."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.files import Paths, atomic_write
from w2vgui.project.archive import write_archive
from w2vgui.project.damage import Damaged, unpacking
from w2vgui.project.project import Project, Revision, Section


def save_project(
    project: Project,
    path: str | Path,
    inputs: Paths = (),
    before_replacing: Callable[[], None] = lambda: None,
) -> Revision:
    """`before_replacing` may raise, which leaves the old file as it is."""
    from w2vgui.project.sections import CODECS  # not before it is needed, as in loading.py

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
            if seen and not force and revision_at(target) not in (None, seen):
                raise ChangedOnDisk(
                    f"{path} has been changed by another program since it was opened or last saved here. "
                    "Save under another name, so that both versions are kept."
                )

        self._seen[target] = save_project(project, path, inputs, before_replacing=check)


def save_or_keep_both(project: Project, path: Path, seen: Revision | None, inputs: Paths = ()) -> Path:
    """Saves to `path`, or under a free name if what is there is no longer as `seen`. Returns where."""

    def check() -> None:
        if revision_at(path) not in (None, seen):
            raise ChangedOnDisk

    with suppress(ChangedOnDisk):
        check()  # first too, since a file that is no project would be refused, and the work lost
        save_project(project, path, inputs, before_replacing=check)
        return path
    names = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
    return save_or_keep_both(project, next(name for name in names if not name.exists()), None, inputs)


def revision_at(path: Path) -> Revision | None:
    """None if there is no file. One that is no zip has only its size."""
    if not path.is_file():
        return None
    size = path.stat().st_size
    with suppress(Damaged), unpacking(), zipfile.ZipFile(path) as archive:
        return Revision.of(archive, size)
    return Revision(size, ())
