"""The open corpus as other reading options would make it, before the user applies them."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from psygnal import Signal

from w2vgui.core.errors import W2VError
from w2vgui.core.progress import Progress
from w2vgui.core.read_settings import ReadSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.grouping import groupings
from w2vgui.corpus.spellings import Suggestion, likely_scanning_errors, read_merges
from w2vgui.workspace.base.opening import read_files, read_pasted
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.workspace import Workspace

_READING, _SUGGESTING = "previewing the corpus", "suggesting merges"
_COUNTING = "counting values"

Values = dict[str, list[tuple[str, int]]]  # by column: each value, with its number of documents


class MergeLists:
    """The files of spellings that were loaded, which no export may overwrite."""

    def __init__(self, workspace: Workspace) -> None:
        self.files: list[Path] = []


class ReadingPreview:
    """For the window's thread only."""

    changed = Signal()  # `corpus`, `problem` or `is_reading`
    suggested = Signal()
    values_counted = Signal()

    def __init__(self, workspace: Workspace, corpus: Corpus) -> None:
        self._workspace, self._original, self._pasted = workspace, corpus, workspace.opening.pasted
        sources = list(corpus.sources)
        self._read = partial(read_files, sources) if sources else partial(read_pasted, self._pasted)
        self.corpus = corpus
        self.settings = corpus.settings  # the latest that were asked for
        self.problem = ""
        self.suggestions: list[Suggestion] | None = None
        self.values: Values = {}  # before any filter
        self._counted: ReadSettings | None = None

    def load_merges(self, paths: list[Path]) -> list[str]:
        self._workspace.part(MergeLists).files += paths
        return [pair for path in paths for pair in read_merges(path)]

    @property
    def can_read_again(self) -> bool:
        return bool(self._original.sources or self._pasted)

    @property
    def is_reading(self) -> bool:
        return self._workspace.jobs.running(_READING)

    @property
    def has_changes(self) -> bool:
        return not self.problem and self.settings != self._original.settings

    def try_choices(self, choices: Mapping[str, Any]) -> None:
        try:
            self.settings = ReadSettings(**choices)
        except W2VError as error:
            self.refuse(error)
            return
        self.problem, original = "", self._original
        if known := [corpus for corpus in (self.corpus, original) if corpus.settings == self.settings]:
            self._workspace.jobs.cancel(_READING)
            self._show(known[0])
            return
        work = partial(self._read, asdict(self.settings))
        self._workspace.jobs.start(_READING, f"Previewing {original.name}", work, self._show, self.refuse)
        self.changed.emit()

    def refuse(self, error: Exception) -> None:
        """The last good preview stays in view."""
        self._workspace.jobs.cancel(_READING)
        self.problem = message_of(error)
        self.changed.emit()

    def suggest_merges(self) -> None:
        if self.suggestions is None and not self._workspace.jobs.running(_SUGGESTING):
            work = partial(likely_scanning_errors, self.corpus.vocabulary)
            self._workspace.jobs.start(_SUGGESTING, None, work, self._show_suggestions)

    def count_values(self) -> None:
        """A filtered corpus lacks the values that were left out, so it is read again without its filter."""
        corpus, settings = self.corpus, replace(self.corpus.settings, where=())
        if settings == self._counted:
            return
        read = self._read

        def work(progress: Progress) -> Values:
            found = groupings(corpus if corpus.settings == settings else read(asdict(settings), progress))
            return {
                name: list(zip(each.values, each.sizes.tolist(), strict=True)) for name, each in found.items()
            }

        self._counted = settings
        self._workspace.jobs.start(_COUNTING, None, work, self._show_values)

    def apply(self) -> None:
        self._workspace.open_corpus(self._original.sources, **asdict(self.settings))

    def close(self) -> None:
        for job in (_READING, _SUGGESTING, _COUNTING):
            self._workspace.jobs.cancel(job)

    def _show_values(self, values: Values) -> None:
        self.values = values
        self.values_counted.emit()

    def _show(self, corpus: Corpus) -> None:
        if corpus is not self.corpus:
            self._workspace.jobs.cancel(_SUGGESTING)
            self.corpus, self.suggestions = corpus, None
        self.changed.emit()

    def _show_suggestions(self, suggestions: list[Suggestion]) -> None:
        self.suggestions = suggestions
        self.suggested.emit()
