"""Finished trainings side by side: their settings, losses and scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2vgui.analysis.evaluation import Benchmark, evaluate
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.progress import Progress, silent
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.run import LOSSES, Run
from w2vgui.training.snapshot import Snapshot

UNLIKE_LOSSES = (
    "Losses compare only within a loss group: another rule, window, noise count, thinning or vocabulary "
    "sets the model another task. Rank by a benchmark."
)


def scores_of(
    snapshot: Snapshot, benchmarks: Sequence[Benchmark], progress: Progress = silent
) -> tuple[dict[str, float | None], dict[str, int]]:
    """The `scores` and `answered` of a Run."""
    results = {each.name: evaluate(snapshot.embedding, each, progress) for each in benchmarks}
    return {name: r.score for name, r in results.items()}, {name: r.answered for name, r in results.items()}


@dataclass(frozen=True)
class RunTable:
    runs: tuple[Run, ...]
    swept: tuple[str, ...] = ()  # the settings of a sweep's grid

    def __len__(self) -> int:
        return len(self.runs)

    def __iter__(self) -> Iterator[Run]:
        return iter(self.runs)

    @property
    def varied(self) -> list[str]:
        """The settings that tell the runs apart. The seed does only where nothing else does."""
        if self.swept:
            return list(self.swept)
        names = [n for n in describe(TrainSettings) if len({getattr(run.settings, n) for run in self}) > 1]
        return [name for name in names if name not in ("seed", "threads")] or names

    @property
    def benchmarks(self) -> list[str]:
        return list(dict.fromkeys(name for run in self for name in run.scores))

    @property
    def loss_groups(self) -> list[str]:
        """A letter for each run. Losses may be compared between runs with the same one."""
        numbers: dict[tuple[Any, ...], int] = {}
        groups = [numbers.setdefault(run.loss_kind, len(numbers)) for run in self]
        return [chr(ord("A") + group % 26) + str(group // 26 or "") for group in groups]

    @property
    def losses_compare(self) -> bool:
        return len({run.loss_kind for run in self}) <= 1

    @property
    def measures(self) -> list[str]:
        """What the runs may be ranked or plotted by, the most telling first."""
        names = [*self.benchmarks, *(reversed(LOSSES) if self.losses_compare else ()), "seconds"]
        return [name for name in names if any(run.measure(name) is not None for run in self)]

    @property
    def notes(self) -> list[str]:
        notes = [] if self.losses_compare else [UNLIKE_LOSSES]
        for name in self.benchmarks:
            counts = {run.answered[name] for run in self if name in run.answered}
            if len(counts) > 1:
                notes.append(
                    f"The runs answered from {min(counts):,} to {max(counts):,} questions of {name}."
                )
            elif counts == {0}:
                notes.append(f"The vocabulary answers no question of {name}.")
            elif counts and max(counts) < 100:
                notes.append(
                    f"Only {max(counts)} questions of {name} were answered, so its scores are rough."
                )
        return notes + [f"{run.name} failed: {run.problem}" for run in self if run.problem]

    def measure_called(self, text: str) -> str:
        """The measure that `text` names, in full or by a part such as "analogies"."""
        if text in LOSSES and not self.losses_compare:
            raise W2VError(UNLIKE_LOSSES)
        return measure_among(self.measures, text)

    def ranked(self, by: str) -> list[Run]:
        """Best first: the highest score, the lowest loss or the shortest time."""
        by = self.measure_called(by)
        sign = -1 if by in self.benchmarks else 1
        return sorted(self, key=lambda run: np.inf if (value := run.measure(by)) is None else sign * value)

    def records(self, by: str | None = None) -> list[dict[str, Any]]:
        """A dictionary for each run, in the order of the grid or ranked `by` a measure."""
        groups = dict(zip(self, self.loss_groups, strict=True))
        return [
            {name: getattr(run.settings, name) for name in (*self.varied, "seed")}
            | {name: run.measure(name) for name in (*self.benchmarks, *LOSSES)}
            | {"loss group": groups[run], "seconds": run.measure("seconds")}
            for run in (self.ranked(by) if by else self)
        ]

    def series(self, setting: str, measure: str) -> tuple[list[str], dict[str, list[tuple[int, float]]]]:
        """For a plot of `measure`: the values of `setting`, and a line for each mix of the other settings.

        A point's x is its value's position, since grids often double or hold words.
        """
        measure = self.measure_called(measure)
        values = sorted({getattr(run.settings, setting) for run in self})
        others = [name for name in self.varied if name != setting]
        lines: dict[str, list[tuple[int, float]]] = {}
        for run in self:
            if (height := run.measure(measure)) is not None:
                point = values.index(getattr(run.settings, setting)), height
                lines.setdefault(written(run.settings, others), []).append(point)
        return list(map(str, values)), {label: sorted(points) for label, points in lines.items()}


def measure_among(measures: Sequence[str], text: str) -> str:
    names = [text] if text in measures else [name for name in measures if text.lower() in name.lower()]
    if len(names) != 1:
        raise W2VError(f"{text!r} is not one of the runs' measures: {', '.join(measures)}.")
    return names[0]


def written(settings: TrainSettings, names: Sequence[str]) -> str:
    return " ".join(f"{name}={getattr(settings, name)}" for name in names)
