"""The stability check of what is open, filling in as its runs finish."""

from collections.abc import Iterator

from w2vgui.analysis.stability import RUNS, Stability
from w2vgui.api.experiments import stability_so_far
from w2vgui.core.progress import Progress
from w2vgui.project.sections import STABILITY
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.long_job import ModelResult


class StabilityCheck(ModelResult[Stability]):
    SECTION = STABILITY

    def start(self, runs: int = RUNS) -> None:
        workspace = self._workspace
        if workspace.corpus is None or workspace.snapshot is None:
            workspace.tell("A stability check trains the model again, so it needs the model and its corpus.")
            return
        model = FrozenModel(workspace)
        scheduler = workspace.part(Machines).scheduler

        def work(progress: Progress) -> Iterator[Stability]:
            prepare(scheduler, progress)
            return stability_so_far(model, runs, scheduler, progress)

        self.find("Checking stability", work)
