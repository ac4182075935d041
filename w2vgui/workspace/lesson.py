"""Trainings that belong to a chapter of the Lesson, and leave the open model alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from w2vgui.api.training import TrainingPlan, run_training
from w2vgui.core.progress import Progress, part_of
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.tokens import Tokens
from w2vgui.training.snapshot import Snapshot, Status
from w2vgui.workspace.experiments.machines import prepare
from w2vgui.workspace.long_job import LongJob
from w2vgui.workspace.workspace import Workspace

Plan = Callable[[Tokens], Sequence[TrainSettings]]
_Frame = tuple[Corpus, int, int, Snapshot]  # with the number of runs, and the index of its own


class LessonTraining(LongJob):
    def __init__(self, workspace: Workspace, key: str, *, keeps_frames: bool = False) -> None:
        super().__init__(workspace, key)
        self._keeps_frames = keeps_frames
        self.corpus: Corpus | None = None
        self.runs: list[list[Snapshot]] = []  # each run's snapshots so far, or only its latest

    @property
    def share(self) -> float:
        return sum(frames[-1].status.share for frames in self.runs if frames) / max(len(self.runs), 1)

    def start(self, corpus: Corpus | None, plan: Plan, frames: int) -> None:
        """Trains with each of the plan's settings in turn. With no corpus, on the generated sample."""
        self.clear()
        self._stream("Training for the Lesson", partial(_frames, corpus, plan, frames), self._receive)

    def clear(self) -> None:
        self.corpus, self.runs = None, []
        self.cancel()
        self.changed.emit()

    def _receive(self, frame: _Frame) -> None:
        self.corpus, count, index, snapshot = frame
        self.runs = self.runs or [[] for _ in range(count)]
        self.runs[index] = [*self.runs[index], snapshot] if self._keeps_frames else [snapshot]
        self.changed.emit()


def _frames(given: Corpus | None, plan: Plan, frames: int, progress: Progress) -> Iterator[_Frame]:
    from w2vgui.corpus.reading import read_corpus

    corpus = given or read_corpus("sample:grammar", progress=part_of(progress, 0, 0))
    runs = plan(corpus.tokens)
    prepare(None, part_of(progress, 0, 0))
    for index, settings in enumerate(runs):
        own = part_of(progress, index / len(runs), (index + 1) / len(runs))
        training, wanted = TrainingPlan(corpus.tokens, settings), partial(_is_frame, frames)
        # A chapter may set a poor rate on purpose, so the rate's warning is not shown.
        for snapshot in run_training(training, own, lambda warning: None, wanted=wanted):
            snapshot.embedding.prepare()
            yield corpus, len(runs), index, snapshot


def _is_frame(frames: int, status: Status) -> bool:
    return status.step % max(status.steps // frames, 1) == 0
