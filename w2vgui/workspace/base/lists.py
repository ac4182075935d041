"""The user's own lists of words. They outlast a retraining and a change of corpus."""

from collections.abc import Iterable

from psygnal import Signal

from w2vgui.project.sections import LISTS
from w2vgui.workspace.base.state import WorkspaceState


class WordLists:
    """For the window's thread only."""

    SECTION = LISTS
    changed = Signal()

    def __init__(self, workspace: WorkspaceState) -> None:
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

    def saved(self) -> dict[str, list[str]] | None:
        return {name: list(words) for name, words in self.named.items()} or None

    def restore(self, named: dict[str, list[str]] | None) -> None:
        self.named = dict(named or {})
        self.changed.emit()

    def _edited(self) -> None:
        self._workspace.touch()
        self.changed.emit()
