"""The software that trained a model, which is what a repeat of the run needs."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass, field

from w2vgui import __version__
from w2vgui.training.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class SavedSnapshot(Snapshot):
    """One that comes from a file. It keeps its versions wherever it is saved again."""

    versions: Mapping[str, str] = field(default_factory=dict)


def trained_with(snapshot: Snapshot) -> Mapping[str, str]:
    """Empty if the project didn't record it."""
    if isinstance(snapshot, SavedSnapshot):
        return snapshot.versions
    from importlib.metadata import version

    return {
        "w2vgui": __version__,
        "Python": platform.python_version(),
        "NumPy": version("numpy"),
        "Numba": version("numba"),
        "System": f"{platform.system()} on {platform.machine()}",
    }
