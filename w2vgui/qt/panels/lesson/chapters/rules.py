"""Chapter 9."""

from PySide6.QtWidgets import QGridLayout, QLayout

from w2vgui.core.train_settings import TrainSettings
from w2vgui.lesson.rules import LECTURE, RulesExample, analogy_score, both_settings, word_to_compare
from w2vgui.qt.panels.lesson.demo import Demo, TrainButton, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.training.snapshot import Snapshot
from w2vgui.vectors.lookup import UnknownWord
from w2vgui.workspace.lesson import LessonTraining

_FRAMES = 12
_SIDES = (LECTURE, 1), ("With changes", 0)
_SWITCHES = "noise", "average_noise", "sample", "shrink_window", "zero_outputs"
_COLUMNS = [
    Column("Rule"),
    Column("Epochs", "d"),
    Column("Seconds", ".1f"),
    Column("Analogies", ".0%", bar=True, tip="The share solved. Empty if the text lacks their words."),
]
_Row = tuple[str, int, float, float | None]


class RulesDemo(Demo[RulesExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        self.training = LessonTraining(self.workspace, "lesson rules")
        self.training.changed.connect(self._follow)
        self.workspace.corpus_changed.connect(self._forget)
        self._trained = self.example
        self._rows: dict[TrainSettings, _Row] = {}
        self.losses, self.trials = Diagram("Loss", "epoch", "loss"), Table("Results so far", _COLUMNS)
        self.neighbours = [Table(f"Neighbours: {name}", [Column(name)]) for name, _ in _SIDES]
        self.train = TrainButton("Train both", self.training, self._start)
        self.note = readout("muted")
        editors, switches = self.editors, QGridLayout()
        for i, name in enumerate(_SWITCHES):
            switches.addWidget(editors.check(name), *divmod(i, 3))
        steering = row(self.train, editors.check("one_epoch"), editors.line("word"), spacing=16, shares=[1])
        latest = row(self.losses, *self.neighbours, shares=[2, 1, 1])
        return column(switches, steering, self.note), column(latest, self.trials, shares=[4, 5])

    def draw(self) -> None:
        example, corpus = self.example, self.workspace.corpus
        snapshots = [frames[-1] for frames in self.training.runs if frames]
        if snapshots and self._trained.switched != example.switched:
            self.note.setText("The switches have changed. Train again to see what they do.")
        elif corpus:
            self.note.setText(f"On the open corpus, {corpus.name}. Your own model is not changed.")
        else:
            self.note.setText("No corpus is open, so this uses the generated sample.")
        self.trials.set_rows(list(self._rows.values()))
        self._draw_losses(snapshots)
        for table in self.neighbours:
            table.set_rows([])
        if not snapshots:
            return
        usual = word_to_compare(snapshots[0].embedding)
        self.editors.widgets["word"].setPlaceholderText(usual)
        try:
            for table, snapshot in zip(self.neighbours, snapshots, strict=False):
                hits = snapshot.embedding.neighbours(example.word.strip() or usual, 10)
                table.set_rows([(word,) for word, _ in hits])
        except UnknownWord as error:
            self.note.setText(str(error))

    def _draw_losses(self, snapshots: list[Snapshot]) -> None:
        if not snapshots:
            self.losses.begin((0, 1), (0, 1), ("Not trained yet", "muted"))
            return
        highest = max(each.curve.loss[0] for each in snapshots)
        self.losses.begin((0, snapshots[0].settings.epochs), (0, 1.5 * highest))
        for (name, colour), snapshot in zip(_SIDES, snapshots, strict=False):
            curve = snapshot.curve
            self.losses.key.append((f"{name}: {curve.loss[0]:.2f} → {curve.loss[-1]:.2f}", colour))
            self.losses.curve(curve.epoch, curve.loss, colour)

    def _follow(self) -> None:
        self.redraw()
        runs = zip((LECTURE, self._trained.name), self.training.runs, strict=False)
        finished = {name: frames[-1] for name, frames in runs if frames and frames[-1].status.finished}
        if finished and not self.training.running:
            self.workspace.jobs.start("lesson scores", None, lambda progress: _rows(finished), self._keep)

    def _keep(self, rows: dict[TrainSettings, _Row]) -> None:
        self._rows |= rows
        self.redraw()
        self.trials.scrollToBottom()

    def _forget(self) -> None:
        """Results on different texts can't be compared."""
        self._rows = {}
        self.workspace.jobs.cancel("lesson scores")
        self.training.clear()

    def _start(self) -> None:
        example = self._trained = self.example
        choices = dict(self.workspace.choices)
        self.training.start(
            self.workspace.corpus, lambda tokens: both_settings(tokens, example, choices), _FRAMES
        )


def _rows(runs: dict[str, Snapshot]) -> dict[TrainSettings, _Row]:
    return {
        run.settings: (name, run.settings.epochs, run.status.seconds, analogy_score(run.embedding))
        for name, run in runs.items()
    }
