"""The state of a long run, saved now and then so that a crash loses little. It is an ordinary project."""

import os
import secrets
import time
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from w2vgui.core.errors import W2VError
from w2vgui.core.files import cause_of
from w2vgui.project.project import CorpusLink, Project
from w2vgui.project.saving import save_project
from w2vgui.training.snapshot import Snapshot

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

INTERVAL_SECONDS = 30.0
MAX_SHARE_OF_TIME = 0.05  # a large model on a slow disk is saved less often
SUFFIX = ".checkpoint.w2v"


class Checkpointer:
    def __init__(
        self, path: str | Path, corpus: "Corpus | CorpusLink", interval: float | None = None
    ) -> None:
        self.path, self._link = Path(path), CorpusLink.of(corpus)
        self._interval = INTERVAL_SECONDS if interval is None else interval
        self._due_at = time.monotonic() + self._interval

    def due(self) -> bool:
        return time.monotonic() >= self._due_at

    def save(self, snapshot: Snapshot) -> None:
        started = time.monotonic()
        try:
            save_project(Project.trained(snapshot, self._link), self.path)
        finally:  # so that a full disk isn't tried again at every step
            now = time.monotonic()
            self._due_at = now + max(self._interval, (now - started) / MAX_SHARE_OF_TIME)

    def set_aside(self) -> Path:
        """Renames another run's checkpoint, which this one would overwrite."""
        names = (self.path.with_suffix(f".{number}.w2v") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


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
