"""What was read, why the corpus isn't there, and its most frequent words."""

from itertools import accumulate

from PySide6.QtWidgets import QWidget

from w2vgui.core.wording import number_of, shortened, without_flags
from w2vgui.qt.commands import Commands
from w2vgui.qt.widgets.controls import STRETCH, button, column, frame, row
from w2vgui.qt.widgets.labels import ElidedLabel, Label, tooltip
from w2vgui.qt.widgets.table import Table, list_words
from w2vgui.workspace.workspace import Workspace

_LONGEST_NOTES = 170


class CorpusFacts(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.counts = ElidedLabel(role="heading"), Label(wrap=True)
        self.notes, self.skipped = Label(role="muted", wrap=True), Label(role="warning", wrap=True)
        self._options = button("Preview and reading options…", commands.reading_options, "link")
        self.problem = Label(wrap=True)
        finders = button("Find files…", commands.locate_files), button("Folder…", commands.locate_folder)
        self.missing = frame("notice", column(self.problem, row(*finders, STRETCH), margin=8))
        parts = (self.title, self.counts, self.notes, self.skipped, self._options, self.missing)
        self.setLayout(column(*parts, spacing=4))
        for signal in (workspace.corpus_changed, workspace.model_replaced, workspace.opening.search_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        corpus, link, opening = workspace.corpus, workspace.link, workspace.opening
        self.title.setText(link.name if link else workspace.name)
        self.title.setToolTip(tooltip("\n".join(link.sources[:20]) if link else workspace.name))
        self.counts.say(self._counts())
        notes = [without_flags(note) for note in [*workspace.notes, *(corpus.notes if corpus else [])]]
        self.notes.say(_briefly(notes))
        self.notes.setToolTip(tooltip("\n".join(notes)))
        skipped = corpus.skipped if corpus else []
        self.skipped.say(f"{len(skipped):,} skipped: the preview says why." if skipped else "")
        self._options.setVisible(corpus is not None)
        why = "The corpus has moved or changed." if link and link.sources else "Pasted text is not saved."
        self.problem.setText(f"{why} Passages, new findings and training need it. All else works.")
        self.missing.setToolTip(tooltip(opening.lost))
        self.missing.setVisible(corpus is None and bool(opening.lost) and not opening.is_finding)

    def _counts(self) -> str:
        corpus, link, latest = self._workspace.corpus, self._workspace.link, self._workspace.latest
        if corpus:
            passages = number_of(corpus.tokens.passage_count, "passage")
            return (
                f"{number_of(len(corpus.tokens), 'word')}, {len(corpus.vocabulary):,} different\n"
                f"{passages} in {number_of(corpus.document_count, 'document')}\n{corpus.language_in_words}"
            )
        if link:
            return number_of(link.words, "word")
        return f"{number_of(len(latest), 'vector')} of {number_of(latest.dim, 'dimension')}" if latest else ""


class FrequentWords(Table):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Most frequent words", [])
        self._workspace = workspace
        self.setMinimumHeight(self.verticalHeader().defaultSectionSize() * 7)
        self.word_clicked.connect(workspace.selection.select_word)
        workspace.corpus_changed.connect(self._refresh)
        workspace.model_replaced.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        source = self._workspace.corpus or self._workspace.latest
        if source is None:
            self.set_rows([])
        else:
            list_words(self, source.vocabulary)


def _briefly(notes: list[str]) -> str:
    """As many whole notes as there is room for."""
    count = max(1, sum(length <= _LONGEST_NOTES for length in accumulate(map(len, notes))))
    more = f" ({len(notes) - count} more in the preview.)" if len(notes) > count else ""
    return shortened(" ".join(notes[:count]), 2 * _LONGEST_NOTES) + more
