"""A question and the list of findings, above the one that is on show."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from w2vgui.core.errors import W2VError
from w2vgui.qt.panels.compare.finding_view import FindingView
from w2vgui.qt.panels.compare.forms import FORMS, Form
from w2vgui.qt.widgets.controls import STRETCH, ContentOrEmpty, EmptyState, button, column, holder, row
from w2vgui.qt.widgets.dialogs import telling_errors
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.workspace import Workspace


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._findings = workspace, workspace.part(Findings)
        self.forms = {kind.KIND: kind(workspace) for kind in FORMS}
        self.kind, self._forms = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self.kind.setStyleSheet("QTabBar::tab { padding: 4px 5px }")  # so that all five fit a small screen
        self.kind.setAccessibleName("Question")
        self.problem = Label(role="warning", wrap=True)
        for form in self.forms.values():
            self.kind.setTabToolTip(self.kind.addTab(form.TITLE), tooltip(form.ASKS))
            self._forms.addWidget(form)
            form.submitted.connect(self._ask)
            form.problem.connect(self.problem.say)
        self.ask, self.stop = button("Find", self._ask, "primary"), button("Stop", self._findings.cancel)
        self.saved, self.view = SavedFindings(workspace), FindingView(workspace)
        self.export_actions = self.view.export_actions
        heading = row(self.kind, STRETCH, self.stop, self.ask)
        top = holder(row(column(heading, self._forms, spacing=4), self.saved, spacing=12, shares=[62, 38]))
        top.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.pages = ContentOrEmpty(self.view, EmptyState())
        self.setLayout(column(top, self.problem, self.pages, margin=8, spacing=8, shares=[0, 0, 1]))
        self.kind.currentChanged.connect(self._change_form)
        for chosen in (self.saved.list.itemClicked, self.saved.list.currentRowChanged):
            chosen.connect(self._show_question)
        self._findings.changed.connect(self._refresh)
        workspace.corpus_changed.connect(self._change_form)
        workspace.opening.opened.connect(self._start_afresh)
        self._change_form()
        self._show_question()

    @property
    def form(self) -> Form:
        return list(self.forms.values())[self.kind.currentIndex()]

    def choose(self, kind: str) -> None:
        self.kind.setCurrentIndex(list(self.forms).index(kind))

    def _change_form(self) -> None:
        self._forms.setCurrentWidget(self.form)
        self.form.offer_columns()
        self.problem.say("")
        self._refresh()

    def _refresh(self) -> None:
        findings = self._findings
        self.stop.setVisible(findings.running)
        self.ask.setVisible(not findings.running)
        if findings.is_waiting:
            self.pages.show_empty("Training a model first…", "Later questions will use the same one.")
        elif findings.running:
            self.pages.show_empty("Working it out…")
        elif findings.shown is None:
            self.pages.show_empty(self.form.ASKS, f"{self.form.ADVICE} The project keeps every finding.")
        else:
            self.pages.show_content()

    def _ask(self) -> None:
        try:
            question = self.form.question()
        except W2VError as error:
            self.problem.say(str(error))
        else:
            self.problem.say("")
            self._findings.ask(type(self.form).answer, question)

    def _start_afresh(self) -> None:
        for form in self.forms.values():
            form.forget_corpus()
        self._show_question()

    def _show_question(self) -> None:
        if (finding := self._findings.shown) and finding.kind in self.forms:
            self.choose(finding.kind)
            self.form.show_question(finding.question)


class SavedFindings(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._findings = workspace, workspace.part(Findings)
        self.list = QListWidget()
        self.list.setAccessibleName("Findings")
        self.list.ensurePolished()  # or the rows are measured without the style's padding
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.rename = button("Rename", lambda: self.list.editItem(self.list.currentItem()), "link")
        self.remove = button("Remove", lambda: self._findings.remove(self._name), "link")
        heading = row(Label("Findings", "strong"), STRETCH, self.rename, self.remove, spacing=12)
        self.setLayout(column(heading, self.list, spacing=4, shares=[0, 1]))
        self.list.currentRowChanged.connect(lambda _: self._findings.show(self._name))
        self.list.itemChanged.connect(self._renamed)
        self._findings.changed.connect(self._refresh)
        self._refresh()

    @property
    def _name(self) -> str:
        return self._findings.kept.names[self.list.currentRow()]

    def _refresh(self) -> None:
        """Items are reused, since this may be called from a signal of one of them."""
        names, shown = self._findings.kept.names, self._findings.shown
        with QSignalBlocker(self.list):
            while self.list.count() > len(names):
                self.list.takeItem(self.list.count() - 1)
            for position, name in enumerate(names):
                item = self.list.item(position) or QListWidgetItem(self.list)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                item.setText(name)
                item.setToolTip(tooltip(name))
            self.list.setCurrentRow(names.index(shown.name) if shown else -1)
        for control in (self.rename, self.remove):
            control.setEnabled(shown is not None)

    def _renamed(self, item: QListWidgetItem) -> None:
        with telling_errors(self._workspace):
            self._findings.rename(self._findings.kept.names[self.list.row(item)], item.text())
        self._refresh()
