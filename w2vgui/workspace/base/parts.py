"""The state that each feature adds to the workspace."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar, runtime_checkable

from w2vgui.project.project import Section, with_contents
from w2vgui.project.sections import CODECS, Codec

Host = TypeVar("Host")
Part = TypeVar("Part")
Content = TypeVar("Content")


@runtime_checkable
class Saved(Protocol[Content]):
    SECTION: Codec[Content]

    def saved(self) -> Content | None:
        """Shares nothing that will change, since a job encodes it."""

    def restore(self, content: Content | None, /) -> None:
        """Replaces all that the part holds, whenever something is opened. None if that has no section."""


@runtime_checkable
class Polled(Protocol):
    def poll(self) -> None:
        """Called on each tick of the window."""


@runtime_checkable
class ReadsFiles(Protocol):
    files: Sequence[Path]  # no output may overwrite these


class Parts:
    """Makes each part on first use, from the workspace alone. All of this runs on the window's thread."""

    def __init__(self) -> None:
        self._made: dict[Callable[..., Any], Any] = {}
        self._polled: list[Polled] = []
        self._saved: list[Saved[Any]] = []
        self._unclaimed: dict[str, object] = {}  # damaged, of a later version, or of parts not yet made

    def get(self, kind: Callable[[Host], Part], workspace: Host) -> Part:
        if kind not in self._made:
            part = self._made[kind] = kind(workspace)
            if isinstance(part, Polled):
                self._polled.append(part)
            if isinstance(part, Saved):
                self._saved.append(part)
                if part.SECTION.content(self._unclaimed) is not None:
                    self._claim(part)
        return self._made[kind]

    def poll(self) -> None:
        for part in self._polled:
            part.poll()

    @property
    def files(self) -> list[Path]:
        return [path for part in self._made.values() if isinstance(part, ReadsFiles) for path in part.files]

    def sections(self) -> dict[str, object]:
        saved = {part.SECTION.name: part.saved() for part in self._saved}
        return with_contents(
            self._unclaimed, {name: each for name, each in saved.items() if each is not None}
        )

    def restore(self, sections: Mapping[str, object], keep: Collection[str] = ()) -> None:
        """Nothing that would be saved outlasts this, but for the parts whose sections are named in `keep`."""
        self._unclaimed = dict(sections)
        for part in [*self._saved]:
            if part.SECTION.name not in keep:
                self._claim(part)

    def _claim(self, part: Saved[Any]) -> None:
        content = part.SECTION.content(self._unclaimed)
        part.restore(content)
        if content is not None:
            del self._unclaimed[part.SECTION.name]

    def drop_outdated(self) -> None:
        """Forgets what describes the last model. A part that has been made does this for itself."""
        self._unclaimed = {
            name: content
            for name, content in self._unclaimed.items()
            if isinstance(content, Section) or not CODECS[name].describes_model
        }
