"""Trains a model's settings again on random halves of its text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.analysis.stability import MOST_BLENDED, RUNS, Replicates, Stability, directions
from w2vgui.core.arrays import Ints
from w2vgui.core.limits import require_memory
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.executor import check_run_count, memory_of_run, own_run, run_each, trained
from w2vgui.experiments.units import Units, units_of
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_TWINS = 4  # so many halves are trained twice, to measure what the seed alone changes


def check_stability_runs(runs: int) -> None:
    check_run_count(runs, "runs", fewest=2)


def resampled_runs(
    corpus: "Corpus",
    settings: TrainSettings,
    runs: int = RUNS,
    scheduler: str | None = None,
    progress: Progress = silent,
    model: Embedding | None = None,
) -> Iterator[Stability]:
    """Yields the result so far as each run finishes. The last is the same wherever the runs took place.

    Without the `model` that these settings give on the whole corpus, it is trained first.
    """
    units = units_of(corpus)
    vocabulary = corpus.tokens.vocabulary
    size = vocabulary.size_at(settings.min_count)
    advice = "Use fewer runs or a higher minimum count."
    require_memory((runs + _TWINS) * size * settings.dim, f"Keeping {runs} runs", advice)
    if model is None:
        model = trained(corpus.tokens, settings, progress).embedding
    # A model that was trained further has other words than its last corpus.
    rows = np.array([vocabulary.index.get(word, size) for word in model.vocabulary.words]).clip(max=size)
    smaller = replace(settings, held_out=0.0, blend=min(settings.blend, MOST_BLENDED))
    finished: dict[int, list[Ints]] = {}
    for position, tables in run_each(
        _train_on_a_half,
        units,
        [(number, smaller) for number in range(runs)],
        stage="Training on halves of the text",
        memory=memory_of_run(corpus.tokens, settings),
        scheduler=scheduler,
        progress=progress,
    ):
        finished[position] = [np.pad(table, ((0, 1), (0, 0)))[rows] for table in tables]
        done = [finished[at] for at in sorted(finished)]
        twins = tuple(twin for each in done for twin in each[1:])
        yield Stability(model, Replicates(tuple(each[0] for each in done), twins, runs, units.kind))


def _train_on_a_half(units: Units, task: tuple[int, TrainSettings], progress: Progress) -> list[Ints]:
    """Runs 0 and 1 share out the text between them, and so on. The seed has no say in how."""
    number, settings = task
    dealt = np.random.default_rng(number // 2).permutation(len(units))
    half = units.take(np.sort(dealt[number % 2 :: 2]))
    # Untrained words all lie together once centred, and would pass for each other's neighbours.
    is_seen = np.bincount(half.ids, minlength=len(half.vocabulary)) > 0
    repeats, tables = 1 + (number < _TWINS), []
    for repeat in range(repeats):
        # Numbered from 1, so that none shares the seed of the model that is being checked.
        seeded = own_run(settings, 1 + 2 * number + repeat)
        part = part_of(progress, repeat / repeats, (repeat + 1) / repeats)
        vectors = trained(half, seeded, part).embedding.vectors
        tables.append(directions(vectors * is_seen[: len(vectors), None]))
    return tables
