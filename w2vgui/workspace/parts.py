"""The state that each feature adds to the workspace."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from w2vgui.project.project import Section, with_contents
from w2vgui.project.sections import CODECS

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace

Part = TypeVar("Part")


class Parts:
    """Each part is made on first use, from the workspace alone.

    One with a codec as its `SECTION` is saved with the project. Its `saved()` gives the content, or None,
    and shares nothing that will change, since a job encodes it. Whenever something is opened, its
    `restore(content)` replaces all that it holds; the content is None if the project has none to give.
    Its `poll()`, if it has one, is called on each tick, and its `close()` at the end.
    Its `files`, if it reads any, are never written over.
    """

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._made: dict[Callable[..., Any], Any] = {}
        self._unclaimed: dict[str, object] = {}  # damaged, of a later version, or of parts not yet made
        workspace.model_replaced.connect(self._drop_outdated)

    def get(self, kind: Callable[["Workspace"], Part]) -> Part:
        if kind not in self._made:
            part = self._made[kind] = kind(self._workspace)
            if (codec := getattr(part, "SECTION", None)) and codec.content(self._unclaimed) is not None:
                self._claim(part)
        return self._made[kind]

    def call(self, method: str) -> None:
        for part in list(self._made.values()):
            if hasattr(part, method):
                getattr(part, method)()

    @property
    def files(self) -> list[Path]:
        return [path for part in self._made.values() for path in getattr(part, "files", ())]

    def sections(self) -> dict[str, object]:
        saved = {part.SECTION.name: part.saved() for part in self._saved_parts()}
        return with_contents(
            self._unclaimed, {name: each for name, each in saved.items() if each is not None}
        )

    def restore(self, sections: Mapping[str, object], keep: Collection[str] = ()) -> None:
        """Nothing that would be saved outlasts this, but for the parts whose sections are named in `keep`."""
        self._unclaimed = dict(sections)
        for part in self._saved_parts():
            if part.SECTION.name not in keep:
                self._claim(part)

    def _saved_parts(self) -> list[Any]:
        return [part for part in self._made.values() if hasattr(part, "SECTION")]

    def _claim(self, part: Any) -> None:
        content = part.SECTION.content(self._unclaimed)
        part.restore(content)
        if content is not None:
            del self._unclaimed[part.SECTION.name]

    def _drop_outdated(self) -> None:
        """A part that has been made does this for itself."""
        self._unclaimed = {
            name: content
            for name, content in self._unclaimed.items()
            if isinstance(content, Section) or not CODECS[name].describes_model
        }
