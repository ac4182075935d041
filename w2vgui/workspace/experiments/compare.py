"""What is open, compared with another corpus or model, or with itself in parts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2vgui.api.experiments import compare, periods
from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.experiments.comparison import Change, Comparison
from w2vgui.experiments.sides import Sides
from w2vgui.experiments.splitting import split
from w2vgui.project.opening import kind_of, open_model
from w2vgui.workspace.experiments.machines import Machines, prepare
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.long_job import LongJob
from w2vgui.workspace.workspace import Workspace

# The result, remarks on it, and other files that were read.
_Outcome = tuple[Sides, list[str], Sequence[Path]]


class Comparing(LongJob):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "comparing")
        self.result: Sides | None = None  # a Comparison, with its ranking, if there are two sides
        self.ranking: list[Change] = []  # of every shared word
        self.notes: list[str] = []
        self.files: Sequence[Path] = ()  # of the other side, which no export may overwrite
        workspace.opening.opened.connect(self._clear)

    def split(self, by: str, at: Sequence[str] = (), only: Sequence[str] = ()) -> None:
        corpus, train = self._workspace.corpus, self._trainer()

        def work(progress: Progress) -> _Outcome:
            parts, notes = split(_needed(corpus), by, at, only)
            return train(parts, progress), notes, ()

        self._start(work)

    def with_other(self, paths: Iterable[str | Path]) -> None:
        """A model is compared with the model that is open, and text with the corpus, read in the same way."""
        workspace, others, train = self._workspace, [*map(Path, paths)], self._trainer()
        corpus, model = workspace.corpus, None if workspace.latest is None else FrozenModel(workspace)

        def work(progress: Progress) -> _Outcome:
            if len(others) == 1 and others[0].is_file() and kind_of(others[0]) != "corpus":
                if model is None:
                    raise W2VError(f"{others[0]} is a model. Train or open another to compare it with.")
                other = Model(open_model(others[0], progress, with_sections=False), path=others[0])
                return compare(model, other), [], other.inputs
            from w2vgui.corpus.reading import read_corpus

            ours = _needed(corpus)
            theirs = read_corpus(*others, progress=part_of(progress, 0, 0.05), **asdict(ours.settings))
            return train([ours, theirs], part_of(progress, 0.05, 1)), theirs.notes, theirs.files

        self._start(work)

    def _trainer(self) -> Callable[[list[Corpus], Progress], Sides]:
        choices: dict[str, Any] = dict(self._workspace.choices)
        scheduler = self._workspace.part(Machines).scheduler

        def train(parts: list[Corpus], progress: Progress) -> Sides:
            prepare(scheduler, progress)
            if len(parts) == 2:
                return compare(*parts, scheduler=scheduler, progress=progress, **choices)
            return periods(parts, scheduler=scheduler, progress=progress, **choices)

        return train

    def _start(self, work: Callable[[Progress], _Outcome]) -> None:
        def ranked(progress: Progress) -> list[tuple[_Outcome, list[Change]]]:
            outcome = work(progress)
            return [(outcome, outcome[0].changes(None) if isinstance(outcome[0], Comparison) else [])]

        self._stream("Comparing", ranked, self._show)

    def _show(self, ranked: tuple[_Outcome, list[Change]]) -> None:
        (self.result, notes, self.files), self.ranking = ranked
        self.notes = [*notes, *self.result.notes]

    def _clear(self) -> None:
        self.cancel()
        self.result, self.ranking, self.notes, self.files = None, [], [], ()
        self.changed.emit()


def _needed(corpus: Corpus | None) -> Corpus:
    if corpus is None:
        raise W2VError("Text is compared with text, and no corpus is open. Open one, or choose a model.")
    return corpus
