"""The stability check of what is open, filling in as its runs finish."""

from collections.abc import Iterator

from w2vgui.api.experiments import stability_so_far
from w2vgui.core.progress import Progress
from w2vgui.experiments.stability import RUNS, Stability
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.long_job import ModelResult
from w2vgui.workspace.workspace import Workspace


class StabilityCheck(ModelResult[Stability]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.corpus_changed.connect(self.clear)

    def start(self, runs: int = RUNS) -> None:
        workspace = self._workspace
        if workspace.corpus is None:
            workspace.tell("A stability check trains the model again, so it needs the corpus. Open it first.")
            return
        source, choices = (
            (FrozenModel(workspace), {}) if workspace.snapshot else (workspace.corpus, workspace.choices)
        )
        scheduler = workspace.part(Machines).scheduler

        def work(progress: Progress) -> Iterator[Stability]:
            prepare(scheduler, progress)
            return stability_so_far(source, runs, scheduler, progress, **choices)

        self.find("Checking stability", work)
