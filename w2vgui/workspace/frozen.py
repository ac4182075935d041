"""What is open, as the Model that a worker hands to `api`."""

from pathlib import Path

from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.project import Project
from w2vgui.workspace.workspace import Workspace


class FrozenModel(Model):
    """It holds no part of the live workspace, and reads no text: finding that is the window's own job."""

    def __init__(self, workspace: Workspace, *, with_sections: bool = False) -> None:
        if with_sections or workspace.latest is None:
            project = workspace.as_project()
        else:
            project = Project(workspace.latest, workspace.snapshot, workspace.link)
        super().__init__(project, workspace.corpus)
        self.name, self._inputs = workspace.name, workspace.inputs

    @property
    def inputs(self) -> list[Path]:
        return self._inputs

    def find_corpus(self, *sources: str | Path, progress: Progress = silent) -> Corpus:
        if self._corpus is None:
            raise W2VError("This needs the text that the vectors were trained on, and it is not open.")
        return self._corpus
