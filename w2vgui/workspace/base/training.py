"""Starts and steers the training that the user watches."""

from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path

from psygnal import Signal

from w2vgui.api.training import TrainingPlan
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.project import reading_like
from w2vgui.training.snapshot import Snapshot, Status
from w2vgui.workspace.base.opening import Opening
from w2vgui.workspace.base.saving import Saving
from w2vgui.workspace.base.state import WorkspaceState
from w2vgui.workspace.base.training_worker import FULL_SPEED, TrainingWorker

JOB = "training"
# A longer corpus takes long enough to watch, and its snapshots are too large to take often.
_LONGEST_PACED_CORPUS = 5_000_000
# Training again asks before it replaces an unsaved model that took this many seconds.
_WORTH_ASKING = 20


class TrainingState(StrEnum):
    IDLE = auto()
    PREPARING = auto()  # until the first snapshot
    RUNNING = auto()
    PAUSED = auto()


class Training:
    """For the window's thread only."""

    changed = Signal()  # the state or the speed
    finished = Signal()  # at the end, or when stopped; the last snapshot is already shown

    def __init__(self, workspace: WorkspaceState, saving: Saving, opening: Opening) -> None:
        self._workspace, self._saving, self._opening = workspace, saving, opening
        self._worker: TrainingWorker | None = None
        self._replaces_model = False
        self.state = TrainingState.IDLE
        self.speed = 1.0
        workspace.model_leaving.connect(self.abandon)

    @property
    def is_idle(self) -> bool:
        return self.state == TrainingState.IDLE

    @property
    def is_preparing(self) -> bool:
        return self.state == TrainingState.PREPARING

    @property
    def is_running(self) -> bool:
        return self.state == TrainingState.RUNNING

    @property
    def is_paused(self) -> bool:
        return self.state == TrainingState.PAUSED

    @property
    def status(self) -> Status | None:
        if self._worker:
            return self._worker.status
        return self._workspace.snapshot.status if self._workspace.snapshot else None

    @property
    def can_be_paced(self) -> bool:
        corpus = self._worker.corpus if self._worker else self._workspace.corpus
        return corpus is not None and _is_short(corpus)

    @property
    def pace(self) -> float:
        """The speed of the present run."""
        return self._worker.pace.speed if self._worker else self.speed

    @property
    def is_flat_out(self) -> bool:
        """If so, other work should leave it the processor."""
        return self._worker is not None and self._worker.pace.is_flat_out

    def start(self) -> None:
        """From scratch. The present model stays until the new one has its first snapshot."""
        snapshot = self._workspace.snapshot
        if snapshot and snapshot.status.seconds >= _WORTH_ASKING:
            self._saving.before_dropping(lambda: self._begin(self._workspace.corpus))
        else:
            self._begin(self._workspace.corpus)

    def carry_on(self) -> None:
        """Finishes a run that was stopped, or trains a finished model further on the same text."""
        snapshot, corpus = self._workspace.snapshot, self._workspace.corpus
        if snapshot is None or corpus is None:
            return
        resumes = TrainingPlan(corpus.tokens, snapshot.settings, snapshot).resumes
        if not (resumes or snapshot.status.finished):
            self._workspace.tell(
                "The text now reads a little differently, so the stopped run can't be finished exactly. "
                "Its model is trained further instead."
            )
        self._begin(corpus, snapshot, resumes)

    def train_further_on(self, paths: Iterable[str | Path]) -> None:
        """On more text, read as the model's own was."""
        workspace = self._workspace
        choices = reading_like(workspace.link, {})
        self._opening.read(paths, choices, lambda corpus: self._begin(corpus, workspace.snapshot))

    def pause(self) -> None:
        if self.is_running:
            self._hold(paused=True)

    def resume(self) -> None:
        if self.is_paused:
            self._hold(paused=False)

    def stop(self) -> None:
        if self.is_preparing:
            self.abandon()
        elif self._worker:
            self._worker.stopping = True
            self._worker.wake()

    def skip_to_end(self) -> None:
        if self._worker:
            self._worker.pace.speed = FULL_SPEED
            self._hold(paused=False)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self._worker and self.can_be_paced:
            self._worker.pace.speed = speed
            self._worker.wake()
        self.changed.emit()

    def abandon(self) -> None:
        """Ends the run without waiting for another snapshot."""
        if worker := self._worker:
            self._worker, worker.abandoned = None, True
            worker.wake()
            self._workspace.jobs.cancel(JOB)
            self._enter(TrainingState.IDLE)

    def poll(self) -> None:
        if not (worker := self._worker):
            return
        if worker.mailbox:
            snapshot = worker.mailbox.pop()
            if self.is_preparing:
                self._workspace.jobs.hide(JOB)
                self._enter(TrainingState.RUNNING)
            if self._replaces_model:
                self._replaces_model = False
                self._workspace.replace_model(snapshot, worker.corpus)
            else:
                self._workspace.show_snapshot(snapshot)
        while worker.problems:
            self._workspace.tell(worker.problems.popleft())

    def _begin(self, corpus: Corpus | None, start: Snapshot | None = None, resumes: bool = False) -> None:
        if corpus is None:
            return
        try:
            plan = TrainingPlan.of(corpus, start, {} if resumes else self._workspace.choices)
        except W2VError as error:
            self._workspace.tell(str(error))
            return
        self.abandon()
        speed = self.speed if _is_short(corpus) else FULL_SPEED
        worker = self._worker = TrainingWorker(corpus, plan, speed, self._saving.checkpoint)
        self._replaces_model = not resumes
        self._workspace.jobs.start(JOB, "Training", worker.work, self._end, self._fail, self.abandon)
        self._enter(TrainingState.PREPARING)

    def _hold(self, paused: bool) -> None:
        assert self._worker
        self._worker.paused = paused
        self._worker.wake()
        going = TrainingState.PREPARING if self.is_preparing else TrainingState.RUNNING
        self._enter(TrainingState.PAUSED if paused else going)

    def _end(self, _: None = None) -> None:
        self.poll()
        has_begun = not self.is_preparing
        self._worker = None
        self._enter(TrainingState.IDLE)
        if has_begun:
            self.finished.emit()

    def _fail(self, error: Exception) -> None:
        self._end()
        self._workspace.jobs.report(error)

    def _enter(self, state: TrainingState) -> None:
        self.state = state
        self._saving.checkpoint_is_in_use = not self.is_idle
        self.changed.emit()


def _is_short(corpus: Corpus) -> bool:
    return len(corpus.tokens) <= _LONGEST_PACED_CORPUS
