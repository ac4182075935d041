"""The stability check of what is open, filling in as its runs finish."""

from collections.abc import Iterator

from psygnal import Signal

from w2vgui.api.experiments import stability_so_far
from w2vgui.core.progress import Progress
from w2vgui.experiments.stability import RUNS, Stability
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.workspace import Workspace

_JOB = "stability"


class StabilityCheck:
    changed = Signal()  # it started or ended, or a run finished

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.result: Stability | None = None
        workspace.model_replaced.connect(self._clear)
        workspace.corpus_changed.connect(self._clear)

    @property
    def running(self) -> bool:
        return self._workspace.jobs.running(_JOB)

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

        self.result = None
        workspace.jobs.stream(_JOB, "Checking stability", work, self._show, self.changed.emit)
        self.changed.emit()

    def cancel(self) -> None:
        """Keeps the runs that have finished."""
        self._workspace.jobs.cancel(_JOB)

    def _show(self, so_far: Stability) -> None:
        self.result = so_far
        self.changed.emit()

    def _clear(self) -> None:
        had_result, self.result = self.result is not None, None
        self.cancel()
        if had_result:
            self.changed.emit()
