"""The state of a long run, saved now and then so that a crash loses little. It is an ordinary project."""

import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from w2vgui.core.errors import W2VError
from w2vgui.core.files import cause_of
from w2vgui.core.throttle import Throttle
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.tokens import Tokens
from w2vgui.project.loading import load_project
from w2vgui.project.project import CorpusLink, Project
from w2vgui.project.saving import save_project
from w2vgui.training.origin import is_same_run
from w2vgui.training.snapshot import Snapshot

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

INTERVAL_SECONDS = 30.0
MAX_SHARE_OF_TIME = 0.05  # a large model on a slow disk is saved less often
SUFFIX = ".checkpoint.w2v"


class Checkpointer:
    """It raises no error that would end the training, and `tell`s the user instead.

    A file `for_crashes_only` is the window's, which shows a stopped model and reuses one path for every run.
    """

    def __init__(
        self,
        path: str | Path,
        corpus: "Corpus | CorpusLink",
        tell: Callable[[str], object],
        *,
        for_crashes_only: bool = False,
    ) -> None:
        self._for_crashes_only = for_crashes_only
        self.path, self._link, self._tell = Path(path), CorpusLink.of(corpus), tell
        self._throttle = Throttle(INTERVAL_SECONDS, MAX_SHARE_OF_TIME, time.monotonic)
        self._throttle.begin()
        self._is_ours = self._is_anothers = self._has_failed = False

    def due(self) -> bool:
        return not self._is_anothers and self._throttle.is_due

    def interrupted(self, tokens: Tokens, settings: TrainSettings, start: Snapshot | None) -> Snapshot | None:
        """What an earlier try at this same run left here. Another run's checkpoint is set aside."""
        try:
            if self._for_crashes_only or not self.path.is_file():
                return None
        except OSError:  # as for a name that is too long, which `save` will tell of
            return None
        with suppress(W2VError):  # a damaged one is set aside like any other
            stopped = load_project(self.path, with_sections=False).snapshot
            if stopped and is_same_run(stopped, tokens, settings, start):
                self._tell(f"Carrying on from {self.path}, at {stopped.status.share:.0%}.")
                self._is_ours = True
                return stopped
        self._set_aside()
        return None

    def save(self, snapshot: Snapshot) -> bool:
        """Whether it was written. If not, the next is tried all the same: a full disk may be cleared."""
        if self._is_anothers:
            return False
        started = time.monotonic()
        try:
            save_project(Project.trained(snapshot, self._link), self.path)
        except (W2VError, OSError, MemoryError) as error:
            if not self._has_failed:
                self._tell(f"A checkpoint could not be saved, which does not stop the training. {error}")
            self._has_failed = True
        else:
            self._is_ours, self._has_failed = True, False
        self._throttle.begin(cost=time.monotonic() - started)
        return not self._has_failed

    def save_last(self, snapshot: Snapshot) -> bool:
        """Of a run that was stopped or ran away."""
        return not self._for_crashes_only and self.save(snapshot)

    def discard(self) -> None:
        if self._is_ours:
            with suppress(OSError):
                self.path.unlink()

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".{number}.w2v") for number in count(1))
        try:
            kept = self.path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            self._is_anothers = True
            self._tell(
                f"{self.path} is not from this run, and can't be renamed: {cause_of(error)}. "
                "Training goes on without checkpoints."
            )
        else:
            self._tell(f"{self.path} is not from this run. It is kept as {kept}.")


def checkpoint_beside(output_path: str | Path) -> Path:
    """Where a run that will be saved as `output_path` keeps its checkpoint."""
    path = Path(output_path)
    return path.with_name(path.name.removesuffix(".w2v") + SUFFIX)


def checkpoint_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("w2vgui", appauthor=False) / "checkpoints"


def new_checkpoint_path() -> Path:
    """A place for the checkpoint of a run that has no file yet. Its name says which process owns it."""
    folder = checkpoint_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise W2VError(f"Can't keep checkpoints in {folder}: {cause_of(error)}.") from error
    return folder / f"{os.getpid()}-{secrets.token_hex(4)}{SUFFIX}"


def unfinished_checkpoints() -> list[Path]:
    """What crashed runs left behind, newest first. Runs that another window still has are not listed."""
    left = [path for path in checkpoint_folder().glob(f"*{SUFFIX}") if not _is_in_use(path)]
    return sorted(left, key=lambda path: path.stat().st_mtime, reverse=True)


def _is_in_use(path: Path) -> bool:
    import psutil

    try:
        owner = psutil.Process(int(path.name.partition("-")[0]))
        # A process younger than the file has only inherited the number.
        return owner.pid != os.getpid() and bool(owner.create_time() <= path.stat().st_mtime)
    except (psutil.Error, ValueError):
        return False
