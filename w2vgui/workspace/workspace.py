"""Everything that the window shows, without the window.

Use it from one thread only. Its signals fire on that thread, inside `poll` or a direct call.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from w2vgui.workspace.base.lists import WordLists
from w2vgui.workspace.base.opening import Opening
from w2vgui.workspace.base.saving import Saving
from w2vgui.workspace.base.selection import Selection
from w2vgui.workspace.base.state import WorkspaceState
from w2vgui.workspace.base.training import Training


class Workspace(WorkspaceState):
    def __init__(self) -> None:
        super().__init__()
        self.saving: Saving = Saving(self, lambda: self.opening.files)
        self.selection = Selection(self)
        self.opening: Opening = Opening(self, self.saving, self.selection)
        self.training = Training(self, self.saving, self.opening)
        self.lists = self.part(WordLists)

    @property
    def name(self) -> str:
        path = self.saving.path or self.opening.imported
        return path.name if path else self.link.name if self.link else ""

    @property
    def inputs(self) -> list[Path]:
        """The files that no output may overwrite."""
        return self.saving.inputs

    def open(self, paths: Iterable[str | Path]) -> None:
        self.opening.open(paths)

    def open_corpus(self, paths: Iterable[str | Path], **read_choices: Any) -> None:
        self.opening.open_corpus(paths, **read_choices)

    def poll(self) -> None:
        try:
            self.training.poll()
        finally:  # a fault on every tick must not keep a save from ending
            self.jobs.poll()
        self.parts.poll()

    def close(self) -> None:
        self.training.abandon()
        self.jobs.close()
