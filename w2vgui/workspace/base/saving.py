"""Knows what is unsaved, saves and exports it, and looks after the training's checkpoint."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.formats.writing import write_vectors
from w2vgui.project.checkpoint import checkpoint_folder, new_checkpoint_path
from w2vgui.project.project import Revision
from w2vgui.project.saving import ChangedOnDisk, Revisions
from w2vgui.workspace.base.state import WorkspaceState

Then = Callable[[], object]
JOB = "saving"


class Saving:
    """For the window's thread only. A job writes what was there when it was asked."""

    changed = Signal()  # `path` or `unsaved`
    saved = Signal(Path)
    # Another program has changed the file, so it was not saved. With the path, and the save's `then`.
    conflicted = Signal(Path, object)

    def __init__(self, workspace: WorkspaceState, sources: Callable[[], list[Path]]) -> None:
        self._workspace, self._sources = workspace, sources
        self.checkpoint_is_in_use = False  # by a training, so a save must leave it
        self.path: Path | None = None
        # The window puts its question here. It calls the function that it is given, unless the user cancels.
        self.ask: Callable[[Then], object] = lambda then: then()
        self._edits = self._saved_edits = self._openings = 0
        self._checkpoint: Path | None = None
        self._revisions = Revisions()
        self._saves = 0
        self._is_keepsake = False  # the file was saved to keep a model that is about to be replaced
        workspace.touched.connect(self._touch)
        workspace.model_replaced.connect(self._leave_keepsake)

    @property
    def unsaved(self) -> bool:
        return self._workspace.latest is not None and self._edits != self._saved_edits

    @property
    def inputs(self) -> list[Path]:
        return [*self._sources(), *filter(None, [self.path])]

    @property
    def checkpoint(self) -> Path | None:
        """Where a long run keeps itself until the user saves or drops the model, if there is a place."""
        with suppress(W2VError):
            self._checkpoint = self._checkpoint or new_checkpoint_path()
        return self._checkpoint

    def _touch(self) -> None:
        was_touched = self._edits != self._saved_edits
        self._edits += 1
        if not was_touched:
            self.changed.emit()

    def before_dropping(self, then: Then) -> None:
        saves = self._saves

        def go_on() -> None:
            self._is_keepsake |= self._saves != saves
            then()

        if self.unsaved:
            self.ask(go_on)
        else:
            then()

    def _leave_keepsake(self) -> None:
        if self._is_keepsake:
            self.path, self._is_keepsake = None, False
            self.changed.emit()

    def start_afresh(self, path: Path | None, revision: Revision | None = None) -> None:
        """Something else has been opened: the project at `path`, or a thing that is no project."""
        self._workspace.model_leaving.emit()
        if path != self._checkpoint:
            self.discard_checkpoint()
        is_checkpoint = path is not None and path.parent == checkpoint_folder()
        self.path, self._checkpoint = (None, path) if is_checkpoint else (path, None)
        self._revisions, self._is_keepsake = Revisions(self.path, revision), False
        self._openings += 1
        self._edits, self._saved_edits = int(is_checkpoint), 0
        self.changed.emit()

    def discard_checkpoint(self) -> None:
        if self._checkpoint:
            with suppress(OSError):
                self._checkpoint.unlink()

    def save(self, path: Path, then: Then | None = None, *, force: bool = False) -> None:
        """With `force`, even over another program's changes."""
        revisions = self._revisions
        workspace, edits, openings = self._workspace, self._edits, self._openings
        try:
            project, inputs = workspace.as_project(), self._sources()
        except W2VError as error:
            workspace.tell(str(error))
            return

        def work(progress: Progress) -> None:
            revisions.save(project, path, inputs, force=force)

        def failed(error: Exception) -> None:
            if isinstance(error, ChangedOnDisk) and len(self.conflicted) and openings == self._openings:
                self.conflicted.emit(path, then)
            else:
                workspace.jobs.report(error)

        def done(_: None) -> None:
            if openings == self._openings:
                self.path, self._saved_edits = path, edits
                self._saves += 1
                if not self.checkpoint_is_in_use:
                    self.discard_checkpoint()
                self.changed.emit()
            self.saved.emit(path)
            workspace.announced.emit(f"Saved {path}")
            if then:
                then()

        workspace.jobs.start(f"{JOB} {path}", f"Saving {path.name}", work, done, failed)

    def export_vectors(self, path: Path, format: str) -> None:
        embedding, inputs = self._workspace.latest, self.inputs
        if embedding is not None:
            self.write(path, lambda progress: write_vectors(embedding, path, format, progress, inputs))

    def write(self, path: Path, work: Callable[[Progress], object]) -> None:
        """Runs an export as a job that the window waits for before it closes."""
        jobs, announce = self._workspace.jobs, self._workspace.announced.emit
        jobs.start(f"{JOB} {path}", f"Writing {path.name}", work, lambda _: announce(f"Wrote {path}"))

    @property
    def is_writing(self) -> bool:
        return any(job.key.startswith(JOB) for job in self._workspace.jobs.titled)
