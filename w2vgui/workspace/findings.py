"""The project's findings, and the jobs that add to them. All but `work` runs on the window's thread."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from psygnal import Signal

from w2vgui.analysis.evidence import Passage
from w2vgui.api.findings import save_finding
from w2vgui.api.groups import Asked, answer, compare
from w2vgui.api.model import Model
from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress, part_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.findings.comparison import Comparison
from w2vgui.findings.finding import Detail, Finding, Part, Question
from w2vgui.findings.kept import KeptFindings, digest_of
from w2vgui.findings.showing import passages_of
from w2vgui.project.opening import kind_of, open_model
from w2vgui.project.sections import FINDINGS
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.long_job import LongJob
from w2vgui.workspace.workspace import Workspace

_DETAIL_JOB = "reading a finding's passages"
# What says who is compared. A project may be a stranger's, so no other key of its questions is passed on.
_GROUPING = ("by", "at", "only", "where", "unit")


@dataclass(frozen=True)
class Reading:
    """One word of a finding, with the passages of each of its parts that the corpus still has."""

    detail: Detail
    passages: Sequence[Sequence[Passage]] = ()
    corpus: Corpus | None = None


class _Other(NamedTuple):
    """The last comparison with other files. Only it can tell more of their words."""

    comparison: Comparison
    corpus: Corpus | None  # both texts as one
    files: Sequence[Path]


class _Outcome(NamedTuple):
    finding: Finding
    other: _Other | None = None


class Findings(LongJob):
    SECTION = FINDINGS
    read = Signal()  # `reading`

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "finding")
        self.kept = KeptFindings()
        self.shown: Finding | None = None
        self.reading: Reading | None = None
        self.files: Sequence[Path] = ()  # that were compared with, which no export may overwrite
        self._other: _Other | None = None
        self._waiting: Callable[[Model, Progress], _Outcome] | None = None  # for a training to end

    @property
    def running(self) -> bool:
        return super().running or self.is_waiting

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    def is_current(self, finding: Finding) -> bool:
        latest = self._workspace.latest
        return latest is not None and finding.model_digest == digest_of(latest)

    def ask(self, function: Callable[..., Any], question: Question) -> None:
        """`function` is the one of `api` that takes the question."""

        def work(model: Model, progress: Progress) -> _Outcome:
            result = function(model, progress=progress, **question)
            return _Outcome(result if isinstance(result, Finding) else result.finding)

        self._start(work)

    def compare_with(self, paths: Iterable[str | Path], words: Sequence[str] = ()) -> None:
        """A model is compared with the model that is open, and text with the corpus, read in the same way."""
        others, choices = [*map(Path, paths)], dict(self._workspace.choices)

        def work(model: Model, progress: Progress) -> _Outcome:
            if len(others) == 1 and others[0].is_file() and kind_of(others[0]) != "corpus":
                other = Model(open_model(others[0], progress, with_sections=False), path=others[0])
                result = compare(model, other, words=words)
                return _Outcome(result.finding, _Other(result, None, other.inputs))
            from w2vgui.corpus.reading import read_corpus

            ours = model.corpus
            theirs = read_corpus(*others, progress=part_of(progress, 0, 0.05), **asdict(ours.settings))
            result, shared = answer([ours, theirs], Asked(words=words), part_of(progress, 0.05, 1), **choices)
            return _Outcome(result.finding, _Other(result, shared.corpus, theirs.files))

        self._start(work)

    def show(self, name: str | None) -> None:
        self.shown = None if name is None else self.kept[name]
        self._workspace.jobs.cancel(_DETAIL_JOB)
        self._show_reading(None)
        self.changed.emit()

    def rename(self, name: str, new_name: str) -> None:
        self.show(self.kept.rename(name, new_name).name)
        self._workspace.touch()

    def remove(self, name: str) -> None:
        self.kept.remove(name)
        self.show(self.kept.names[-1] if self.kept else None)
        self._workspace.touch()

    def export(self, path: Path, table: int = 0) -> None:
        """The finding on show, as the ending says."""
        model, finding = FrozenModel(self._workspace), self.shown
        assert finding
        self._workspace.saving.write(path, lambda _: save_finding(model, finding, path, table=table))

    def read_word(self, word: str) -> None:
        """Fetches the passages of a word of the finding on show. A ranked word is worked out first."""
        workspace, finding, other = self._workspace, self.shown, self._other
        assert finding
        model, corpus, min_count = (
            FrozenModel(workspace),
            workspace.corpus,
            workspace.selection.options.min_count,
        )

        def work(progress: Progress) -> Reading:
            known = finding.detail(word)
            if other and other.comparison.finding.tables is finding.tables:  # it may have been renamed
                return _followed(other, word, known.remark if known else "", min_count)
            return _read(known or _asked_again(model, finding, word, progress), corpus)

        def failed(error: Exception) -> None:
            self._show_reading(Reading(Detail(word, (), message_of(error))))

        self._workspace.jobs.start(_DETAIL_JOB, None, work, self._show_reading, failed)

    def cancel(self) -> None:
        super().cancel()
        if self._waiting:
            self._waiting = None
            self.changed.emit()

    def poll(self) -> None:
        workspace = self._workspace
        if self._waiting and workspace.training.is_idle:
            work = self._waiting
            self.cancel()
            if workspace.snapshot and workspace.snapshot.status.finished:
                self._start(work)

    def saved(self) -> list[Finding] | None:
        return list(self.kept) or None

    def restore(self, findings: list[Finding] | None) -> None:
        self.cancel()
        self.kept, self._other, self.files = KeptFindings(findings or ()), None, ()
        self.show(self.kept.names[-1] if self.kept else None)

    def _start(self, work: Callable[[Model, Progress], _Outcome]) -> None:
        workspace = self._workspace
        if workspace.latest is not None and workspace.training.is_idle:
            model = FrozenModel(workspace)
            self._stream("Working out a finding", lambda progress: [work(model, progress)], self._keep)
        elif workspace.corpus is None:
            workspace.tell("There is nothing to compare yet. Open a corpus or a project first.")
        else:
            if workspace.training.is_idle:
                workspace.training.start()
            workspace.training.skip_to_end()
            self._waiting = work
            self.changed.emit()

    def _keep(self, outcome: _Outcome) -> None:
        finding = self.kept.add(outcome.finding)
        if outcome.other:
            self._other, self.files = outcome.other, [*self.files, *outcome.other.files]
        self._workspace.touch()
        self.show(finding.name)

    def _show_reading(self, reading: Reading | None) -> None:
        self.reading = reading
        self.read.emit()


def _read(detail: Detail, corpus: Corpus | None) -> Reading:
    return Reading(
        detail, [list(filter(None, passages_of(corpus, part.quotes))) for part in detail.parts], corpus
    )


def _followed(other: _Other, word: str, remark: str, min_count: int) -> Reading:
    uses = other.comparison.follow(word, min_count=min_count)
    parts = tuple(Part(use.side, use.occurrences, tuple(dict(use.neighbours))) for use in uses)
    return Reading(Detail(word, parts, remark), [use.passages for use in uses], other.corpus)


def _asked_again(model: Model, finding: Finding, word: str, progress: Progress) -> Detail:
    grouping: dict[str, Any] = {key: value for key, value in finding.question.items() if key in _GROUPING}
    if finding.kind != "compare" or not grouping.get("by"):
        raise W2VError("The project has no more on this word. To see it, compare the same files again.")
    found = compare(model, words=[word], progress=progress, **grouping).finding
    whose = "" if found.model_digest == finding.model_digest else " This is the open model's answer."
    return replace(found.details[0], remark=found.verdict + whose)
