"""Writes the report on what the window shows."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from w2vgui.analysis.stability import RUNS
from w2vgui.api.report import save_report
from w2vgui.core.progress import Progress
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.workspace import Workspace


def start_report(
    workspace: Workspace,
    path: Path,
    queries: Sequence[str],
    *,
    with_stability: bool = False,
    with_scores: bool = False,
    with_passages: bool = False,
) -> None:
    """Uses the stability check that was made in the window, or else makes one."""
    model, options = FrozenModel(workspace, with_sections=True), asdict(workspace.selection.options)
    scene = workspace.part(MapState).scene() if workspace.moment is None else None
    checked = workspace.part(StabilityCheck).result if with_stability else None
    benchmarks = [*workspace.part(Evaluation).benchmarks] if with_scores else []
    scheduler = workspace.part(Machines).scheduler
    runs = (
        RUNS if with_stability and queries and not checked and workspace.corpus and workspace.snapshot else 0
    )

    def work(progress: Progress) -> None:
        if runs:
            prepare(scheduler, progress)
        save_report(
            model,
            path,
            queries,
            runs=runs,
            benchmarks=benchmarks,
            passages=with_passages,
            scheduler=scheduler,
            stability=checked,
            scene=scene,
            progress=progress,
            **options,
        )

    workspace.saving.write(path, work)
