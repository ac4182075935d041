"""The list of runs inside a project file. Each run's model is a small project of its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from w2vgui.core.arrays import Ints
from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.runs import Run
from w2vgui.project.loading import project_from_bytes
from w2vgui.project.project import Project, Section
from w2vgui.project.saving import project_bytes

SECTION = "runs"


def section_of(runs: Sequence[Run]) -> Section:
    described = [
        {"name": run.name, "settings": asdict(run.settings), "problem": run.problem}
        | {"scores": run.scores, "answered": run.answered}
        for run in runs
    ]
    return Section({"runs": described}, _Models(runs))


class _Models(Mapping[str, Ints]):
    """Packs each model only as it is written: off the window's thread, and one at a time."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._models = {str(at): (run.snapshot, run.corpus) for at, run in enumerate(runs) if run.snapshot}

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __len__(self) -> int:
        return len(self._models)

    def __getitem__(self, key: str) -> Ints:
        return np.frombuffer(project_bytes(Project.trained(*self._models[key])), np.uint8)


def runs_from(section: Section) -> list[Run]:
    try:
        return [_run(entry, section.arrays.get(str(at))) for at, entry in enumerate(section.data["runs"])]
    except (W2VError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise W2VError("The project's list of runs is damaged and was left out.") from error


def _run(entry: dict[str, Any], packed: Ints | None) -> Run:
    name = str(entry["name"])
    project = None if packed is None else project_from_bytes(packed.tobytes(), name)
    return Run(
        name,
        TrainSettings(**entry["settings"]),
        project.snapshot if project else None,
        project.corpus if project else None,
        {benchmark: None if score is None else float(score) for benchmark, score in entry["scores"].items()},
        {benchmark: int(count) for benchmark, count in entry["answered"].items()},
        str(entry["problem"]),
    )
