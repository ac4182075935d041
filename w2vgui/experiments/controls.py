"""Compares two corpora, against controls in which their text is shuffled between the two sides."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2vgui.analysis.alignment import aligned_distances, shared_ids
from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.comparison import FEWEST_SHARED, RANKED_COUNT, Comparison, check_shared
from w2vgui.experiments.executor import check_run_count, memory_of_run, own_run, run_each, trained
from w2vgui.experiments.side_training import final_vectors
from w2vgui.experiments.sides import Side
from w2vgui.experiments.significance import Shift, chance_limits
from w2vgui.experiments.units import Units, pooled, units_of
from w2vgui.vectors.embedding import Embedding

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

CONTROLS = 10
FEWEST_CONTROLS = 3


class _Division(NamedTuple):
    number: int  # 0 is the real one
    first_units: int
    settings: TrainSettings


def compare_corpora(
    first: "Corpus",
    second: "Corpus",
    settings: TrainSettings,
    controls: int = CONTROLS,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Comparison:
    check_run_count(controls, "controls", FEWEST_CONTROLS)
    parts = units_of(first, second)
    least = _least_count(settings)
    check_shared(
        shared_ids(first.vocabulary, second.vocabulary, least).shape[1], first.name, second.name, least
    )
    units = pooled(parts)
    results = dict(
        run_each(
            _train_division,
            units,
            [_Division(number, len(parts[0]), settings) for number in range(controls + 1)],
            stage="Training both sides and the controls",
            memory=memory_of_run(units.tokens, settings),
            scheduler=scheduler,
            progress=progress,
        )
    )
    real, embeddings = results[0]
    shuffled = [results[number][0] for number in range(1, controls + 1)]
    compared = np.flatnonzero(np.isfinite(real.distances))
    if (
        len(compared) < FEWEST_SHARED
        or not np.isfinite([each.distances for each in shuffled]).all(axis=0).any()
    ):
        raise W2VError(f"{first.name} and {second.name} have too little text to compare.")
    limits = chance_limits(real, shuffled)
    sides = tuple(map(Side.of, (first, second), embeddings))
    words = [units.tokens.vocabulary.words[i] for i in compared.tolist()]
    return Comparison(sides, words, real.distances[compared], limits[compared], controls, units.kind)


def _least_count(settings: TrainSettings) -> int:
    return max(settings.min_count, RANKED_COUNT)


def _train_division(units: Units, division: _Division, progress: Progress) -> tuple[Shift, list[Embedding]]:
    """Only the real division sends its vectors back."""
    settings, vocabulary = division.settings, units.tokens.vocabulary
    size = vocabulary.size_at(2 * _least_count(settings))
    counts, snapshots = np.zeros((2, size), np.int64), []
    for side, chosen in enumerate(_dealt(units, division)):
        tokens = units.take(chosen).recounted()
        counts[side] = list(map(tokens.vocabulary.count, vocabulary.words[:size]))
        own = own_run(settings, 2 * division.number + side)
        snapshots.append(trained(tokens, own, part_of(progress, side / 2, (side + 1) / 2)))
    first, second = snapshots
    ids = shared_ids(first.vocabulary, second.vocabulary, _least_count(settings))
    distances = np.full(size, np.nan)
    if ids.shape[1] >= FEWEST_SHARED:
        places = [vocabulary.index[first.vocabulary.words[i]] for i in ids[0].tolist()]
        # A word's two vectors together are steadier than either, and find twice as many planted changes.
        both = (each.inputs[own] + each.outputs[own] for each, own in zip(snapshots, ids, strict=True))
        # In double precision and rounded, since BLAS sums in another order with another number of threads.
        distances[places] = aligned_distances(*(vectors.astype(float) for vectors in both)).round(6)
    return Shift(distances, counts), [] if division.number else list(map(final_vectors, snapshots))


def _dealt(units: Units, division: _Division) -> list[Ints]:
    """The units of each side, in the order of the text. A control's sides are as long as the real ones."""
    if not division.number:
        return np.split(np.arange(len(units)), [division.first_units])
    order = np.random.default_rng([division.settings.seed, division.number]).permutation(len(units))
    lengths = units.lengths
    misfits = np.abs(np.cumsum(lengths[order])[:-1] - lengths[: division.first_units].sum())
    return [np.sort(side) for side in np.split(order, [1 + np.argmin(misfits)])]
