"""A model in Python: trained here, saved earlier, or another tool's vectors."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from w2vgui.analysis.word_list import split_words
from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, silent
from w2vgui.formats.writing import write_vectors
from w2vgui.project.corpus_link import corpus_files, find_corpus
from w2vgui.project.loading import Sections
from w2vgui.project.opening import kind_of, open_model
from w2vgui.project.project import CorpusLink, Project, with_contents
from w2vgui.project.saving import Revisions
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.embedding import Embedding, Scored
from w2vgui.vectors.query import Answer, ask

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus
    from w2vgui.findings.kept import KeptFindings

Function = TypeVar("Function", bound=Callable[..., Any])


class Model:
    """Words and their vectors, with what a project keeps beside them. `train` and `load` make one."""

    def __init__(
        self,
        project: Project,
        corpus: "Corpus | None" = None,
        path: str | Path | None = None,
        *,
        tell: Callable[[str], object] | None = None,
    ) -> None:
        """`tell` is given the note if the corpus, once it is needed, reads differently than in training."""
        self._tell = tell
        self.project, self._corpus = project, corpus
        self.path = None if path is None else Path(path).absolute()  # what it was loaded from
        self.name = self.path.name if self.path else ""
        self._revisions = Revisions(self.path, project.revision)

    def __repr__(self) -> str:
        return f"<Model of {len(self):,} words in {self.embedding.dim} dimensions>"

    def __len__(self) -> int:
        return len(self.embedding)

    def __contains__(self, word: str) -> bool:
        return self.embedding.find(word) is not None

    @property
    def embedding(self) -> Embedding:
        """The vocabulary, with its counts, and the final vectors."""
        return self.project.embedding

    @property
    def snapshot(self) -> Snapshot | None:
        """Both tables, the settings and the curves; None for imported vectors."""
        return self.project.snapshot

    @cached_property
    def words(self) -> list[str]:
        """Most frequent first, in the order of the rows of `vectors`."""
        return list(self.embedding.vocabulary.words)  # so that sorting it leaves the model as it was

    @property
    def vectors(self) -> Floats:
        """Read-only, since the model answers from it."""
        view = self.embedding.vectors.view()
        view.flags.writeable = False
        return view

    @property
    def corpus(self) -> "Corpus":
        """The text that it was trained on, read again on first use."""
        return self.find_corpus()

    def find_corpus(self, *sources: str | Path, progress: Progress = silent) -> "Corpus":
        """Give `sources` if the corpus has moved."""
        if self._corpus is None or sources:
            if self.project.corpus is None:
                raise W2VError(
                    f"{self.path or 'This model'} holds only vectors, not the text that they came from."
                )
            self._corpus = find_corpus(self.project.corpus, self.path, progress, sources, self.snapshot)
            if self._tell and self._corpus.fingerprint != self.project.corpus.fingerprint:
                self._tell(self._corpus.notes[0])
        return self._corpus

    @property
    def inputs(self) -> list[Path]:
        """The files that no output may overwrite."""
        return [*self._corpus_files(), *([self.path] if self.path else [])]

    def _corpus_files(self) -> list[Path]:
        corpus, link = self._corpus, self.project.corpus
        if corpus is None or link is None or corpus.sources != link.sources:
            return [*(corpus.files if corpus else ()), *(corpus_files(link, self.path) if link else ())]
        return list(corpus.files)

    @cached_property
    def findings(self) -> "KeptFindings":
        """Every finding that was made with this model or saved in its project. `save` keeps them."""
        from w2vgui.findings.kept import KeptFindings, Provenance
        from w2vgui.project.sections import FINDINGS

        link, settings = self.project.corpus, self.snapshot.settings if self.snapshot else None
        name, where = (link.name, link.settings.where) if link else (self.name, ())
        provenance = Provenance.of(self.embedding, name, settings, where)
        return KeptFindings(FINDINGS.content(self.project.sections) or (), provenance)

    def vector(self, word: str) -> Floats:
        """A copy, so that `v -= ...` leaves the model as it was."""
        return self.embedding.vector(word).copy()

    def neighbours(self, word: str, n: int = 10, *, rank: str = "careful") -> Scored:
        """[(word, cosine), ...], best first. With rank="cosine", rare words need no higher cosine."""
        return self.embedding.neighbours(word, n, rank=rank)

    def analogy(self, a: str, b: str, c: str, n: int = 10, *, rank: str = "careful") -> Scored:
        """a is to b as c is to what?"""
        return self.embedding.analogy(a, b, c, n, rank)

    def similarity(self, a: str, b: str) -> float:
        """The cosine."""
        return self.embedding.similarity(a, b)

    def query(
        self,
        text: str,
        n: int = 10,
        *,
        method: str = "add",
        within: Iterable[str] | None = None,
        min_count: int = 0,
        rank: str = "careful",
    ) -> Answer:
        """Anything that the query pane takes."""
        within = split_words(within, self.embedding) if isinstance(within, str) else within
        return ask(self.embedding, text, n, method=method, within=within, min_count=min_count, rank=rank)

    def save(self, path: str | Path) -> None:
        """A project may be saved over the project that it came from, but over no other input.

        A file that has changed since this model was loaded from it, or saved to it, is not replaced.
        """
        if self.project.unread and self.path and self.path.resolve() == Path(path).resolve():
            raise W2VError(
                f"Can't write {path}: it was loaded without sections ({', '.join(self.project.unread)}), "
                "which would be lost. Choose another name."
            )
        is_from_project = self.path is not None and kind_of(self.path) == "project"
        self._revisions.save(self._linked(), path, self._corpus_files() if is_from_project else self.inputs)

    def _linked(self) -> Project:
        """The project, with its findings as they now are, and the corpus where it was last found."""
        from w2vgui.project.sections import FINDINGS

        sections = self.project.sections
        if self.findings or FINDINGS.content(sections):
            sections = with_contents(sections, {FINDINGS.name: list(self.findings)})
        link = self.project.corpus if self._corpus is None else CorpusLink.of(self._corpus)
        return replace(self.project, corpus=link, sections=sections)

    def export(
        self, path: str | Path, format: str | None = None, *, progress: Progress = silent
    ) -> list[Path]:
        """Writes the vectors for another tool, by default as the name suggests, and returns the files."""
        return write_vectors(self.embedding, path, format, progress, self.inputs)


def needs_model(function: Function) -> Function:
    """For a public function whose first argument must be a model, where others also take a path."""

    @wraps(function)
    def checked(model: object, *arguments: object, **keywords: object) -> object:
        if not isinstance(model, Model):
            raise TypeError(
                f"{function.__name__} needs a Model, not a {type(model).__name__}. "
                "Open one with w2vgui.load(path), or make one with w2vgui.train(corpus)."
            )
        return function(model, *arguments, **keywords)

    return cast(Function, checked)


def load(path: str | Path, progress: Progress = silent, *, with_sections: Sections = True) -> Model:
    """Opens a project or a vector file. Without its sections, a project has no map, timeline or lists."""
    project = open_model(path, progress, with_sections=with_sections)
    for message in project.damage:
        warnings.warn(message, stacklevel=2)
    return Model(project, path=path)


# What the command line calls SOURCE: a model, a corpus, or the path of either.
Source: TypeAlias = "Model | Corpus | str | Path"


def opened(source: Source, progress: Progress = silent) -> "Model | Corpus":
    """A corpus is read with the default options."""
    from w2vgui.corpus.corpus import Corpus

    if isinstance(source, Model | Corpus):
        return source
    if isinstance(source, str | Path) and kind_of(source) != "corpus":
        return load(source, progress)
    from w2vgui.corpus.reading import read_corpus

    return read_corpus(source, progress=progress)


def corpus_of(source: Source, progress: Progress = silent) -> "Corpus":
    source = opened(source, progress)
    return source.find_corpus(progress=progress) if isinstance(source, Model) else source
