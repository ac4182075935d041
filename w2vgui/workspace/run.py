"""One training on a worker thread, steered from the window's thread."""

import threading
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING

from w2vgui.core.errors import Cancelled
from w2vgui.core.progress import Progress
from w2vgui.core.train_settings import TrainSettings
from w2vgui.project.checkpoint import Checkpointer
from w2vgui.training.rate_check import rate_warning
from w2vgui.training.recycling import recycling
from w2vgui.training.snapshot import Snapshot, Status
from w2vgui.workspace.pace import Pace

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus


class Run:
    """`work` runs on the worker; all else is for the window's thread."""

    def __init__(
        self,
        corpus: "Corpus",
        settings: TrainSettings,
        start: Snapshot | None,
        speed: float,
        checkpoint: Path | None,
    ) -> None:
        self.corpus, self.settings, self._start = corpus, settings, start
        self.pace = Pace(speed)
        self.status: Status | None = None  # fresher than the last snapshot's
        self.mailbox: deque[Snapshot] = deque(maxlen=1)  # a newer snapshot pushes the older out
        self.problems: deque[str] = deque()
        self.paused = self.stopping = self.abandoned = False
        self._checkpointer = Checkpointer(checkpoint, corpus, self.problems.append) if checkpoint else None
        self._steered = threading.Event()

    def wake(self) -> None:
        """Call after changing the speed or a flag."""
        self._steered.set()

    def work(self, progress: Progress) -> None:
        progress("Loading the trainer", 0.0)
        from threadpoolctl import threadpool_limits

        from w2vgui.training.compiling import compile_aside

        compile_aside(progress)
        progress("Preparing to train", 0.0)
        # With every core busy, a product that BLAS splits among threads waits long for the slowest of them.
        with threadpool_limits(1, user_api="blas"), recycling():
            self._train()

    def _train(self) -> None:
        from w2vgui.training.trainer import Diverged, train

        start, self._start = self._start, None
        try:
            for snapshot in train(self.corpus.tokens, self.settings, self._wanted, start=start):
                self._publish(snapshot)
                if snapshot.status.finished:
                    if warning := rate_warning(self.corpus.tokens, snapshot):
                        self.problems.append(warning)
                    return
                self._keep_checkpoint(snapshot)
                self._wait()
                if self.stopping:
                    return
        except Diverged as error:
            self._publish(error.snapshot)
            self.problems.append(str(error))

    def _wanted(self, status: Status) -> bool:
        if self.abandoned:
            raise Cancelled
        self.status = status
        self.pace.reach(status.share)
        return self.paused or self.stopping or self.pace.wants_snapshot() or self._checkpoint_is_due()

    def _publish(self, snapshot: Snapshot) -> None:
        snapshot.embedding.prepare()
        self.mailbox.append(snapshot)
        self.pace.took_snapshot()

    def _wait(self) -> None:
        while not (self.stopping or self.abandoned):
            seconds = self.pace.seconds_to_wait()
            if not seconds and not self.paused:
                return
            self._steered.wait(None if self.paused else seconds)
            self._steered.clear()

    def _checkpoint_is_due(self) -> bool:
        return self._checkpointer is not None and self._checkpointer.due()

    def _keep_checkpoint(self, snapshot: Snapshot) -> None:
        if self._checkpointer and self._checkpoint_is_due():
            self._checkpointer.save(snapshot)
