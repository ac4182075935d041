"""Records a training as it is shown, and goes back to any moment of it."""

import time
from collections.abc import Iterable, Sequence

import numpy as np
from psygnal import Signal

from w2vgui.core.arrays import Ints
from w2vgui.maps.layout.methods import DEFAULT_WORDS
from w2vgui.project.sections import TIMELINE
from w2vgui.training.moments import Moment
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.training.moments import epoch_of, runs_joined, sampled, thinned
from w2vgui.workspace.workspace import Workspace

BUDGET = 256_000_000
SAVED_MOMENTS = 24  # each can take a quarter of the model's own room in the file
REPLAY_SECONDS = 12.0
# Every word is kept if this many moments of them fit the budget.
_ENOUGH_MOMENTS = 160


class Timeline:
    """For the window's thread only."""

    SECTION = TIMELINE
    changed = Signal()  # the moments, the position or `playing`

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.moments: list[Moment] = []
        self.pinned: list[str] = []  # kept whether or not they are drawn
        self._drawn: Ints | None = None
        self._due: float | None = None  # when a replay shows its next moment
        workspace.model_replaced.connect(self._clear)
        workspace.snapshot_changed.connect(self._record)
        workspace.selection.answered.connect(self._keep_answer)

    @property
    def past(self) -> list[Moment]:
        """The moments before the latest snapshot, which needs no copy since it is there in full."""
        snapshot = self._workspace.snapshot
        return [moment for moment in self.moments if snapshot and moment.step < snapshot.status.step]

    @property
    def position(self) -> int | None:
        """The index of the moment that is shown; None for the latest."""
        step = self._workspace.moment
        return None if step is None else max(0, sum(moment.step <= step for moment in self.moments) - 1)

    @property
    def epoch(self) -> float:
        """Of what is shown."""
        snapshot, position = self._workspace.snapshot, self.position
        if position is not None and self.moments:
            return self.moments[position].epoch
        return epoch_of(snapshot) if snapshot else 0.0

    @property
    def place(self) -> str:
        """How far the training that is shown has come, in words."""
        if (snapshot := self._workspace.snapshot) is None:
            return ""
        end = snapshot.settings.epochs
        return runs_joined(self.epoch, snapshot) or f"Epoch {min(self.epoch, end):.1f} of {end:g}"

    @property
    def note(self) -> str:
        """What the timeline lacks, or nothing."""
        latest, past = self._workspace.latest, self.past
        if latest is None or (not past and not self._workspace.training.is_idle):
            return ""
        if not past:
            return "This model has no timeline: one is recorded when you train in this window."
        kept = len(self.moments[-1 if self.position is None else self.position].ids)
        if kept == len(latest):
            return ""
        return f"The timeline holds only the drawn words and the probes: {kept:,} of {len(latest):,} words."

    @property
    def playing(self) -> bool:
        return self._due is not None

    def go_to(self, index: int | None) -> None:
        self._due = None
        self._show(index)

    def go_near(self, epoch: float) -> None:
        if snapshot := self._workspace.snapshot:
            epochs = np.array([*(moment.epoch for moment in self.past), epoch_of(snapshot)])
            self.go_to(int(np.abs(epochs - epoch).argmin()))

    def play(self) -> None:
        """Replays from the moment shown, or from the start."""
        if self.past:
            self._due = time.perf_counter() + self._interval
            self._show(self.position or 0)

    def pause(self) -> None:
        self._due = None
        self.changed.emit()

    def poll(self) -> None:
        if self._due is not None and time.perf_counter() >= self._due:
            self._due = time.perf_counter() + self._interval
            self._show(None if self.position is None else self.position + 1)

    def draw(self, ids: Ints) -> None:
        """Says which words the map draws, so that later moments keep them."""
        self._drawn = ids

    def keep(self, words: Iterable[str], step: int, embedding: Embedding) -> None:
        """Adds words to the moment of `step`, if it was recorded, from the whole embedding of that step."""
        ids = _ids_of(embedding, words)
        moments = [each.including(embedding, ids) if each.step == step else each for each in self.moments]
        self.moments = thinned(moments, BUDGET)

    def saved(self) -> list[Moment] | None:
        return [*sampled(self.moments, SAVED_MOMENTS)] if self.past else None

    def restore(self, moments: Sequence[Moment] | None) -> None:
        self.moments = list(moments or ())
        self.changed.emit()

    @property
    def _interval(self) -> float:
        return min(0.4, REPLAY_SECONDS / max(1, len(self.moments)))

    def _show(self, index: int | None) -> None:
        past, workspace = self.past, self._workspace
        if index is None or index >= len(past) or workspace.latest is None:
            self._due = None
            workspace.show_moment(None, None)
        else:
            moment = past[max(0, index)]
            workspace.show_moment(moment.embedding(workspace.latest), moment.step)
        self.changed.emit()

    def _clear(self) -> None:
        self.moments, self._due = [], None
        self.changed.emit()

    def _record(self) -> None:
        snapshot, latest = self._workspace.snapshot, self._workspace.latest
        if snapshot is None or latest is None:
            return
        step, ids = snapshot.status.step, self._ids_to_keep(latest)
        earlier = [moment for moment in self.moments if moment.step < step]
        # A moment that thinning would soon drop isn't worth its copying.
        gap = snapshot.status.run_steps * len(ids) * latest.dim * 2 // BUDGET
        if not earlier or step - earlier[-1].step >= gap:
            moment = Moment.of(step, epoch_of(snapshot), latest, ids)
            self.moments = thinned([*earlier, moment], BUDGET)
            self._keep_answer()
        self.changed.emit()

    def _ids_to_keep(self, latest: Embedding) -> Ints:
        if latest.vectors.size * 2 * _ENOUGH_MOMENTS <= BUDGET:
            return np.arange(len(latest))
        drawn = np.arange(DEFAULT_WORDS) if self._drawn is None else self._drawn
        return np.union1d(drawn[drawn < len(latest)], _ids_of(latest, self.pinned))

    def _keep_answer(self) -> None:
        """With the words of the answer on show, going back to this moment gives the same answer."""
        workspace = self._workspace
        answer, snapshot = workspace.selection.answer, workspace.snapshot
        if answer and snapshot and workspace.latest is not None and workspace.moment is None:
            self.keep([*answer.words, *dict(answer.hits)], snapshot.status.step, workspace.latest)


def _ids_of(embedding: Embedding, words: Iterable[str]) -> Ints:
    index = embedding.vocabulary.index
    return np.array([index[word] for word in words if word in index], np.int32)
