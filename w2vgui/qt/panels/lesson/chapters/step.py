"""Chapter 8."""

from PySide6.QtWidgets import QLayout

from w2vgui.lesson.toy import MAX_STEPS, StepExample, StepRecord
from w2vgui.qt.panels.lesson.demo import Demo, Player
from w2vgui.qt.panels.lesson.steps import StepView
from w2vgui.qt.widgets.controls import Fold, button, column, holder, row


class StepDemo(Demo[StepExample]):
    _record: StepRecord | None = None

    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.view = StepView()
        self.back = button("◂ Back", lambda: self._move(-1))
        self.forward = button("Step ▸", lambda: self._move(1))
        self.player = Player("Play", lambda: self._move(1), 150)
        settings = column(
            editors.lines("text"),
            row(*map(editors.slider, ("window", "k", "rate")), spacing=12),
            row(editors.check("v_only"), editors.spinner("seed")),
        )
        transport = row(self.back, self.forward, self.player, editors.slider("step"), shares=[0, 0, 0, 1])
        controls = column(transport, Fold("Sentences and settings", holder(settings)))
        return controls, column(self.view)

    def draw(self) -> None:
        example = self.example
        if not (self._record and self._record.serves(example)):
            self._record = StepRecord(example)
        step, before = self._record.at(example.step - 1)
        others = dict(zip(self._record.run.words, before, strict=True))
        self.view.show_words(step, others, v_only=example.v_only)
        self.back.setEnabled(example.step > 1)
        self.forward.setEnabled(example.step < MAX_STEPS)

    def _move(self, by: int) -> bool:
        self.edit(step=min(max(self.example.step + by, 1), MAX_STEPS))
        return self.example.step < MAX_STEPS
