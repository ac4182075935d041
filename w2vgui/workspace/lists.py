"""The user's own lists of words. They outlast a retraining and a change of corpus."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project, Section

if TYPE_CHECKING:
    from w2vgui.workspace.workspace import Workspace


class WordLists:
    SECTION = "lists"
    changed = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.named: dict[str, list[str]] = {}

    def keep(self, name: str, words: Iterable[str]) -> None:
        """Replaces any list with this name."""
        self.named[name.strip() or self.free_name("List")] = list(dict.fromkeys(words))
        self._edited()

    def remove(self, name: str) -> None:
        if self.named.pop(name, None) is not None:
            self._edited()

    def free_name(self, name: str) -> str:
        """`name`, numbered if it is taken."""
        candidates = [name, *(f"{name} {number}" for number in range(2, len(self.named) + 2))]
        return next(candidate for candidate in candidates if candidate not in self.named)

    def saved(self) -> Section:
        # Pairs, since a JSON object promises no order.
        return Section({"lists": [[name, list(words)] for name, words in self.named.items()]}, {})

    def restore(self, section: Section) -> None:
        self.named = _lists_of(section)
        self.changed.emit()

    def _edited(self) -> None:
        self._workspace.touch()
        self.changed.emit()


def lists_in(project: Project) -> dict[str, list[str]]:
    """The lists that were saved with a project, for use without a workspace."""
    section = project.sections.get(WordLists.SECTION)
    return _lists_of(section) if section else {}


def _lists_of(section: Section) -> dict[str, list[str]]:
    with suppress(LookupError, TypeError, ValueError):
        named = {name: list(words) for name, words in section.data["lists"]}
        if all(isinstance(text, str) for name, words in named.items() for text in (name, *words)):
            return named
    raise W2VError("The project's word lists are damaged.")
