"""Trains every mix of a grid of settings."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, Any

from w2vgui.analysis.evaluation import Benchmark
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices, describe
from w2vgui.core.limits import require_memory
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.experiments.executor import check_run_count, memory_of_run, own_run, run_each, trained
from w2vgui.experiments.runs import Run, scores_of, written
from w2vgui.project.project import CorpusLink
from w2vgui.training.defaults import choose_settings

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

Grid = Mapping[str, Iterable[Any]]


def parse_grid(entries: Iterable[str]) -> dict[str, list[Any]]:
    """From entries such as `dim=50,100`."""
    grid: dict[str, list[Any]] = {}
    for entry in entries:
        name, _, values = entry.partition("=")
        name = name.strip().lstrip("-").replace("-", "_")
        texts = [text.strip() for text in values.split(",") if text.strip()]
        if not texts:
            raise W2VError(f"Write a setting and its values as in dim=50,100, not {entry!r}.")
        checked_choices(TrainSettings, {name: None})
        grid.setdefault(name, []).extend(map(describe(TrainSettings)[name].parsed, texts))
    return grid


def plan(tokens: Tokens, grid: Grid, **choices: Any) -> dict[str, TrainSettings]:
    """The settings of each run, by name. Whatever is neither in `grid` nor in `choices` fits the corpus.

    Each is plain word2vec, unless a blend is asked for.
    """
    if not grid:
        raise W2VError("A sweep needs at least one setting to vary, such as dim=50,100.")
    if "threads" in grid:
        raise W2VError("Threads can't be swept: each run uses one thread, so that it repeats.")
    options = {name: _distinct(name, values) for name, values in grid.items()}
    check_run_count(math.prod(map(len, options.values())), "runs in a sweep", fewest=1)
    choices["blend"] = choices.get("blend") or 1
    planned = {}
    for number, values in enumerate(product(*options.values())):
        settings = choose_settings(tokens, **choices | dict(zip(options, values, strict=True)))
        planned[written(settings, list(grid))] = own_run(settings, 0 if "seed" in grid else number)
    return planned


def _distinct(name: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return list(dict.fromkeys(checked_choices(TrainSettings, {name: value}).get(name) for value in values))


def swept_runs(
    corpus: "Corpus",
    planned: Mapping[str, TrainSettings],
    benchmarks: Sequence[Benchmark],
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[tuple[int, Run]]:
    """Yields each run with its place in the plan, as it finishes. One that fails doesn't end the rest."""
    tokens, link = corpus.tokens, CorpusLink.of(corpus)
    size = sum(8 * tokens.vocabulary.size_at(each.min_count) * each.dim for each in planned.values())
    require_memory(size, f"Keeping {len(planned)} runs", "Sweep a smaller grid.")
    for position, run in run_each(
        _train_and_score,
        (tokens, benchmarks),
        list(planned.items()),
        stage="Training the grid",
        memory=max(memory_of_run(tokens, settings) for settings in planned.values()),
        scheduler=scheduler,
        progress=progress,
    ):
        yield position, replace(run, corpus=link)


def _train_and_score(
    shared: tuple[Tokens, Sequence[Benchmark]], task: tuple[str, TrainSettings], progress: Progress
) -> Run:
    (tokens, benchmarks), (name, settings) = shared, task
    try:
        snapshot = trained(tokens, settings, part_of(progress, 0, 0.95))
    except W2VError as error:
        return Run(name, settings, None, None, problem=str(error))
    scores = scores_of(snapshot, benchmarks, part_of(progress, 0.95, 1))
    return Run(name, settings, replace(snapshot), None, *scores)  # a copy, without the cached final vectors
