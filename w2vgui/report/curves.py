"""The curves of a training, for both the window and the figures. Loading this needs no Matplotlib."""

from collections.abc import Sequence

import numpy as np

from w2vgui.analysis.probes import MEASURES, Track
from w2vgui.project.project import Project
from w2vgui.project.sections import EVALUATION, PROBES
from w2vgui.training.snapshot import LossCurve

LOSS_PARTS = ("true-pair part", "noise part")  # drawn thinner than their sum
_LOSSES = ("training loss", "held-out loss", *LOSS_PARTS)
PARTIAL = "among the timeline's words only"
SECTIONS_WITH_TRACKS = (PROBES.name, EVALUATION.name)


def loss_tracks(curve: LossCurve) -> list[Track]:
    """The held-out loss is left out if no text was held out."""
    tracks = []
    for name, values in zip(
        _LOSSES, (curve.loss, curve.held_out, curve.true_part, curve.noise_part), strict=True
    ):
        if (measured := np.isfinite(values)).any():
            tracks.append(Track(name, "loss", curve.epoch[measured].tolist(), values[measured].tolist()))
    return tracks


def saved_tracks(project: Project) -> list[Track]:
    """The curves of the probes and of the benchmark that were followed in the window."""
    probes, benchmark = PROBES.content(project.sections) or {}, EVALUATION.content(project.sections)
    return [*probes.values(), *([benchmark] if benchmark else [])]


def colour_numbers(tracks: Sequence[Track]) -> dict[Track, int]:
    """Places in the palette. The losses keep theirs whether or not there is a held-out one."""
    others = [track for track in tracks if track.measure != "loss"]
    return {
        t: _LOSSES.index(t.name) if t.measure == "loss" else len(_LOSSES) + others.index(t) for t in tracks
    }


def by_measure(tracks: Sequence[Track]) -> dict[str, list[Track]]:
    groups = {measure: [t for t in tracks if t.measure == measure and t.values] for measure in MEASURES}
    return {measure: group for measure, group in groups.items() if group}
