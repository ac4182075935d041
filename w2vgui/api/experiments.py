"""Stability, comparison and sweeps, from Python. Each takes `scheduler`, the address of a Dask cluster."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from w2vgui.analysis.evaluation import Benchmark, built_in, read_benchmark
from w2vgui.analysis.stability import RUNS, Stability
from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.corpus.corpus import Corpus
from w2vgui.experiments import splitting
from w2vgui.experiments.comparison import Comparison, compare_vectors
from w2vgui.experiments.controls import CONTROLS, compare_corpora
from w2vgui.experiments.runs import Run, RunTable
from w2vgui.experiments.side_training import common_settings, train_sides
from w2vgui.experiments.sides import Side, Sides
from w2vgui.experiments.stability import resampled_runs
from w2vgui.experiments.sweep import Grid, plan, swept_runs
from w2vgui.project import sections
from w2vgui.project.project import Project, with_contents
from w2vgui.training.defaults import choose_settings


def stability(
    source: Corpus | Model,
    runs: int = RUNS,
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Stability:
    """Trains `runs` times on random halves of the text. A model gives its own corpus and settings.

    The model keeps its longest check, which is saved with it, and is returned if it is asked for again.
    """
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
    model = None
    if isinstance(source, Model):
        if source.snapshot is None:
            raise W2VError("Imported vectors can't be trained again. Check the stability of their corpus.")
        model = None if choices else source.embedding
        choices = asdict(source.snapshot.settings) | choices
        source = source.corpus
    settings = choose_settings(source.tokens, **choices)
    return resampled_runs(source, settings, runs, scheduler, progress, model)


def compare(
    first: Corpus | Model,
    second: Corpus | Model,
    *,
    controls: int = CONTROLS,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Comparison:
    """Corpora are trained alike, with a shuffled control. Models have none, and take only `min_count`."""
    if isinstance(first, Corpus) and isinstance(second, Corpus):
        settings = common_settings([first, second], to_rank=True, **choices)
        return compare_corpora(first, second, settings, controls, scheduler, progress)
    sides = _models_as_sides([first, second], choices.keys() - {"min_count"}).sides
    return compare_vectors(sides[0], sides[1], choices.get("min_count"))


def split(
    corpus: Corpus, by: str, at: Sequence[str | float] | str | float = (), only: Sequence[str] = ()
) -> list[Corpus]:
    """The corpus's parts by a column, "file", "folder" or "date", cut into periods `at` dates or numbers."""
    return splitting.split(corpus, by, [at] if isinstance(at, str | int | float) else at, only).parts


def periods(
    parts: Sequence[Corpus | Model],
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Sides:
    """Several corpora, each with a model of its own, or several models. `.follow(word)` goes through them."""
    corpora = [part for part in parts if isinstance(part, Corpus)]
    if corpora and len(corpora) == len(parts):
        return train_sides(corpora, common_settings(corpora, **choices), scheduler, progress)
    return _models_as_sides(parts, choices)


def _models_as_sides(parts: Sequence[Corpus | Model], unusable: Iterable[str]) -> Sides:
    models = [part for part in parts if isinstance(part, Model)]
    if not models or len(models) < len(parts):
        raise W2VError("Compare models with models, or corpora with corpora.")
    if names := sorted(unusable):
        raise W2VError(f"These models are already trained, so {', '.join(names)} can't be set.")
    return Sides(
        tuple(
            Side.of_project(model.project, model.name or f"model {number}")
            for number, model in enumerate(models, 1)
        )
    )


def sweep(
    corpus: Corpus,
    grid: Grid,
    *,
    benchmarks: Iterable[str | Path | Benchmark] | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> RunTable:
    """Trains each mix of `grid`, such as {"dim": [50, 100]}. `benchmarks` default to the built-in sets."""
    runs = dict(sweep_runs(corpus, grid, benchmarks, scheduler, progress, **choices))
    return RunTable(tuple(runs[position] for position in sorted(runs)), tuple(grid))


def sweep_runs(
    corpus: Corpus,
    grid: Grid,
    benchmarks: Iterable[str | Path | Benchmark] | None,
    scheduler: str | None,
    progress: Progress,
    **choices: Any,
) -> Iterator[tuple[int, Run]]:
    """Each run as it finishes, with its place in the grid. A bad grid is refused before any is asked for."""
    planned = plan(corpus.tokens, grid, **choices)
    chosen = built_in() if benchmarks is None else benchmarks
    tests = [each if isinstance(each, Benchmark) else read_benchmark(each) for each in chosen]
    return swept_runs(corpus, planned, tests, scheduler, progress)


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
