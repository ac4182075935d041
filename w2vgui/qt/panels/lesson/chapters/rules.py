"""Chapter 9."""

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from w2vgui.lesson.rules import RulesExample, analogy_score, both_settings, word_to_compare
from w2vgui.qt.panels.lesson.demo import Demo, TrainButton, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.lookup import UnknownWord
from w2vgui.workspace.lesson import LessonTraining

_FRAMES = 12


class RulesDemo(Demo[RulesExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        self.training = LessonTraining(self.workspace, "lesson rules")
        self.training.changed.connect(self._follow)
        self.workspace.corpus_changed.connect(self.training.clear)
        self._trained = self.example
        self._scores: dict[Snapshot, str] = {}
        self.sides = _Side(1), _Side(0)
        self.train = TrainButton("Train both", self.training, self._start)
        self.note = readout("muted")
        switches = QGridLayout()
        for i, name in enumerate(("noise", "average_noise", "sample", "shrink_window", "zero_outputs")):
            switches.addWidget(self.editors.check(name), *divmod(i, 3))
        controls = column(
            Label("Changes to make on the right", "muted"),
            switches,
            row(self.train, self.editors.line("word"), spacing=16, shares=[1, 1]),
            self.note,
        )
        return controls, row(*self.sides, spacing=12, shares=[1, 1])

    def draw(self) -> None:
        example, training, corpus = self.example, self.training, self.workspace.corpus
        snapshots = [frames[-1] if frames else None for frames in training.runs] or [None, None]
        if any(snapshots) and self._trained.switched != example.switched:
            self.note.setText("The switches have changed. Train again to see what they do.")
        elif corpus:
            self.note.setText(f"On the open corpus, {corpus.name}. Your own model is not changed.")
        else:
            self.note.setText("No corpus is open, so this uses the generated sample, which is easy for both.")
        word = example.word.strip()
        if snapshots[0]:
            usual = word_to_compare(snapshots[0].embedding)
            self.editors.widgets["word"].setPlaceholderText(usual)
            word = word or usual
        names = "Lecture rule", (self._trained if any(snapshots) else example).name
        for side, name, snapshot in zip(self.sides, names, snapshots, strict=True):
            score = snapshot and self._scores.get(snapshot)
            side.show_run(f"{name}: {score}" if score else name, snapshot)
            try:
                side.table.set_rows(snapshot.embedding.neighbours(word, 10) if snapshot else [])
            except UnknownWord as error:
                side.table.set_rows([])
                self.note.setText(str(error))

    def _follow(self) -> None:
        self._scores = {}
        self.redraw()
        finished = [each for frames in self.training.runs for each in frames if each.status.finished]
        if finished and not self.training.running:
            self.workspace.jobs.start(
                "lesson scores",
                None,
                lambda progress: {each: analogy_score(each.embedding) for each in finished},
                self._show_scores,
            )

    def _show_scores(self, scores: dict[Snapshot, str]) -> None:
        self._scores = scores
        self.redraw()

    def _start(self) -> None:
        example = self._trained = self.example
        choices = dict(self.workspace.choices)
        self.training.start(
            self.workspace.corpus, lambda tokens: both_settings(tokens, example, choices), _FRAMES
        )


class _Side(QWidget):
    def __init__(self, colour: int) -> None:
        super().__init__()
        self._colour = colour
        self.title, self.diagram = Label(role="strong", wrap=True), Diagram("Loss", "epoch", "loss")
        self.table = Table("Neighbours", [Column("Neighbour"), Column("Cosine", ".3f", bar=True)])
        self.setLayout(column(self.title, self.diagram, self.table, shares=[0, 1, 1]))

    def show_run(self, name: str, snapshot: Snapshot | None) -> None:
        self.title.setText(name)
        if not snapshot:
            self.diagram.begin((0, 1), (0, 1), ("Not trained yet", "muted"))
            return
        curve = snapshot.curve
        key = f"{curve.loss[0]:.2f} → {curve.loss[-1]:.2f}", self._colour
        self.diagram.begin((0, snapshot.settings.epochs), (0, 1.3 * curve.loss[0]), key)
        self.diagram.curve(curve.epoch, curve.loss, self._colour)
