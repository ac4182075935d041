"""What was read, why the corpus isn't there, and which columns of a table hold the text."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.core.wording import number_of, shortened
from w2vgui.qt.widgets.controls import STRETCH, CheckList, button, column, frame, row
from w2vgui.qt.widgets.dialogs import ok_and_cancel
from w2vgui.qt.widgets.labels import ElidedLabel, Label, tooltip
from w2vgui.qt.widgets.table import Column, Table, Whole
from w2vgui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from w2vgui.qt.commands import Commands

_WORDS_LISTED = 1000
_LONGEST_NOTES = 170
_FLAG = re.compile(r" \(--[\w-]+\)")  # of no use in a window


class CorpusFacts(QWidget):
    def __init__(self, workspace: Workspace, commands: "Commands") -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.counts = ElidedLabel(role="heading"), Label(wrap=True)
        self.notes, self.skipped = Label(role="muted", wrap=True), Label(role="warning", wrap=True)
        self._options = button("Preview and reading options…", commands.reading_options, "link")
        self.problem = Label(wrap=True)
        files, folder = (
            button("Find files…", commands.locate_files),
            button("Folder…", commands.locate_folder),
        )
        self.missing = frame("notice", column(self.problem, row(files, folder, STRETCH), margin=8))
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
        notes = [_FLAG.sub("", note) for note in [*opening.notes, *(corpus.notes if corpus else [])]]
        self.notes.say(_briefly(notes))
        self.notes.setToolTip(tooltip("\n".join(notes)))
        skipped = corpus.skipped if corpus else []
        self.skipped.say(f"{len(skipped):,} skipped: the preview says why." if skipped else "")
        self._options.setVisible(corpus is not None)
        why = "The corpus has moved or changed." if link and link.sources else "Pasted text is not saved."
        self.problem.setText(f"{why} Everything works but passages and training.")
        self.missing.setToolTip(tooltip(opening.lost))
        self.missing.setVisible(corpus is None and bool(opening.lost) and not opening.is_finding)

    def _counts(self) -> str:
        corpus, link, latest = self._workspace.corpus, self._workspace.link, self._workspace.latest
        if corpus:
            passages = number_of(corpus.tokens.passage_count, "passage")
            return (
                f"{number_of(len(corpus.tokens), 'word')}, {len(corpus.vocabulary):,} different\n"
                f"{passages} in {number_of(corpus.document_count, 'document')}"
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
            return
        list_words(self, source.vocabulary)


def list_words(table: Table, vocabulary: Vocabulary) -> None:
    """The most frequent are listed, and all are saved."""

    def rows(part: Vocabulary) -> list[tuple[str, int]]:
        figures = part.counts.tolist() if part.has_counts else range(1, len(part) + 1)
        return list(zip(part.words, figures, strict=True))

    title = f"Top {_WORDS_LISTED:,} words" if len(vocabulary) > _WORDS_LISTED else "Word"
    figure = Column("Count", ",", bar=True, bar_end=None) if vocabulary.has_counts else Column("Rank", ",")
    table.set_rows(
        rows(vocabulary.part(0, _WORDS_LISTED)),
        [Column(title, word=True, exported=("Word",)), figure],
        Whole(len(vocabulary), lambda _: rows(vocabulary)),
    )


def _briefly(notes: list[str]) -> str:
    """As many whole notes as there is room for."""
    count = max(1, sum(length <= _LONGEST_NOTES for length in accumulate(map(len, notes))))
    more = f" ({len(notes) - count} more in the preview.)" if len(notes) > count else ""
    return shortened(" ".join(notes[:count]), 2 * _LONGEST_NOTES) + more


class ColumnDialog(QDialog):
    def __init__(
        self, columns: Sequence[str], chosen: Callable[[tuple[str, ...]], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the text")
        self.list = CheckList("Columns")
        self.list.fill((name, name, False) for name in columns)
        buttons, self.ok = ok_and_cancel(self, "Read")
        self.ok.setEnabled(False)
        self.list.toggled.connect(lambda: self.ok.setEnabled(bool(self.list.ticked())))
        self.accepted.connect(lambda: chosen(self.list.ticked()))
        question = Label(
            "Which columns hold the text? The others stay with each row, for citing and comparing.",
            wrap=True,
        )
        self.setLayout(column(question, self.list, buttons, margin=16, spacing=10))
        self.resize(560, 280)
