"""Opens corpora, projects and vector files. What was open stays until the new thing has been read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.spelling import UnclearEncoding
from w2vgui.core.train_settings import TrainSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.project.corpus_link import corpus_files, find_corpus
from w2vgui.project.opening import kind_of, open_model
from w2vgui.project.project import Project
from w2vgui.project.sections import EVALUATION, LISTS, MAP
from w2vgui.training.defaults import choose_settings
from w2vgui.training.snapshot import Snapshot
from w2vgui.workspace.base.saving import Saving
from w2vgui.workspace.base.selection import Selection
from w2vgui.workspace.base.state import WorkspaceState
from w2vgui.workspace.jobs import let_the_window_draw, message_of

PASTED_NAME = "Pasted text"

JOB, FINDING_JOB = "opening", "finding the corpus"
Paths = Iterable[str | Path]
# Text and vector files bring no lists, map settings or followed benchmark, so the user's stay.
_USERS_OWN = (LISTS.name, MAP.name, EVALUATION.name)


def read_any(sources: list[str], progress: Progress) -> Corpus | tuple[str, Project]:
    for path in map(Path, sources):
        progress("Looking at the files", 0.0)
        if path.is_file() and (kind := kind_of(path)) != "corpus":
            if len(sources) > 1:
                raise W2VError(f"{path} holds a model, not text. Open it on its own.")
            project = open_model(path, progress)
            project.embedding.prepare()
            return kind, project
    return read_files(sources, {}, progress)


def read_files(sources: list[str], choices: Mapping[str, Any], progress: Progress) -> Corpus:
    from w2vgui.corpus.reading import read_corpus

    return read_corpus(*sources, progress=progress, **choices)


def read_pasted(text: str, choices: Mapping[str, Any], progress: Progress) -> Corpus:
    from w2vgui.corpus.reading import read_texts

    return read_texts([(PASTED_NAME, text)], name=PASTED_NAME, progress=progress, **choices)


def choices_behind(settings: TrainSettings, corpus: Corpus) -> dict[str, Any]:
    """Only the values that the automatic choice would not give. The threads are this computer's affair."""
    choices = asdict(settings)
    # The model, the rule and the blend come last, since other values follow from them.
    for name in [*reversed(choices), "vary_window"]:  # which also follows from whether a window is set
        others = {other: value for other, value in choices.items() if other != name}
        if (
            name == "threads"
            or choose_settings(corpus.tokens, **others | {"threads": settings.threads}) == settings
        ):
            choices = others
    return choices


class Opening:
    """For the window's thread only. Its jobs run the functions above."""

    opened = Signal(list)  # the paths, which are none for pasted text
    column_needed = Signal(object, object)  # an AmbiguousColumn, and a function to call with the choice
    encoding_needed = Signal(object, object)  # the same, for an UnclearEncoding
    search_changed = Signal()  # `is_finding` and `lost`

    def __init__(self, workspace: WorkspaceState, saving: Saving, selection: Selection) -> None:
        self._workspace, self._saving, self._selection = workspace, saving, selection
        self.openers: dict[str, Callable[[Path], object]] = {}  # by suffix, for files that are a panel's own
        self.pasted = ""
        self.imported: Path | None = None  # the vector file in view
        self.lost = ""  # why the project's corpus isn't there
        self._project_path: Path | None = None
        self._project_choices: dict[str, Any] = {}

    @property
    def is_finding(self) -> bool:
        return self._workspace.jobs.running(FINDING_JOB)

    @property
    def files(self) -> list[Path]:
        corpus, link = self._workspace.corpus, self._workspace.link
        read = corpus.files if corpus else corpus_files(link, self._project_path) if link else []
        return [*read, *self._workspace.parts.files, *filter(None, [self.imported])]

    def open(self, paths: Paths, then: Callable[[], object] | None = None) -> None:
        """Whatever the files hold. `then` is called once a corpus is there."""
        sources = [str(path) for path in paths]
        if len(sources) == 1 and (opener := self.openers.get(Path(sources[0]).suffix.lower())):
            opener(Path(sources[0]))
        elif sources:
            work = partial(read_any, sources)
            show = partial(self._show, sources, then)
            self._saving.before_dropping(lambda: self._start(sources, work, show, {}))

    def open_corpus(self, paths: Paths, **read_choices: Any) -> None:
        """With no paths, reads the pasted text again."""
        sources = [str(path) for path in paths]
        if sources:
            show = partial(self._show, sources, None)
            self._saving.before_dropping(lambda: self.read(sources, read_choices, show))
        else:
            self.paste(self.pasted, **read_choices)

    def paste(self, text: str, **read_choices: Any) -> None:
        def show(corpus: Corpus) -> None:
            self._show([], None, corpus)
            self.pasted = text

        work = partial(read_pasted, text, read_choices)
        self._saving.before_dropping(lambda: self._start([PASTED_NAME], work, show, read_choices))

    def read(self, paths: Paths, choices: Mapping[str, Any], done: Callable[[Corpus], object]) -> None:
        sources = [str(path) for path in paths]
        self._start(sources, partial(read_files, sources, dict(choices)), done, choices)

    def adopt(self, snapshot: Snapshot, corpus: Corpus, query: str) -> None:
        """Explores a model that was trained elsewhere in the window."""

        def show() -> None:
            self._show([], None, corpus)
            self._workspace.show_model(snapshot, corpus)
            self._selection.select(query)

        self._saving.before_dropping(show)

    def close(self) -> None:
        def clear() -> None:
            self._workspace.jobs.cancel(JOB)
            self._show([], None, None)

        self._saving.before_dropping(clear)

    def find_corpus(self, paths: Paths = (), then: Callable[[], object] | None = None) -> None:
        """Looks for the project's corpus where it was, or at `paths`."""
        workspace, link, project_path = self._workspace, self._workspace.link, self._project_path
        if link is None or project_path is None:
            return
        sources, trained = [str(path) for path in paths] or None, workspace.snapshot

        def work(progress: Progress) -> Corpus:
            let_the_window_draw()
            return find_corpus(link, project_path, progress, sources, trained)

        def found(corpus: Corpus) -> None:
            if workspace.link is not link:  # the model has since been trained on other text
                return
            self.lost = ""
            workspace.set_corpus(corpus)
            if workspace.snapshot:  # so that the form shows the project's settings, and Train repeats them
                self._project_choices = choices_behind(workspace.snapshot.settings, corpus)
                workspace.set_choices(self._project_choices)
            if sources:
                workspace.touch()
            if then:
                then()

        def missed(error: Exception | None = None) -> None:
            self.lost = message_of(error) if error else f"{link.name} has not been read."
            self.search_changed.emit()
            if error and sources:
                workspace.jobs.report(error)

        workspace.jobs.start(FINDING_JOB, f"Reading {link.name}", work, found, missed, missed)
        self.search_changed.emit()

    def _start(
        self, sources: list[str], work: Callable[[Progress], Any], done: Callable, choices: Mapping[str, Any]
    ) -> None:
        def retry(option: str, value: object) -> None:
            self.read(sources, {**choices, option: value}, done)

        def failed(error: Exception) -> None:
            from w2vgui.corpus.sources.source import AmbiguousColumn

            if isinstance(error, AmbiguousColumn) and len(self.column_needed):
                self.column_needed.emit(error, partial(retry, "column"))
            elif isinstance(error, UnclearEncoding) and len(self.encoding_needed):
                self.encoding_needed.emit(error, partial(retry, "encoding"))
            else:
                self._workspace.jobs.report(error)

        first = Path(sources[0]).name.replace("sample:", "the sample ")
        name = first if len(sources) == 1 else f"{len(sources):,} files"
        self._workspace.jobs.start(JOB, f"Opening {name}", work, done, failed)

    def _show(self, sources: list[str], then: Callable[[], object] | None, found: Any) -> None:
        workspace = self._workspace
        workspace.jobs.cancel(FINDING_JOB)
        self._selection.clear()
        if workspace.choices == self._project_choices:  # they were that project's, not the user's
            workspace.set_choices({})
        self.pasted, self.lost, self.imported = "", "", None
        if isinstance(found, tuple):
            self._show_model(Path(sources[0]).absolute(), *found)
            self.find_corpus(then=then)
        else:
            self._saving.start_afresh(None)
            workspace.show_model(None, found)
            workspace.parts.restore({}, keep=() if found is None else _USERS_OWN)
            if then:
                then()
        self.opened.emit(sources)

    def _show_model(self, path: Path, kind: str, project: Project) -> None:
        self._project_path = path
        self.imported = path if kind == "vectors" else None
        self._saving.start_afresh(path if kind == "project" else None, project.revision)
        self._workspace.show_project(project, keep=() if kind == "project" else _USERS_OWN)
