"""Drags back to any moment of the training, or replays it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSlider, QWidget

from w2vgui.qt.widgets.controls import action, button, column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.workspace.timeline import Timeline
from w2vgui.workspace.workspace import Workspace


class TimelineBar(QWidget):
    """The slider has a place for each past moment, and one more for the latest snapshot."""

    def __init__(self, workspace: Workspace, *extras: QWidget) -> None:
        super().__init__()
        self._workspace, self._timeline = workspace, workspace.part(Timeline)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Timeline")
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
        self.setLayout(
            column(row(self.replay, self.slider, self.place, self.latest, *extras), self.note, spacing=2)
        )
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
            self.place.setText(f"Epoch {timeline.epoch:.1f} of {end:g}")
            widest = f"Epoch {end:.1f} of {end:g} "
            self.place.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        self.note.say(timeline.note)
