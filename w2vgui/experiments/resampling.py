"""The runs of a stability check: each trains on documents or passages drawn with replacement."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from w2vgui.core.arrays import Floats
from w2vgui.core.limits import require_memory
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.executor import check_run_count, memory_of_run, own_run, run_each, trained
from w2vgui.experiments.stability import RUNS, Stability
from w2vgui.experiments.units import Units, units_of
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


def resampled_runs(
    corpus: "Corpus",
    settings: TrainSettings,
    runs: int = RUNS,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[Stability]:
    """Yields the result so far as each run finishes. The last is the same wherever the runs took place."""
    check_run_count(runs, "runs", fewest=2)
    (units,) = units_of(corpus)
    vocabulary = corpus.tokens.vocabulary
    size = vocabulary.size_at(settings.min_count)
    advice = "Use fewer runs or a higher minimum count."
    require_memory(4 * runs * size * settings.dim, f"Keeping {runs} runs", advice)
    kept, left_out = vocabulary.part(0, size), vocabulary.part(size)
    # Numbered from 1, so that none shares the seed of the model that is being checked.
    tasks = [replace(own_run(settings, number), held_out=0.0) for number in range(1, runs + 1)]
    finished: dict[int, Embedding] = {}
    for position, vectors in run_each(
        _train_on_a_draw,
        units,
        tasks,
        stage="Training on resampled text",
        memory=memory_of_run(corpus.tokens, settings),
        scheduler=scheduler,
        progress=progress,
    ):
        finished[position] = Embedding(kept, vectors, left_out)
        yield Stability(tuple(finished[at] for at in sorted(finished)), runs, units.kind, settings)


def _train_on_a_draw(units: Units, settings: TrainSettings, progress: Progress) -> Floats:
    drawn = units.take(np.random.default_rng(settings.seed).integers(len(units), size=len(units)))
    vectors = trained(drawn, settings, progress).embedding.vectors
    # Untrained words all lie together once centred, and would pass for each other's neighbours.
    was_drawn = np.zeros(len(drawn.vocabulary), bool)
    was_drawn[drawn.ids] = True
    return vectors * was_drawn[: len(vectors), None]
