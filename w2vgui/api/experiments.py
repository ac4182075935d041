"""Stability and sweeps, from Python. Each takes `scheduler`, the address of a Dask cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from w2vgui.analysis.evaluation import built_in
from w2vgui.analysis.stability import RUNS, Stability
from w2vgui.api.evaluation import Benchmarks, read_benchmarks
from w2vgui.api.model import Model, Source, corpus_of, needs_model, opened
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.experiments.dask_cluster import check_scheduler
from w2vgui.experiments.runs import Run, RunTable
from w2vgui.experiments.stability import check_stability_runs, resampled_runs
from w2vgui.experiments.sweep import Grid, plan, swept_runs
from w2vgui.project import sections
from w2vgui.project.project import Project, with_contents
from w2vgui.training.defaults import choose_settings


def stability(
    source: Source,
    runs: int = RUNS,
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Stability:
    """Trains `runs` times on random halves of the text. A model gives its own corpus and settings.

    The model keeps its longest check, which is saved with it, and is returned if it is asked for again.
    """
    source = opened(source, progress)
    is_own = isinstance(source, Model) and not choices
    kept = sections.STABILITY.content(source.project.sections) if isinstance(source, Model) else None
    if is_own and kept and kept.runs == runs:
        return kept
    *_, result = stability_so_far(source, runs, scheduler, progress, **choices)
    if isinstance(source, Model) and is_own and not (kept and kept.runs > runs):
        with_check = with_contents(source.project.sections, {sections.STABILITY.name: result})
        source.project = replace(source.project, sections=with_check)
    return result


def stability_so_far(
    source: Corpus | Model, runs: int, scheduler: str | None, progress: Progress, **choices: Any
) -> Iterator[Stability]:
    """The result after each run."""
    check_stability_runs(runs)
    check_scheduler(scheduler, progress)
    model = None
    if isinstance(source, Model):
        if source.snapshot is None:
            raise W2VError("Imported vectors can't be trained again. Check the stability of their corpus.")
        model = None if choices else source.embedding
        choices = asdict(source.snapshot.settings) | choices
        source = source.corpus
    settings = choose_settings(source.tokens, **choices)
    return resampled_runs(source, settings, runs, scheduler, progress, model)


def sweep(
    corpus: Source,
    grid: Grid,
    *,
    benchmarks: Benchmarks | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> RunTable:
    """Trains each mix of `grid`, such as {"dim": [50, 100]}. `benchmarks` default to the built-in sets."""
    runs = dict(sweep_runs(corpus_of(corpus, progress), grid, benchmarks, scheduler, progress, **choices))
    return RunTable(tuple(runs[position] for position in sorted(runs)), tuple(grid))


def sweep_runs(
    corpus: Corpus,
    grid: Grid,
    benchmarks: Benchmarks | None,
    scheduler: str | None,
    progress: Progress,
    **choices: Any,
) -> Iterator[tuple[int, Run]]:
    """Each run as it finishes, with its place in the grid. A bad grid is refused before any is asked for."""
    planned = plan(corpus.tokens, grid, **choices)
    tests = read_benchmarks(built_in() if benchmarks is None else benchmarks)
    return swept_runs(corpus, planned, tests, scheduler, progress)


@needs_model
def runs_of(model: Model) -> RunTable:
    """The runs that a project keeps."""
    return RunTable(tuple(sections.RUNS.content(model.project.sections) or ()))


def model_of(run: Run, keeping: Iterable[Run] = ()) -> Model:
    """A run as a model, to query or save. Its project lists the runs of `keeping`."""
    if run.snapshot is None:
        raise W2VError(f"{run.name} has no model: {run.problem}")
    project = Project.trained(run.snapshot, run.corpus)
    if kept := list(keeping):
        project.sections[sections.RUNS.name] = kept
    return Model(project)
