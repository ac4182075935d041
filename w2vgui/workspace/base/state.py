"""The corpus and the model in view, the jobs at work on them, and the signals of each change.

Use it from one thread only. Its signals fire on that thread, inside `poll` or a direct call.
"""

from collections.abc import Callable, Collection
from typing import Any, Self

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.project import CorpusLink, Project
from w2vgui.training.defaults import choose_settings
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.workspace.base.parts import Part, Parts
from w2vgui.workspace.jobs import Jobs


class WorkspaceState:
    corpus_changed = Signal()
    choices_changed = Signal()
    model_leaving = Signal()  # something else is about to be shown, so any training must end
    model_replaced = Signal()  # by a new run, a file or nothing: drop whatever was derived from the old one
    snapshot_changed = Signal()  # `snapshot` and `latest`, on each frame of a training
    embedding_changed = Signal()  # also when the timeline moves
    touched = Signal()  # there is something to save
    told = Signal(str)  # something went wrong, and the user must hear of it
    announced = Signal(str)  # something went well

    def __init__(self) -> None:
        self.corpus: Corpus | None = None
        self.link: CorpusLink | None = None  # names the corpus even while it can't be found
        self.choices: dict[str, Any] = {}  # the training settings that the user has set
        self.snapshot: Snapshot | None = None  # None for imported vectors
        self.latest: Embedding | None = None
        self.embedding: Embedding | None = None  # what the panels show: `latest`, or an earlier moment
        self.moment: int | None = None  # the training step of that earlier moment
        self.notes: list[str] = []  # on the project or the vector file
        self.jobs = Jobs(self.tell)
        self.parts = Parts()

    @property
    def has_content(self) -> bool:
        return self.corpus is not None or self.latest is not None

    @property
    def settings(self) -> TrainSettings | None:
        """What Train would use."""
        try:
            return choose_settings(self.corpus.tokens, **self.choices) if self.corpus else None
        except W2VError:
            return None

    def part(self, kind: Callable[[Self], Part]) -> Part:
        """The one `kind(workspace)`. It joins in by defining any protocol of parts.py."""
        return self.parts.get(kind, self)

    def set_choices(self, choices: dict[str, Any]) -> None:
        if choices != self.choices:
            self.choices = dict(choices)
            self.choices_changed.emit()

    def set_corpus(self, corpus: Corpus | None, link: CorpusLink | None = None) -> None:
        if corpus is None or corpus is not self.corpus:
            self.corpus, self.link = corpus, CorpusLink.of(corpus) if corpus else link
            self.corpus_changed.emit()

    def show_model(self, snapshot: Snapshot | None, corpus: Corpus | None) -> None:
        """Puts another model, or none, in place of the present one and of any training."""
        self.model_leaving.emit()
        self.replace_model(snapshot, corpus)

    def replace_model(self, snapshot: Snapshot | None, corpus: Corpus | None) -> None:
        self._hold(snapshot, snapshot.embedding if snapshot else None)
        self.notes = []  # they were about the model before
        self.set_corpus(corpus)
        self._announce_model()
        self.touch()

    def show_project(self, project: Project, keep: Collection[str] = ()) -> None:
        """`keep` names the sections whose parts stay as they are."""
        self.model_leaving.emit()
        self._hold(project.snapshot, project.embedding)
        self.notes = list(project.notes)
        self.set_corpus(None, project.corpus)
        self._announce_model(project, keep)
        if project.damage:
            self.tell("\n\n".join(project.damage))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        """A later frame of the same training."""
        self.snapshot, self.latest = snapshot, snapshot.embedding
        is_live = self.moment is None
        if is_live:
            self.embedding = self.latest
        self.touch()
        self.snapshot_changed.emit()
        if is_live:
            self.embedding_changed.emit()

    def show_moment(self, embedding: Embedding | None, moment: int | None) -> None:
        """With None, goes back to the latest."""
        self.embedding, self.moment = (self.latest, None) if embedding is None else (embedding, moment)
        self.embedding_changed.emit()

    def as_project(self) -> Project:
        if self.latest is None:
            raise W2VError("There is no model yet. Train one first.")
        sections = self.parts.sections()
        return Project(embedding=self.latest, snapshot=self.snapshot, corpus=self.link, sections=sections)

    def tell(self, message: str) -> None:
        self.told.emit(message)

    def touch(self) -> None:
        self.touched.emit()

    def _hold(self, snapshot: Snapshot | None, embedding: Embedding | None) -> None:
        self.snapshot, self.latest, self.embedding, self.moment = snapshot, embedding, embedding, None

    def _announce_model(self, project: Project | None = None, keep: Collection[str] = ()) -> None:
        self.parts.drop_outdated()
        self.model_replaced.emit()
        if project:
            self.parts.restore(project.sections, keep)
        self.snapshot_changed.emit()
        self.embedding_changed.emit()
