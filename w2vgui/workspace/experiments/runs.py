"""The project's list of runs: each training that ends, and those of sweeps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from w2vgui.analysis.evaluation import Benchmark, built_in
from w2vgui.api.experiments import sweep_runs
from w2vgui.core.progress import Progress
from w2vgui.experiments.runs import Run, RunTable, scores_of
from w2vgui.experiments.sweep import Grid
from w2vgui.project.sections import RUNS
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.long_job import LongJob
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.workspace import Workspace

_SWEEP, _SCORING = "sweep", "scoring runs"


class Runs(LongJob):
    SECTION = RUNS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _SWEEP)
        self.runs: list[Run] = []
        workspace.training.finished.connect(self._keep_present)
        self._keep_present()

    @property
    def table(self) -> RunTable:
        return RunTable(tuple(self.runs))

    @property
    def sweeping(self) -> bool:
        return self.running

    def is_open(self, run: Run) -> bool:
        """By value, since a project's own model and its run are read from the file separately."""
        shown = self._workspace.snapshot
        return bool(
            run.snapshot and shown and (run.settings, run.snapshot.status) == (shown.settings, shown.status)
        )

    def open(self, run: Run) -> None:
        """Shows the run's model in the explorer."""
        workspace, link = self._workspace, self._workspace.link
        if run.snapshot is None:
            workspace.tell(f"{run.name} has no model. {run.problem}")
        elif not workspace.training.is_idle:
            workspace.tell("A training is under way. Let it finish, or stop it, before opening another run.")
        elif not self.is_open(run):
            is_same_text = link and run.corpus and link.fingerprint == run.corpus.fingerprint
            workspace.show_model(run.snapshot, workspace.corpus if is_same_text else None)
            if workspace.corpus is None:
                workspace.set_corpus(None, link if is_same_text else run.corpus)

    def remove(self, runs: Iterable[Run]) -> None:
        unwanted = set(runs)
        self.runs = [run for run in self.runs if run not in unwanted]
        self._edited()

    def sweep(self, grid: Grid) -> None:
        """Varies the settings of `grid`. The rest are those that Train would use."""
        workspace, corpus = self._workspace, self._workspace.corpus
        if corpus is None:
            workspace.tell("A sweep trains on a corpus. Open one first.")
            return
        scheduler, chosen, choices = (
            workspace.part(Machines).scheduler,
            self._chosen_benchmarks(),
            workspace.choices,
        )

        def work(progress: Progress) -> Iterator[Run]:
            runs = sweep_runs(corpus, grid, chosen or None, scheduler, progress, **choices)
            prepare(scheduler, progress)
            return (run for _, run in runs)

        self._stream("Sweeping", work, self._add_swept)

    def score(self) -> None:
        """Fills in missing scores: on the benchmarks open for evaluation, or else the built-in ones."""
        runs, chosen = [*self.runs], self._chosen_benchmarks()

        def work(progress: Progress) -> dict[Run, Run]:
            benchmarks, scored = chosen or built_in(), {}
            for run in runs:
                if run.snapshot and (missing := [each for each in benchmarks if each.name not in run.scores]):
                    scores, answered = scores_of(replace(run.snapshot), missing, progress)
                    scored[run] = replace(run, scores=run.scores | scores, answered=run.answered | answered)
            return scored

        def show(scored: dict[Run, Run]) -> None:
            if scored:
                self.runs = [scored.get(run, run) for run in self.runs]
                self.changed.emit()

        self._workspace.jobs.start(_SCORING, None, work, show)

    def saved(self) -> list[Run] | None:
        """A list of only the project's own model is made again on opening, so it needn't double the file."""
        return None if all(map(self.is_open, self.runs)) else [*self.runs]

    def restore(self, runs: Sequence[Run] | None) -> None:
        for job in (_SWEEP, _SCORING):
            self._workspace.jobs.cancel(job)
        self.runs = list(runs or ())
        self._keep_present()

    def _chosen_benchmarks(self) -> Sequence[Benchmark]:
        return [*self._workspace.part(Evaluation).benchmarks]

    def _keep_present(self) -> None:
        snapshot = self._workspace.snapshot
        if snapshot and not any(map(self.is_open, self.runs)):
            # A copy, so that the final vectors cached on the original go when it is no longer shown.
            self.runs.append(
                Run(self._free_name("Run"), snapshot.settings, replace(snapshot), self._workspace.link)
            )
        self.changed.emit()

    def _add_swept(self, run: Run) -> None:
        self.runs.append(replace(run, name=self._free_name("Sweep")))
        if self._workspace.latest is None and self._workspace.training.is_idle and run.snapshot:
            self.open(run)  # a project is saved with a model, so give it one
        self._edited()

    def _free_name(self, kind: str) -> str:
        taken = {run.name for run in self.runs}
        return next(name for number in count(1) if (name := f"{kind} {number}") not in taken)

    def _edited(self) -> None:
        self._workspace.touch()
        self.changed.emit()
