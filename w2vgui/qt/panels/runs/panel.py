"""The list of runs with their settings and scores, their plots, and the form that starts a sweep."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from w2vgui.core.wording import without_flags
from w2vgui.experiments.runs import LOSSES, UNLIKE_LOSSES, Run, RunTable
from w2vgui.qt.panels.runs.plots import Curves, Effects
from w2vgui.qt.panels.runs.sweep_form import SweepForm
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import ContentOrEmpty, EmptyState, Fold, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import export_figure
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.workspace import Workspace


class RunsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._runs = workspace, workspace.part(Runs)
        self._shown = RunTable(())
        self.form = SweepForm(workspace)
        self.fold = Fold("Sweep a grid of settings", self.form, is_open=len(self._runs.runs) < 2)
        self.table = Table("Runs", [Column("Run")])
        self.curves, self.effects = Curves(), Effects()
        self.notes = Label(role="muted", wrap=True)
        self.open = button("Open", self._open, tip="Show the selected run in the explorer.")
        self.remove = button("Remove", lambda: self._runs.remove(self._selected()))
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        below = row(self.notes, self.open, self.remove, shares=[1])
        halves.addWidget(holder(column(self.table, below, spacing=4)))
        plots = row(self.curves, self.effects)
        plots.setContentsMargins(0, 4, 0, 0)
        halves.addWidget(holder(plots))
        halves.setSizes([1000, 1000])
        self.pages = ContentOrEmpty(
            halves, EmptyState("No runs yet", "Each training and each sweep is listed here.")
        )
        self.setLayout(column(self.fold, self.pages, margin=8, shares=[0, 1]))
        self.export_actions = [
            action(self, "Runs as CSV…", self._export_table),
            action(self, "Sweep as a figure…", self._export_figure),
        ]
        self.table.doubleClicked.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._show_selection)
        self.form.start.clicked.connect(self._make_room)
        for signal in (self._runs.changed, workspace.model_replaced, workspace.part(Evaluation).changed):
            signal.connect(self._refresh)
        theme.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        table = self._runs.table
        self.export_actions[0].setEnabled(bool(table.runs))
        self.export_actions[1].setEnabled(bool(table.varied and table.measures))
        if not self.isVisible():  # scoring and drawing wait until someone looks
            return
        self._list_runs(table)
        self.pages.show_content(bool(table.runs))
        notes = [without_flags(note) for note in table.notes]
        self.notes.setText(next(iter(notes), ""))
        self.notes.setToolTip(tooltip("\n".join(notes)))
        self.effects.show_runs(table)
        self._show_selection()
        self._runs.score()

    def _list_runs(self, table: RunTable) -> None:
        self._shown = table
        self.table.set_rows(self._rows(table), _columns(table))

    def _export_table(self) -> None:
        self._list_runs(self._runs.table)  # a hidden table is behind
        self.table.save_csv()

    def _rows(self, table: RunTable) -> list[list[Any]]:
        rows = []
        for run, group in zip(table, table.loss_groups, strict=True):
            losses: list[Any] = [run.measure(name) for name in LOSSES]
            # With their group, so that sorting never ranks one group against another.
            if not table.losses_compare:
                losses = [None if loss is None else (group, loss) for loss in losses]
            settings = [getattr(run.settings, name) for name in table.varied]
            settings = [("no", "yes")[value] if isinstance(value, bool) else value for value in settings]
            scores = map(run.measure, table.benchmarks)
            rows.append([run.name + self._state(run), *settings, *scores, *losses, run.measure("seconds")])
        return rows

    def _state(self, run: Run) -> str:
        if run.snapshot is None:
            return " (failed)"
        stopped = "" if run.snapshot.status.finished else f" ({run.snapshot.status.share:.0%})"
        return stopped + (" ●" if self._runs.is_open(run) else "")

    def _selected(self) -> list[Run]:
        return [self._shown.runs[at] for at in self.table.selected_rows() if at < len(self._shown)]

    def _show_selection(self) -> None:
        selected = self._selected()
        self.open.setEnabled(len(selected) == 1)
        self.remove.setEnabled(bool(selected))
        self.curves.show_runs(self._shown, selected or self._shown.runs)

    def _open(self) -> None:
        for run in self._selected()[:1]:
            self._runs.open(run)

    def _make_room(self) -> None:
        self.fold.set_open(not self._runs.sweeping)

    def _export_figure(self) -> None:
        table = self._runs.table
        setting = self.effects.setting.currentText() or table.varied[0]
        measure = self.effects.measure.currentText() or table.measures[0]

        def draw() -> object:
            from w2vgui.report.experiment_figures import sweep_figure

            return sweep_figure(table, setting, measure)

        export_figure(self, self._workspace, "sweep", draw)


def _columns(table: RunTable) -> list[Column]:
    def loss(title: str) -> Column:
        if table.losses_compare:
            return Column(title, ".3f")
        titles = f"{title} group", title
        return Column(
            title, "s", tip=UNLIKE_LOSSES, show=lambda cell: "{} {:6.3f}".format(*cell), exported=titles
        )

    return [
        Column("Run", wide=False, tip="● marks the run that is open. Double-click a run to open it."),
        *(Column(name, "g") for name in table.varied),
        *(Column(name.partition(" (")[0], ".3f", tip=name) for name in table.benchmarks),
        loss("Loss"),
        loss("Held out"),
        Column("Seconds", ".1f"),
    ]
