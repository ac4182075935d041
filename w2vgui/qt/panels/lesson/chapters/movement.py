"""Chapter 10."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QSpinBox

from w2vgui.lesson.movement import MovementExample, Parallelogram, parallelogram
from w2vgui.lesson.notation import number
from w2vgui.qt.panels.lesson.demo import Demo, TrainButton, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import button, column, row
from w2vgui.qt.widgets.inputs import slider
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.training.defaults import choose_settings
from w2vgui.workspace.lesson import LessonTraining

_FRAMES = 50
_PERCENT_STEP = 100 // _FRAMES


class MovementDemo(Demo[MovementExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        self.training = LessonTraining(self.workspace, "lesson movement", keeps_frames=True)
        self.training.changed.connect(self._follow)
        self.train = TrainButton("Train a model", self.training, self._start)
        self.explore = button("Open in the explorer", self._explore)
        self.diagram, self.working = Diagram("The parallelogram", square=True), readout()
        self.table = Table("Nearest words", [Column("Nearest"), Column("Cosine", ".3f")])
        self.moment = slider("Moment of the training")
        self.percent = QSpinBox(maximum=100, singleStep=_PERCENT_STEP, suffix="%")
        self.percent.setKeyboardTracking(False)
        self.percent.setAccessibleName("Share of the training, typed")
        self.percent.valueChanged.connect(self._go_near)
        self.moment.setRange(0, 0)
        self.moment.valueChanged.connect(lambda: self.redraw())
        controls = column(
            row(self.train, self.explore, shares=[1]),
            row(*map(self.editors.line, "abc"), Label("is to …?")),
        )
        picture = row(self.diagram, self.table, shares=[5, 2])
        return controls, column(
            picture, row(Label("Trained"), self.percent, self.moment), self.working, shares=[1]
        )

    def draw(self) -> None:
        frames = self.training.runs[0] if self.training.runs else []
        self.explore.setEnabled(False)
        self.moment.setEnabled(bool(frames))
        self.percent.setEnabled(bool(frames))
        if not frames:
            self.diagram.begin((-1, 1), (-1, 1), ("Train a model to see the four words.", "muted"))
            self.table.set_rows([])
            self.working.clear()
            return
        snapshot = frames[self.moment.value()]
        self._shape = shape = parallelogram(snapshot.embedding, self.example, 8, frames[-1].embedding)
        self.explore.setEnabled(frames[-1].status.finished)
        with QSignalBlocker(self.percent):
            self.percent.setValue(round(100 * snapshot.status.share))
        self.table.set_rows(shape.hits)
        self._draw_shape(shape)
        a, b, c, answer = shape.words
        self.working.setText(
            f"{b} − {a} + {c} is nearest to {shape.hits[0][0]}. The arrows {a} → {b} and {c} → {answer} "
            f"have a cosine of {number(shape.agreement, 2)}.\n"
            f"This is one plane of {snapshot.settings.dim} dimensions, "
            f"with every vector at length 1; {answer} lies {shape.off_plane:.2f} off it."
        )

    def _draw_shape(self, shape: Parallelogram) -> None:
        diagram, (a, b, c, answer) = self.diagram, shape.points
        diagram.begin_around([*shape.points, shape.corner])
        diagram.dots(shape.corner, "faint", "{1} − {0} + {2}".format(*shape.words))
        for ends in ((a, c), (b, answer)):
            diagram.line(ends, "faint", weight=0.7, dashed=True)
        diagram.arrow(b, 0, tail=a, weight=1.3)
        diagram.arrow(answer, 0, tail=c, weight=1.3)
        for word, point in zip(shape.words[:3], (a, b, c), strict=True):
            diagram.dots(point, "text", word, weight=1.2)
        diagram.dots(answer, 1, shape.words[3], weight=1.2)

    def _go_near(self, percent: int) -> None:
        gaps = [abs(100 * frame.status.share - percent) for frame in self.training.runs[0]]
        with QSignalBlocker(self.moment):
            self.moment.setValue(gaps.index(min(gaps)))
        self.redraw()

    def _start(self) -> None:
        self.training.start(None, lambda tokens: [choose_settings(tokens, blend=1, threads=1)], _FRAMES)

    def _follow(self) -> None:
        last = max(len(self.training.runs[0]) - 1, 0) if self.training.runs else 0
        with QSignalBlocker(self.moment):
            self.moment.setMaximum(last)
            self.moment.setValue(last)
        self.redraw()

    def _explore(self) -> None:
        assert self.training.corpus is not None
        self.workspace.opening.adopt(self.training.runs[0][-1], self.training.corpus, self._shape.query)
