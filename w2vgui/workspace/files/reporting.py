"""Writes the report on what the window shows."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from w2vgui.analysis.evaluation import evaluate
from w2vgui.core.progress import Progress
from w2vgui.experiments.stability import RUNS, resampled_runs
from w2vgui.report.curves import saved_tracks
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.experiments.stability import StabilityCheck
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
    project, corpus, inputs = workspace.as_project(), workspace.corpus, workspace.inputs
    name, options = (
        workspace.link.name if workspace.link else workspace.name,
        asdict(workspace.selection.options),
    )
    scene = workspace.part(MapState).scene() if workspace.moment is None else None
    checked = workspace.part(StabilityCheck).result if with_stability else None
    benchmarks = [*workspace.part(Evaluation).benchmarks] if with_scores else []
    scheduler = workspace.part(Machines).scheduler

    def work(progress: Progress) -> None:
        from w2vgui.maps.figures import map_figure, scene_figure
        from w2vgui.report.page import Report, write_report

        stability = checked
        if with_stability and queries and not stability and corpus and project.snapshot:
            prepare(scheduler, progress)
            *_, stability = resampled_runs(corpus, project.snapshot.settings, RUNS, scheduler, progress)
        report = Report(
            name=name,
            project=project,
            draw_map=lambda: scene_figure(scene) if scene else map_figure(project.embedding),
            corpus=corpus,
            queries=queries,
            options=options,
            stability=stability,
            tracks=saved_tracks(project),
            scores=[evaluate(project.embedding, benchmark, progress) for benchmark in benchmarks],
            with_passages=with_passages,
        )
        write_report(report, path, inputs, progress)

    workspace.saving.write(path, work)
