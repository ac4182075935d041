"""The user's word lists: make, edit, delete and export them."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from w2vgui.analysis.word_list import joined_words, note_on_missing, split_words
from w2vgui.api.concepts import check_axis
from w2vgui.core.files import write_csv
from w2vgui.core.wording import number_of
from w2vgui.findings.finding import Question
from w2vgui.qt.panels.corpus.concept import ConceptBuilder
from w2vgui.qt.panels.query.documents import show_documents
from w2vgui.qt.widgets.controls import Fold, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import Dialog, ask_save_path
from w2vgui.qt.widgets.inputs import line_edit, text_box
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.vectors.lookup import ids_for
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.workspace import Workspace

_ADVICE = "Lasso words on the map, or type a list. Lists colour the map, narrow a search and score texts."


class ListsPanel(Fold):
    def __init__(self, workspace: Workspace) -> None:
        self.table = Table("Word lists", [Column("List"), Column("Words", ",")])
        self._advice = Label(_ADVICE, "muted", wrap=True)
        self._edit, self._delete = button("Edit…", self.edit_selected), button("Delete", self.delete_selected)
        buttons = row(button("New…", self.edit), self._edit, self._delete)
        self._documents = button("Documents with these words…", self._show_documents, "link")
        tip = "Grow the list from a few words, by accepting or rejecting suggestions."
        self.build = button("Build a concept…", self._build, "link", tip)
        parts = column(self._advice, self.table, buttons, self.build, self._documents)
        super().__init__("Word lists", holder(parts))
        self._workspace = workspace
        self.export_action = action(self, "Word lists as CSV…", self._export)
        self.table.doubleClicked.connect(self.edit_selected)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        workspace.lists.changed.connect(self._refresh)
        self._refresh()

    def edit(self, name: str = "") -> "ListDialog":
        dialog = ListDialog(self._workspace, name, self)
        dialog.open()
        return dialog

    def edit_selected(self) -> None:
        for name in self._selected()[:1]:
            self.edit(name)

    def delete_selected(self) -> None:
        for name in self._selected():
            self._workspace.lists.remove(name)

    def _build(self) -> None:
        dialog = self.edit(next(iter(self._selected()), ""))
        (dialog.builder.table if self._selected() and dialog.builder.isVisible() else dialog.words).setFocus()

    def _show_documents(self) -> None:
        named = self._workspace.lists.named
        show_documents(self._workspace, [word for name in self._selected() for word in named[name]], self)

    def _selected(self) -> list[str]:
        return [self.table.rows[index][0] for index in self.table.selected_rows()]

    def _refresh(self) -> None:
        named = self._workspace.lists.named
        has_new = len(named) > len(self.table.rows)
        self.table.set_rows([(name, len(words)) for name, words in named.items()])
        if has_new:
            self.set_open(True)
            self.table.select_row(len(named) - 1)
        self.table.fix_height(min(len(named), 8))
        self.table.setVisible(bool(named))
        self._documents.setVisible(bool(named))
        self._advice.setVisible(not named)
        self.export_action.setEnabled(bool(named))
        self._enable()

    def _enable(self) -> None:
        for each in (self._edit, self._delete, self._documents):
            each.setEnabled(bool(self._selected()))

    def _export(self) -> None:
        workspace = self._workspace
        if path := ask_save_path(
            self, "Export the word lists", "word lists", {"CSV": ".csv"}, workspace.inputs
        ):
            rows = [(name, word) for name, words in workspace.lists.named.items() for word in words]
            workspace.saving.write(path, lambda _: write_csv(path, ["list", "word"], rows))


class ListDialog(Dialog):
    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        has_model = workspace.latest is not None
        super().__init__(
            parent, "Edit a word list" if name else "New word list", 780 if has_model else 400, 560
        )
        self._workspace, self._old_name = workspace, name
        self.name = line_edit("Name of the list", text=name or workspace.lists.free_name("List"))
        advice = "Put each word or phrase on a line, or commas between them. tax* is any word that starts so."
        self.words = text_box("Words", joined_words(workspace.lists.named.get(name, []), "\n"), advice)
        self.note = Label(role="muted", wrap=True)
        self.builder = ConceptBuilder(workspace, self._typed, name)
        own = holder(column(Label("Name"), self.name, Label("Words"), self.words, self.note))
        halves = row(own, self.builder, spacing=16, shares=[2, 3])
        self.setLayout(column(halves, self.ok_and_cancel("Keep"), margin=16, spacing=10))
        self.builder.setVisible(has_model)
        self.builder.added.connect(lambda word: self._write([*self._typed(), word]))
        self.builder.taken_back.connect(lambda word: self._write([w for w in self._typed() if w != word]))
        self.words.textChanged.connect(self._check)
        self.words.textChanged.connect(self.builder.words_edited)
        self.finished.connect(self.builder.stop)
        self.accepted.connect(self._keep)
        self._check()

    def _typed(self) -> list[str]:
        """Spelled as the model spells them."""
        embedding = self._workspace.latest
        words = split_words(self.words.toPlainText(), embedding)
        if embedding is None:
            return words
        ids = ((word, embedding.find(word)) for word in words)
        return [word if found is None else embedding.vocabulary.words[found] for word, found in ids]

    def _write(self, words: list[str]) -> None:
        self.words.setPlainText(joined_words(words, "\n"))
        self.words.moveCursor(QTextCursor.MoveOperation.End)

    def _check(self) -> None:
        words, embedding = list(dict.fromkeys(self._typed())), self._workspace.latest
        unknown = [word for word in words if embedding and not ids_for(embedding.vocabulary, word)]
        self.note.setText(f"{number_of(len(words), 'word')}. {note_on_missing(unknown)}")
        self.ok.setEnabled(bool(words))

    def _keep(self) -> None:
        lists, name = self._workspace.lists, self.name.text().strip()
        if name != self._old_name:
            lists.remove(self._old_name)
            name = lists.free_name(name or "List")
        lists.keep(name, self._typed())
        if self.builder.verdict.text() and self._workspace.training.is_idle:
            question: Question = {"words": [*self._typed()], "against": [*self.builder.opposite]}
            self._workspace.part(Findings).ask(check_axis, question)
