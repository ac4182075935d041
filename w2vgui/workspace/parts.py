"""The state that each feature adds to the workspace."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from w2vgui.core.errors import W2VError
from w2vgui.project.project import Section

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

Part = TypeVar("Part")


class Parts:
    """Each part is made on first use, from the workspace alone.

    One with `SECTION`, `saved()` and `restore(section)` is saved with the project.
    Its `poll()`, if it has one, is called on each tick, and its `close()` at the end.
    Its `files`, if it reads any, are never written over.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._made: dict[Callable[..., Any], Any] = {}
        self._unclaimed: dict[str, Section] = {}  # of parts not yet made, or of a later version

    def get(self, kind: Callable[["Workspace"], Part]) -> Part:
        if kind not in self._made:
            self._made[kind] = kind(self._workspace)
            self._claim(self._made[kind])
        return self._made[kind]

    def call(self, method: str) -> None:
        for part in list(self._made.values()):
            if hasattr(part, method):
                getattr(part, method)()

    @property
    def files(self) -> list[Path]:
        return [path for part in self._made.values() for path in getattr(part, "files", ())]

    def sections(self) -> dict[str, Section]:
        saved = {part.SECTION: part.saved() for part in list(self._made.values()) if hasattr(part, "SECTION")}
        return self._unclaimed | {name: section for name, section in saved.items() if section is not None}

    def restore(self, sections: Mapping[str, Section]) -> None:
        self._unclaimed = dict(sections)
        for part in list(self._made.values()):
            self._claim(part)

    def _claim(self, part: Any) -> None:
        name = getattr(part, "SECTION", "")
        if name not in self._unclaimed:
            return
        try:
            part.restore(self._unclaimed.pop(name))
        except (W2VError, LookupError, TypeError, ValueError, AttributeError):
            self._workspace.tell(f"The “{name}” part of {self._workspace.name} is damaged and was left out.")
