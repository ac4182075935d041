"""The list of spellings to merge, beside the scanning errors that might be added to it."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.spellings import parse_merges
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.dialogs import ask_open_paths, show_message
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.reading_preview import ReadingPreview


class SpellingPage(QWidget):
    changed = Signal()

    def __init__(self, preview: ReadingPreview) -> None:
        super().__init__()
        self._preview = preview
        self.editor = QPlainTextEdit("\n".join(preview.settings.merge))
        self.editor.setAccessibleName("Spellings to merge")
        self.editor.setPlaceholderText("One pair a line, as in colour=color")
        self.editor.setTabChangesFocus(True)
        self.editor.textChanged.connect(self.changed)
        columns = [Column("Word"), Column("Count", ","), Column("Likely meant"), Column("Its count", ",")]
        self.table = Table("Likely scanning errors", columns)
        self.table.doubleClicked.connect(self.merge_selected)
        self._caption = Label(role="muted", wrap=True)
        own = column(Label("Merge", "strong"), self.editor, row(button("Load a list…", self._load), STRETCH))
        suggested = column(
            Label("Likely scanning errors", "strong"),
            self.table,
            row(button("Merge the selected", self.merge_selected), STRETCH),
        )
        both = row(own, suggested, spacing=12)
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self.setLayout(column(both, self._caption))
        preview.suggested.connect(self._show_suggestions)

    def choices(self) -> dict[str, Any]:
        return {"merge": parse_merges(self.editor.toPlainText(), "Spellings")}

    def show_corpus(self, corpus: Corpus) -> None:
        self._preview.suggest_merges()
        self._show_suggestions()

    def merge_selected(self) -> None:
        rows = [self.table.rows[number] for number in self.table.selected_rows()]
        self._add([f"{wrong}={right}" for wrong, _, right, _ in rows])

    def _load(self) -> None:
        try:
            self._add(self._preview.load_merges(ask_open_paths(self, "Load spellings")))
        except W2VError as error:
            show_message(self, str(error))

    def _add(self, pairs: list[str]) -> None:
        present = set(self.editor.toPlainText().split())
        if new := [pair for pair in pairs if pair not in present]:
            self.editor.appendPlainText("\n".join(new))

    def _show_suggestions(self) -> None:
        found = self._preview.suggestions
        if found is None:
            self._caption.setText("Looking for scanning errors…")
            return
        self.table.set_rows([(s.wrong, s.wrong_count, s.right, s.right_count) for s in found])
        self._caption.setText(
            "Each is one misreading away from a much commoner word. Some are real words, so check them."
            if found
            else "No word looks like a scanning error."
        )
