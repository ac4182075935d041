"""Opens a project.

Damage to the model refuses the file. Damage to a section costs only that section, which is noted, and kept.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.formats.streams import open_input
from w2vgui.project.archive import Reader
from w2vgui.project.damage import Damaged
from w2vgui.project.project import Project, aside_name

Sections = bool | Collection[str]  # all, none, or those with these names


def load_project(path: str | Path, progress: Progress = silent, *, with_sections: Sections = True) -> Project:
    """Leave the sections out only if the project won't be saved again: the timeline can be large."""
    with open_input(path) as file:
        try:
            reader = Reader(file, Path(path), progress)
            project = reader.project()
        except Damaged as error:
            raise W2VError(f"{path} is damaged or cut short ({error}). Try another copy of it.") from error
        wanted = project.unread if with_sections is True else with_sections or ()
        for name in project.unread:
            if name in wanted:
                _add_section(project, name, reader, Path(path))
    project.notes.extend(project.damage)
    if project.snapshot and not project.snapshot.status.finished:
        project.notes.append(f"This model's training stopped at {project.snapshot.status.share:.0%}.")
    return replace(project, unread=tuple(name for name in project.unread if name not in wanted))


def _add_section(project: Project, name: str, reader: Reader, path: Path) -> None:
    from w2vgui.project.sections import CODECS  # it takes 20 ms to load, and a query needs no section

    codec, sections = CODECS.get(name), project.sections
    try:
        sections[name] = stored = reader.section(name)
        if codec:
            sections[name] = codec.decode(stored, project.embedding)
    except Damaged as error:
        if name not in sections:
            # Saved again under its own name, it would get a fresh checksum and pass for sound.
            sections[aside_name(name, project.unread)] = reader.salvaged(name)
        project.damage.append(
            f"One part of {path.name} is damaged and can't be used: the "
            f"{codec.title if codec else f'section “{name}”'} ({error}). "
            "The rest has been opened, and saving keeps the damaged part in the file."
        )
