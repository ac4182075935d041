"""What a class sees beside the presented map: the epoch, the loss, the query and its answers."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from w2vgui.qt.widgets.controls import STRETCH, column, row
from w2vgui.qt.widgets.inputs import line_edit
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

_ANSWERS = 10


class Board(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._timeline = workspace, workspace.part(Timeline)
        self.epoch, self.loss = Label(role="heading", wrap=True), Label(role="heading", wrap=True)
        self.query = line_edit("Query", "A word, or king - man + woman")
        self.query.returnPressed.connect(self._ask)
        self.note = Label(role="muted", wrap=True)
        self.answers = [(ElidedLabel(), Label(role="muted")) for _ in range(_ANSWERS)]
        lines = (row(word, score, shares=[1]) for word, score in self.answers)
        self.setLayout(column(self.epoch, self.loss, self.query, self.note, *lines, STRETCH, margin=10))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so the map keeps still
        self._timeline.changed.connect(self._show_moment)
        workspace.selection.changed.connect(self._show_query)
        workspace.selection.answered.connect(self._show_answer)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_moment()
        self._show_query()
        self._show_answer()

    def _ask(self) -> None:
        self._workspace.selection.select(self.query.text())
        self.window().setFocus()  # so that Space goes on again

    def _show_moment(self) -> None:
        snapshot, loss = self._workspace.snapshot, ""
        if snapshot and len((curve := snapshot.curve).epoch):
            whose = " (first run)" if self._timeline.epoch > snapshot.settings.epochs + 1e-9 else ""
            loss = f"Loss {np.interp(self._timeline.epoch, curve.epoch, curve.loss):.3f}{whose}"
        place = self._timeline.place
        is_blend = place.endswith("runs")
        self.epoch.say(
            f"{place}, {snapshot.settings.epochs:g} epochs each" if snapshot and is_blend else place
        )
        self.loss.say(loss)

    def _show_query(self) -> None:
        self.query.setText(self._workspace.selection.query)
        self.query.setCursorPosition(0)

    def _show_answer(self) -> None:
        selection = self._workspace.selection
        answer = selection.answer
        self.note.say(f"Answers, with each {answer.measure}" if answer else str(selection.error or ""))
        hits = answer.hits if answer else []
        for i, (word, score) in enumerate(self.answers):
            word.setText(hits[i][0] if i < len(hits) else "")
            score.setText(f"{hits[i][1]:.2f}" if i < len(hits) else "")
