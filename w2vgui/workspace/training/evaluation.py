"""The benchmarks that are open, their scores, and the one that is followed during training."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from psygnal import Signal

from w2vgui.analysis.evaluation import Benchmark, Score, built_in, evaluate, read_benchmark
from w2vgui.analysis.probes import Track
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of
from w2vgui.project.sections import EVALUATION
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.training.moments import epoch_of
from w2vgui.workspace.training.probes import Follower
from w2vgui.workspace.workspace import Workspace


class Evaluation:
    """Scores are of the latest vectors: a moment of the timeline has too few words for a fair one."""

    SECTION = EVALUATION
    changed = Signal()  # the benchmarks, their scores, or which is followed
    measured = Signal()  # the curve

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.benchmarks: list[Benchmark] = []
        self.scores: dict[Benchmark, Score] = {}
        self.scored_epoch: float | None = None  # None for imported vectors
        self.followed: Benchmark | None = None
        self.track: Track | None = None
        self._is_stale = True
        self._follower = Follower(workspace, "benchmark curve", self._add_point)
        workspace.model_replaced.connect(self._start_afresh)
        workspace.snapshot_changed.connect(self._vectors_changed)

    @property
    def files(self) -> list[Path]:
        return [Path(benchmark.source) for benchmark in self.benchmarks if benchmark.source]

    def add_built_in(self) -> None:
        self._workspace.jobs.start("built-in benchmarks", None, lambda _: (built_in(), []), self._added)

    def add_files(self, paths: Sequence[Path]) -> None:
        """A file that is not a benchmark is reported, and the others are still added."""

        paths = tuple(paths)

        def read(progress: Progress) -> tuple[list[Benchmark], list[str]]:
            found, problems = [], []
            for done, path in enumerate(paths):
                progress(path.name, done / len(paths))
                try:
                    found.append(read_benchmark(path))
                except W2VError as error:
                    problems.append(str(error))
            return found, problems

        self._workspace.jobs.start(f"reading {paths}", "Reading benchmarks", read, self._added)

    def remove(self, benchmark: Benchmark) -> None:
        self.benchmarks.remove(benchmark)
        if benchmark is self.followed:
            self.follow(None)
        self.changed.emit()

    def refresh(self) -> None:
        """Scores every benchmark, unless the scores are up to date or on their way."""
        workspace, benchmarks = self._workspace, [*self.benchmarks]
        latest, snapshot = workspace.latest, workspace.snapshot
        if latest is None or not self._is_stale or not benchmarks or workspace.jobs.running("scores"):
            return
        self._is_stale = False

        def score_all(progress: Progress) -> dict[Benchmark, Score]:
            share = 1 / len(benchmarks)
            return {
                benchmark: evaluate(latest, benchmark, part_of(progress, i * share, (i + 1) * share))
                for i, benchmark in enumerate(benchmarks)
            }

        def show(scores: dict[Benchmark, Score]) -> None:
            self.scores, self.scored_epoch = scores, epoch_of(snapshot) if snapshot else None
            self.changed.emit()

        workspace.jobs.start("scores", None, score_all, show)

    def follow(self, benchmark: Benchmark | None) -> None:
        """Plots this benchmark's score from now on, in this training and the next."""
        self.followed = benchmark
        self.track = None if benchmark is None else Track(benchmark.name, "score")
        self._follower.follow(partial(_score, benchmark) if benchmark else None)
        self.changed.emit()
        self.measured.emit()

    def poll(self) -> None:
        self._follower.poll()

    def saved(self) -> Track | None:
        return self.track.copy() if self.track and self.track.values else None

    def restore(self, track: Track | None) -> None:
        self.follow(None)
        self.track = track
        self.measured.emit()

    def _added(self, result: tuple[list[Benchmark], list[str]]) -> None:
        found, problems = result
        by_source = {benchmark.source: benchmark for benchmark in [*self.benchmarks, *found]}
        self.benchmarks = list(by_source.values())
        if self.followed and self.followed not in self.benchmarks:  # its file was read again
            self.follow(by_source[self.followed.source])
        self._is_stale = True
        self.changed.emit()
        if problems:
            self._workspace.tell("\n\n".join(problems))

    def _start_afresh(self) -> None:
        self._workspace.jobs.cancel("scores")
        self.scores, self._is_stale = {}, True
        self.follow(self.followed)

    def _vectors_changed(self) -> None:
        self._is_stale = True

    def _add_point(self, snapshot: Snapshot, score: float | None) -> None:
        if self.track and score is not None:
            self.track.add(epoch_of(snapshot), score)
            self.measured.emit()


def _score(benchmark: Benchmark, embedding: Embedding, progress: Progress) -> float | None:
    return evaluate(embedding, benchmark, progress).score
