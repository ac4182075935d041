"""What differs between versions: the settings that there are, and the software that trained a model."""

import platform
from collections.abc import Mapping
from typing import Any, TypeVar

from w2vgui import __version__
from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.damage import Damaged, checked
from w2vgui.training.snapshot import Snapshot

Kind = TypeVar("Kind", TrainSettings, ReadSettings)

# Every setting that an old project may lack, with the value that does what 0.1.0 did: not always its default.
ADDED_SETTINGS: dict[type, dict[str, Any]] = {
    TrainSettings: {"blend": 1, "vary_window": False, "decay": 0.0, "whiten": 0.0},
    ReadSettings: {"where": (), "metadata": "none", "language": "auto", "split": "legacy", "lemmas": False},
}


def saved_settings(kind: type[Kind], values: Any) -> Kind:
    """The settings that a project's JSON stands for, whichever version wrote it."""
    try:
        return kind(**ADDED_SETTINGS[kind] | checked(values, dict, "settings"))
    except (W2VError, TypeError) as error:
        raise Damaged(str(error).rstrip(".")) from error


def trained_with(snapshot: Snapshot) -> Mapping[str, str]:
    """What a repeat of the run needs. Empty if the project didn't record it."""
    if snapshot.versions is not None:
        return snapshot.versions
    from importlib.metadata import version

    return {
        "w2vgui": __version__,
        "Python": platform.python_version(),
        "NumPy": version("numpy"),
        "Numba": version("numba"),
        "System": f"{platform.system()} on {platform.machine()}",
    }
