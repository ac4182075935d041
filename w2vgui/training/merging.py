"""Adds one more run to a blend, whose two tables are all that is kept of the runs before.

Side by side, the runs' vectors give the mean of their dot products. The principal axes of the input vectors
then shorten them. The output vectors take the matching map, so that u·v stays close to the runs' mean logit.
"""

import threading
from dataclasses import replace
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from w2vgui.analysis.alignment import procrustes
from w2vgui.core.arrays import Floats
from w2vgui.core.train_settings import TrainSettings
from w2vgui.training.snapshot import Snapshot

_FAINTEST = 1e-4  # of the strongest axis's energy; a fainter axis holds only noise, and is raised no further
_ROWS_AT_ONCE = 8192
_merging = threading.Lock()  # the limit on BLAS's threads holds for the whole process


def merged(blend: Snapshot, count: int, run: Snapshot) -> Snapshot:
    """`blend` holds `count` runs. The result faces the same way, so that maps settle and don't flip."""
    # BLAS may round differently on another number of threads.
    with _merging, _libraries().limit(limits=1, user_api="blas"):
        for_inputs, for_outputs = _maps(_gram(blend.inputs, run.inputs), blend.settings, count)
        inputs = _mapped(blend.inputs, run.inputs, for_inputs)
        outputs = _mapped(blend.outputs, run.outputs, for_outputs)
        subwords = blend.subwords
        if subwords and run.subwords:
            subwords = replace(subwords, vectors=_mapped(subwords.vectors, run.subwords.vectors, for_inputs))
    return replace(blend, inputs=inputs, outputs=outputs, subwords=subwords)


def _maps(gram: Floats, settings: TrainSettings, count: int) -> tuple[Floats, Floats]:
    """From the blend and the run side by side to the new blend: for the inputs, and for the outputs."""
    dim, power, restore = settings.dim, 1 - settings.whiten, np.eye(len(gram))
    if count > 1 and settings.whiten:  # the blend is weighed as it was before its whitening
        energies, axes = np.linalg.eigh(gram[:dim, :dim])
        gains = _gains(energies, 1 / power, _FAINTEST**power)
        restore[:dim, :dim] = axes * gains @ axes.T
    weights = np.sqrt(np.where(np.arange(len(gram)) < dim, count, 1) / (count + 1))
    for_inputs, for_outputs = restore * weights, np.linalg.inv(restore) * weights

    energies, axes = (each[..., -dim:] for each in np.linalg.eigh(for_inputs.T @ gram @ for_inputs))
    gains = _gains(energies, power, _FAINTEST)
    for_inputs, for_outputs = for_inputs @ axes * gains, for_outputs @ axes / gains
    turn = procrustes(for_inputs, gram[:, :dim])
    return for_inputs @ turn, for_outputs @ turn


def _gains(energies: Floats, power: float, faintest: float) -> Floats:
    """What each axis is multiplied by, to raise its singular value to `power`. The total energy stays."""
    energies = np.maximum(energies / energies.max(), faintest)
    return np.sqrt(energies ** (power - 1) * energies.sum() / (energies**power).sum())


def _gram(left: Floats, right: Floats) -> Floats:
    gram = np.zeros((left.shape[1] + right.shape[1],) * 2)
    for rows in _parts(left):
        both = np.hstack([left[rows], right[rows]])
        gram += both.T @ both
    return gram


def _mapped(left: Floats, right: Floats, matrix: Floats) -> Floats:
    result, matrix = np.empty_like(left), matrix.astype(left.dtype)
    for rows in _parts(left):
        np.matmul(np.hstack([left[rows], right[rows]]), matrix, out=result[rows])
    return result


def _parts(table: Floats) -> list[slice]:
    return [slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(table), _ROWS_AT_ONCE)]


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
