"""Puts the charts, their legend and the timeline together."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from w2vgui.analysis.tracks import MEASURES, Track
from w2vgui.qt.panels.curves.chart import Chart
from w2vgui.qt.panels.curves.legend import Legend
from w2vgui.qt.panels.curves.probe_menu import ProbeMenu
from w2vgui.qt.panels.curves.timeline_bar import TimelineBar
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import action, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.empty_state import ContentOrEmpty, EmptyState
from w2vgui.report.curves import by_measure, colour_numbers, loss_tracks, write_curves
from w2vgui.report.kinds import KINDS
from w2vgui.workspace.evaluation import Evaluation
from w2vgui.workspace.probes import Probes
from w2vgui.workspace.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

_REDRAW_MS = 120  # curves grow slowly, and the trainer needs the cores


class CurvesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._timeline, self._probes = workspace.part(Timeline), workspace.part(Probes)
        self._evaluation = workspace.part(Evaluation)
        self.charts: dict[str, Chart] = {}  # each is made when it first has a curve
        self.legend = Legend()
        self.legend.chosen.connect(self._ask_probe)
        self.legend.removal_asked.connect(self._remove)
        probes = QPushButton("Probes  ")
        probes.setMenu(ProbeMenu(workspace, self))
        self.bar = TimelineBar(workspace, probes)
        self.view_actions = self.bar.view_actions
        self.export_actions = [action(self, "C&urves as PNG, SVG or CSV…", self._export)]

        self._charts_row = row(spacing=0)
        content = column(self._charts_row, column(self.legend, self.bar, margin=6, spacing=2), spacing=0)
        content.setStretch(0, 1)
        self._stack = ContentOrEmpty(holder(content), EmptyState())
        self.setLayout(column(self._stack))

        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._timer.timeout.connect(self.redraw)
        changes = (workspace.snapshot_changed, workspace.model_replaced, workspace.embedding_changed)
        for signal in (*changes, self._probes.changed, self._probes.measured, self._evaluation.measured):
            signal.connect(self._redraw_soon)
        workspace.embedding_changed.connect(self._mark)
        theme.changed.connect(self.redraw)
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(600, 230)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw_soon()  # not in the same moment as all else that a new model shows

    def redraw(self) -> None:
        snapshot = self._workspace.snapshot
        self.export_actions[0].setEnabled(snapshot is not None)
        if snapshot is None:
            self._show_empty()
        elif self.isVisible():
            tracks = [*loss_tracks(snapshot.curve), *self._followed()]
            groups, colours = by_measure(tracks), colour_numbers(tracks)
            for measure, group in groups.items():
                self._chart(measure).draw(group, colours, snapshot.settings.epochs)
            for measure, chart in self.charts.items():
                chart.setVisible(measure in groups)
            self._stack.show_content()
            self.legend.show_tracks(tracks, colours, self._timeline.epoch)
            self._mark()

    def _redraw_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _show_empty(self) -> None:
        if self._workspace.latest is None:
            advice = "Press Train. The loss appears here, with a timeline to drag back through."
            self._stack.show_empty("No training yet", advice)
        else:
            self._stack.show_empty("No curves", "Imported vectors don't record how they were trained.")

    def _followed(self) -> list[Track]:
        benchmark = self._evaluation.track
        return [*self._probes.tracks.values(), *([benchmark] if benchmark else [])]

    def _chart(self, measure: str) -> Chart:
        if measure not in self.charts:
            chart = self.charts[measure] = Chart(measure)
            chart.epoch_chosen.connect(self._timeline.go_near)
            place = [each for each in MEASURES if each in self.charts].index(measure)
            self._charts_row.insertWidget(place, chart, 1)
        return self.charts[measure]

    def _mark(self) -> None:
        for chart in self.charts.values():
            chart.mark(None if self._workspace.moment is None else self._timeline.epoch)

    def _ask_probe(self, track: Track) -> None:
        for probe, own in self._probes.tracks.items():
            if own is track:
                self._workspace.selection.select(probe.query)

    def _remove(self, track: Track) -> None:
        if track is self._evaluation.track:
            self._evaluation.follow(None)
        for probe, own in self._probes.tracks.items():
            if own is track:
                self._probes.unpin(probe.text)

    def _export(self) -> None:
        workspace = self._workspace
        path = ask_save_path(self, "Export the curves", "curves", KINDS, workspace.inputs)
        if path and workspace.snapshot:
            curve, tracks = workspace.snapshot.curve, [track.copy() for track in self._followed()]
            workspace.saving.write(path, lambda _: write_curves(curve, tracks, path))
