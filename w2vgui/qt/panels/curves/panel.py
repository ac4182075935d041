"""The charts under the map, with the probes' menu and the timeline."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QAction, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton, QWidget

from w2vgui.analysis.probes import MEASURES, Track
from w2vgui.api.report import write_curves
from w2vgui.core.picture_paths import KINDS
from w2vgui.qt.panels.curves.chart import Chart, Legend
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import (
    ContentOrEmpty,
    EmptyState,
    WrappingRow,
    action,
    button,
    column,
    holder,
    row,
    timer,
)
from w2vgui.qt.widgets.dialogs import ask_save_path, telling_errors
from w2vgui.qt.widgets.inputs import slider
from w2vgui.qt.widgets.labels import Label, literal, tooltip
from w2vgui.report.curves import by_measure, colour_numbers, loss_tracks
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.moments import epoch_of
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

_EXAMPLES = """What should be followed through the training?

king    the cosine of its nearest word, and its trail on the map
king, queen    the cosine of the pair
king - man + woman = queen    the rank of queen among the answers"""

_MARGIN, _UNLIMITED = 6, 2**24 - 1  # pixels; the second is Qt's largest size
_SHORTEST_SLIDER = 60
_SHORT_WINDOW = 520  # below this height, as on a small laptop at 150%, the map needs the room
_REDRAW_MS = 250  # curves grow slowly, and the trainer needs the cores


class ProbeMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("Probes", parent)
        self._workspace, self._probes = workspace, workspace.part(Probes)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        self.addAction("&Pin a word, pair or analogy…", self._ask)
        if self._probes.pinned:
            self.addSeparator()
        for text in self._probes.pinned:
            self.addAction(f"Unpin {literal(text)}", partial(self._probes.unpin, text))
        evaluation = self._workspace.part(Evaluation)
        if evaluation.track:
            self.addAction(f"Remove {literal(evaluation.track.name)}", partial(evaluation.follow, None))

    def _ask(self) -> None:
        query = self._workspace.selection.query
        text, accepted = QInputDialog.getText(self.parentWidget(), "Pin a probe", _EXAMPLES, text=query)
        if accepted and text.strip():
            with telling_errors(self._workspace):
                self._probes.pin(text.strip())


class TimelineBar(QWidget):
    """The slider has a place for each past moment, and one more for the latest snapshot."""

    def __init__(self, workspace: Workspace, *extras: QWidget) -> None:
        super().__init__()
        self._workspace, self._timeline = workspace, workspace.part(Timeline)
        self.slider = slider("Timeline")
        self.slider.valueChanged.connect(self._timeline.go_to)
        self.slider.sliderReleased.connect(self._refresh)
        self.replay = button("Replay", self._play_or_pause, tip="Watch the training again.")
        self.replay.setMinimumWidth(self.replay.sizeHint().width())
        self.latest = button("Latest", self._go_to_latest, tip="Leave the timeline: show the newest vectors.")
        self.place = Label()
        self.note = Label(role="muted", wrap=True)
        self.view_actions = [
            action(self, "&Replay the training", self._play_or_pause, "Ctrl+Shift+K"),
            action(self, "&Earlier moment", lambda: self._move(-1), "Ctrl+Shift+J"),
            action(self, "L&ater moment", lambda: self._move(1), "Ctrl+Shift+L"),
            action(self, "Latest &moment", self._go_to_latest),
        ]
        self.slider.setMinimumWidth(_SHORTEST_SLIDER)
        parts = holder(row(self.replay, self.slider, self.place)), holder(row(self.latest, *extras))
        self.setLayout(column(WrappingRow(*parts), self.note, spacing=2))
        self._timeline.changed.connect(self._refresh)
        workspace.embedding_changed.connect(self._refresh)
        self._refresh()

    def _play_or_pause(self) -> None:
        if self._timeline.playing:
            self._timeline.pause()
        else:
            self._timeline.play()

    def _go_to_latest(self) -> None:
        self._timeline.go_to(None)

    def _move(self, moments: int) -> None:
        self.slider.setValue(self.slider.value() + moments)

    def _refresh(self) -> None:
        timeline, snapshot = self._timeline, self._workspace.snapshot
        past, position = timeline.past, timeline.position
        if not self.slider.isSliderDown():  # a growing range would pull the handle from under the pointer
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, max(1, len(past)))
                self.slider.setValue(self.slider.maximum() if position is None else position)
        controls: list[QWidget | QAction] = [self.slider, self.replay, *self.view_actions]
        for control in controls:
            control.setEnabled(bool(past))
        self.latest.setEnabled(position is not None)
        self.replay.setText("Pause" if timeline.playing else "Replay")
        if snapshot:
            end = snapshot.settings.epochs
            self.place.setText(timeline.place)
            widest = f"Epoch {end:.1f} of {end:g} "
            self.place.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        # Which words it lacks matters only to a query of the past, whose answer says so.
        self.slider.setToolTip(tooltip(timeline.note))
        self.note.say("" if past else timeline.note)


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
        self.switch = button("Curves", lambda: None, tip="Show the curves, or give their room to the map.")
        self.switch.setCheckable(True)
        self.switch.setChecked(True)
        self.bar = TimelineBar(workspace, self.switch, probes)
        self.view_actions = self.bar.view_actions
        self.export_actions = [action(self, "C&urves as PNG, SVG or CSV…", self._export)]

        self._charts_row = row(spacing=0)
        foot = column(self.legend, self.bar, margin=_MARGIN, spacing=2)
        self._charts = holder(self._charts_row)
        content = column(self._charts, foot, spacing=0, shares=[1])
        self._stack = ContentOrEmpty(holder(content), EmptyState())
        self.setLayout(column(self._stack))

        self._timer = timer(self, _REDRAW_MS, self.redraw, once=True)
        changes = (workspace.snapshot_changed, workspace.model_replaced, workspace.embedding_changed)
        for signal in (*changes, self._probes.changed, self._probes.measured, self._evaluation.measured):
            signal.connect(self._redraw_soon)
        workspace.embedding_changed.connect(self._mark)
        theme.changed.connect(self.redraw)
        self.switch.toggled.connect(self._fold)
        self._timeline.changed.connect(self._fit)
        workspace.embedding_changed.connect(self._fit)
        self._reasons: tuple[bool, int] = False, 0
        for signal in (workspace.training.changed, self._probes.changed, self._evaluation.measured):
            signal.connect(self._follow_reasons)
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(600, 230)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._fit)  # once the timeline has wrapped
        self._offer_legend()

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
            for measure, group in groups.items() if self.switch.isChecked() else ():
                # The loss is the first run's. The other curves go on as the rest join.
                end = max(snapshot.settings.epochs, 0 if measure == "loss" else epoch_of(snapshot))
                self._chart(measure).draw(group, colours, end, snapshot.settings.epochs)
            for measure, chart in self.charts.items():
                chart.setVisible(measure in groups)
            self._stack.show_content()
            self.legend.show_tracks(tracks, colours, self._timeline.epoch)
            self._mark()

    def _follow_reasons(self) -> None:
        """The charts have their room while a training runs or a probe is followed, unless the user says."""
        reasons = not self._workspace.training.is_idle, len(self._followed())
        if reasons != self._reasons:
            self._reasons = reasons
            self.switch.setChecked(bool(reasons[1]) or (reasons[0] and self._has_room))

    def _fold(self, is_open: bool) -> None:
        self._charts.setVisible(is_open)
        self._offer_legend()
        self._fit()
        self.redraw()

    @property
    def _has_room(self) -> bool:
        return self.window().height() >= _SHORT_WINDOW

    def _offer_legend(self) -> None:
        self.legend.setVisible(self.switch.isChecked() and self._has_room)

    def _fit(self) -> None:
        """Folded, it is as tall as the timeline, whose note may come and go."""
        is_folded = not self.switch.isChecked() and self._workspace.snapshot is not None
        height = self.bar.sizeHint().height() + 2 * _MARGIN
        self.setMinimumHeight(height if is_folded else 0)
        self.setMaximumHeight(height if is_folded else _UNLIMITED)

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
