"""Asks what the report should hold, and where to write it."""

from dataclasses import asdict
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from w2vgui.analysis.examples import example_queries
from w2vgui.analysis.stability import RUNS
from w2vgui.core.errors import W2VError
from w2vgui.project.project import Project
from w2vgui.qt.widgets.controls import column
from w2vgui.qt.widgets.dialogs import Dialog, ask_save_path
from w2vgui.qt.widgets.inputs import text_box
from w2vgui.qt.widgets.labels import Label
from w2vgui.report.answers import check_queries, is_quick_to_check
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.files.reporting import start_report
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

_CONTENTS = (
    "One HTML page with the corpus's figures, the settings, the curves, the map as you see it, "
    "every finding, a methods paragraph and the command that repeats the run."
)


def export_report(workspace: Workspace, parent: QWidget) -> None:
    if workspace.latest is None:
        workspace.tell("There is no model to report on yet. Train or open one first.")
    elif not workspace.training.is_idle:
        workspace.tell("A report describes a training that has ended. Let this one finish, or press Stop.")
    else:
        workspace.part(Timeline).go_to(None)
        ReportDialog(workspace, parent).open()


class ReportDialog(Dialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, "Export a report", 560, 380)
        self._workspace = workspace
        self.queries = text_box("Queries, one on each line", "\n".join(_suggested_queries(workspace)))
        checked, has_corpus = workspace.part(StabilityCheck).result, workspace.corpus is not None
        how = (
            checked.summary if checked else f"trains {RUNS} more times" if has_corpus else "needs the corpus"
        )
        self.stability = QCheckBox(f"Show each answer's &stability ({how})")
        self.stability.setEnabled(bool(checked or (has_corpus and workspace.snapshot)))
        model = Project(workspace.latest, workspace.snapshot, workspace.link) if workspace.latest else None
        self.stability.setChecked(bool(checked or (has_corpus and model and is_quick_to_check(model))))
        self.scores = QCheckBox("Include the &benchmark scores of the Evaluate tab")
        self.scores.setEnabled(bool(workspace.part(Evaluation).benchmarks))
        self.scores.setChecked(self.scores.isEnabled())
        self.passages = QCheckBox("Quote &passages from the corpus (anyone with the report can read them)")
        self.passages.setEnabled(has_corpus)
        self.problem = Label(role="error", wrap=True)
        self.problem.hide()
        buttons = self.ok_and_cancel("Export…")
        self.ok.setDefault(True)
        captions = Label(_CONTENTS, "muted", wrap=True), Label("Queries, one on each line", "strong")
        choices = self.stability, self.scores, self.passages
        self.setLayout(column(*captions, self.queries, self.problem, *choices, buttons, margin=16, spacing=8))

    def accept(self) -> None:
        workspace = self._workspace
        assert workspace.latest is not None
        queries = [line.strip() for line in self.queries.toPlainText().splitlines() if line.strip()]
        try:
            check_queries(workspace.latest, queries, **asdict(workspace.selection.options))
        except W2VError as error:
            self.problem.say(str(error))
            return
        name = f"{Path(workspace.name).stem} report"
        if path := ask_save_path(self, "Export a report", name, {"Web page": ".html"}, workspace.inputs):
            start_report(
                workspace,
                path,
                queries,
                with_stability=self.stability.isChecked(),
                with_scores=self.scores.isChecked(),
                with_passages=self.passages.isChecked(),
            )
            super().accept()


def _suggested_queries(workspace: Workspace) -> list[str]:
    assert workspace.latest is not None
    asked = [workspace.selection.query] if workspace.selection.answer else []
    pinned = [probe.query for probe, track in workspace.part(Probes).tracks.items() if track.values]
    return list(dict.fromkeys([*asked, *pinned])) or example_queries(workspace.latest)
