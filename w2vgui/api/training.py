"""Training. The window, the Lesson, the commands and Python all go through `run_training`."""

import signal
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from w2vgui.api.model import Model, load
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import checked_choices, describe
from w2vgui.core.files import check_output
from w2vgui.core.progress import Progress, silent
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.tokens import Tokens
from w2vgui.findings.finding import Finding
from w2vgui.findings.kept import KeptFindings
from w2vgui.project.checkpoint import Checkpointer
from w2vgui.project.project import CorpusLink, Project, reading_like
from w2vgui.project.sections import FINDINGS
from w2vgui.training.defaults import settings_for
from w2vgui.training.origin import is_same_run
from w2vgui.training.rate_check import rate_warning
from w2vgui.training.snapshot import Snapshot, Status

Tell = Callable[[str], object]
Text = Corpus | str | Path | Iterable[str | Path]


@dataclass(frozen=True, eq=False)
class TrainingPlan:
    tokens: Tokens
    settings: TrainSettings
    start: Snapshot | None = None

    @classmethod
    def of(cls, corpus: Corpus, start: Snapshot | None, choices: Mapping[str, Any]) -> "TrainingPlan":
        """A setting that isn't among `choices` fits the corpus, or comes from `start`."""
        return cls(corpus.tokens, settings_for(corpus.tokens, start, choices), start)

    @property
    def resumes(self) -> bool:
        """Whether `start` is this very training, stopped. Any other start is trained further."""
        return self.start is not None and is_same_run(self.start, self.tokens, self.settings, self.start)


def train(
    corpus: Text,
    *,
    start: Model | str | Path | None = None,
    checkpoint: str | Path | None = None,
    progress: Progress = silent,
    **choices: Any,
) -> Model:
    """Learns vectors. A setting that isn't given is chosen from the corpus.

    `start` is trained further, on the text read with its options. `choices` may hold reading options too.
    After Ctrl-C or a crash, the same call carries on from `checkpoint`, a file that is deleted at the end.
    """
    start = load(start, progress) if isinstance(start, str | Path) else start
    before, link = (None, None) if start is None else (snapshot_of(start), start.project.corpus)
    reading = {name: choices.pop(name) for name in describe(ReadSettings) if name in choices}
    corpus = _read_like(link, corpus, checked_choices(ReadSettings, reading), progress)
    plan = TrainingPlan.of(corpus, before, choices)
    warn, checkpointer = partial(warnings.warn, stacklevel=4), None
    if checkpoint is not None:
        started_from = start.inputs if start and not plan.resumes else []
        check_output(checkpoint, [*corpus.files, *started_from], project=True)
        checkpointer = Checkpointer(checkpoint, corpus, warn)
    snapshot = run_unwatched(plan, progress, warn, checkpointer)
    if checkpointer:
        checkpointer.discard()
    return Model(trained_project(snapshot, corpus, start.findings if start else ()), corpus)


def trained_project(snapshot: Snapshot, corpus: Corpus | CorpusLink, earlier: Iterable[Finding]) -> Project:
    """Findings outlast a training, as they do in the window."""
    project, kept = Project.trained(snapshot, corpus), KeptFindings()
    for finding in earlier:
        kept.add(finding)
    if kept:
        project.sections[FINDINGS.name] = list(kept)
    return project


def run_training(
    plan: TrainingPlan,
    progress: Progress,
    tell: Tell,
    checkpointer: Checkpointer | None = None,
    *,
    wanted: Callable[[Status], bool] = lambda status: False,
    stopping: Callable[[], bool] = lambda: False,
) -> Iterator[Snapshot]:
    """Yields each moment that is `wanted` or saved, and then the last: finished, stopped or last good.

    Training waits while the caller has a snapshot, which is how it is paused or paced.
    """
    from w2vgui.training import compiling, trainer

    def needs_snapshot(status: Status) -> bool:
        progress("Training", status.share)
        return wanted(status) or stopping() or bool(checkpointer and checkpointer.due())

    resumed = checkpointer.interrupted(plan.tokens, plan.settings, plan.start) if checkpointer else None
    if compiling.needs_compiling():
        progress(compiling.STAGE, 0.0)
    try:
        for snapshot in trainer.train(
            plan.tokens, plan.settings, needs_snapshot, start=resumed or plan.start
        ):
            if snapshot.status.finished:
                yield snapshot
                if warning := rate_warning(plan.tokens, snapshot):
                    tell(warning)
                return
            if checkpointer and checkpointer.due():
                checkpointer.save(snapshot)
            yield snapshot
            if stopping():
                if checkpointer and checkpointer.save_last(snapshot):
                    tell(f"Saved {checkpointer.path}. Run the same command again to carry on.")
                return
            del snapshot  # the next one needs its memory
    except trainer.Diverged as error:
        yield error.snapshot
        if checkpointer and checkpointer.save_last(error.snapshot):
            raise W2VError(f"{error} The last good vectors are in {checkpointer.path}.") from error
        raise


def run_unwatched(
    plan: TrainingPlan, progress: Progress, tell: Tell, checkpointer: Checkpointer | None
) -> Snapshot:
    """The finished model. With checkpoints, Ctrl-C first saves one."""
    finished = None
    with _deferred_interrupt(checkpointer is not None) as interrupted:
        for snapshot in run_training(plan, progress, tell, checkpointer, stopping=interrupted.is_set):
            finished = snapshot if snapshot.status.finished else None
            del snapshot
    if finished is None:
        raise KeyboardInterrupt
    return finished


@contextmanager
def _deferred_interrupt(defers: bool) -> Iterator[threading.Event]:
    """Lets the step finish, so that Ctrl-C leaves a whole checkpoint. A second Ctrl-C acts at once."""
    interrupted = threading.Event()
    if not defers or threading.current_thread() is not threading.main_thread():
        yield interrupted
        return

    def defer(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, defer)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _read_like(link: CorpusLink | None, text: Text, choices: dict[str, Any], progress: Progress) -> Corpus:
    """A Corpus is read again if it lacks an option of the model's that wasn't overruled when it was read."""
    from w2vgui.corpus.reading import read_corpus

    if not isinstance(text, Corpus):
        return read_corpus(text, progress=progress, **reading_like(link, choices))
    if not text.sources:
        if choices:
            raise W2VError(f"{text.name} can't be read again. Give {next(iter(choices))} where it is read.")
        return text
    own = {name: value for name, value in asdict(text.settings).items() if name in text.chosen}
    wanted = reading_like(link, own | choices)
    if replace(text.settings, **wanted) == text.settings:
        return text
    return read_corpus(text.sources, progress=progress, **wanted)


def snapshot_of(model: Model) -> Snapshot:
    if model.snapshot is None:
        raise W2VError(
            f"{model.path} holds no output vectors, so it can't be trained further. Use a project."
        )
    return model.snapshot
