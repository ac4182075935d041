"""Puts the pane together, and keeps it in step with the selection."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QSplitter, QStackedWidget, QToolButton, QWidget

from w2vgui.core.resources import RESOURCES
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.qt.panels.query.answers import Answers
from w2vgui.qt.panels.query.documents import show_documents
from w2vgui.qt.panels.query.entry import Prompts, QueryEntry, QueryOptions
from w2vgui.qt.panels.query.evidence import EvidenceView
from w2vgui.qt.widgets.controls import action, column, row
from w2vgui.qt.widgets.labels import set_role
from w2vgui.workspace.evidence import Evidence
from w2vgui.workspace.workspace import Workspace


class QueryPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Query pane")
        self._workspace, selection = workspace, workspace.selection
        self.back = _arrow("Back", "left.svg", selection.back)
        self.forward = _arrow("Forward", "right.svg", selection.forward)
        self.entry = QueryEntry(self._vocabulary)
        self.entry.asked.connect(selection.select)
        self.entry.left_downwards.connect(self._enter_answers)
        self.setFocusProxy(self.entry)
        self.options = QueryOptions(workspace)
        self.prompts, self.answers = Prompts(workspace), Answers(workspace)
        self.answers.min_count_chosen.connect(self.options.min_count.setValue)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.prompts)
        self._stack.addWidget(self.answers)
        self.evidence = EvidenceView(workspace)
        self.splitter = halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self._stack)
        halves.addWidget(self.evidence)
        halves.setStretchFactor(1, 1)  # ten answers and their notes need the same room on any screen
        asking = row(self.back, self.forward, self.entry, spacing=2)
        self.setLayout(column(asking, self.options, halves, margin=8, spacing=2))
        self.export_actions = [
            action(self, "Neighbours as CSV…", self.answers.hits.save_csv),
            action(self, "Passages or documents with these words…", self._show_matches),
        ]
        self.answers.hits.addAction(self.export_actions[1])
        selection.changed.connect(self._show_query)
        for signal in (selection.answered, workspace.corpus_changed, workspace.training.changed):
            signal.connect(self._show_answer)
        self._show_query()
        self._show_answer()

    def _vocabulary(self) -> Vocabulary | None:
        words = self._workspace.embedding or self._workspace.corpus
        return words.vocabulary if words else None

    def _show_query(self) -> None:
        selection = self._workspace.selection
        if self.entry.text().strip() != selection.query:
            self.entry.setText(selection.query)
        self.back.setEnabled(selection.can_go_back)
        self.forward.setEnabled(selection.can_go_forward)

    def _show_answer(self) -> None:
        selection = self._workspace.selection
        has_answer = selection.answer is not None
        shown = self.answers if has_answer else self.prompts
        shown.refresh()
        self._stack.setCurrentWidget(shown)
        is_text_search = self._workspace.part(Evidence).is_text_search
        self._stack.setVisible(not is_text_search)
        if is_text_search:
            self.evidence.tabs.setCurrentIndex(0)
        set_role(self.entry, "error" if selection.error and not is_text_search else "")
        self.export_actions[0].setEnabled(has_answer)
        self.export_actions[1].setEnabled(has_answer and self._workspace.corpus is not None)

    def _enter_answers(self) -> None:
        if self._stack.currentWidget() is self.answers:
            self.answers.hits.setFocus()
            self.answers.hits.selectRow(0)
        elif self.prompts.offers:
            self.prompts.offers[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _show_matches(self) -> None:
        show_documents(self._workspace, self.answers.words, self)


def _arrow(name: str, icon: str, go: Callable[[], object]) -> QToolButton:
    arrow = QToolButton()
    arrow.setIcon(QIcon(str(RESOURCES / "icons" / icon)))
    arrow.setAccessibleName(name)
    arrow.setToolTip(name)
    arrow.clicked.connect(lambda: go())
    return arrow
