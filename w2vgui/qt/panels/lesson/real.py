"""One step on a real pair of the model that is open."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout

from w2vgui.lesson.real import RealExample, RealStep, real_step
from w2vgui.lesson.rules import word_to_compare
from w2vgui.qt.panels.lesson.figure import Figure, readout, stretched
from w2vgui.qt.panels.lesson.step_view import StepView
from w2vgui.qt.widgets.controls import button, column, holder, row
from w2vgui.qt.widgets.empty_state import ContentOrEmpty, EmptyState

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_JOB = "lesson real step"
_VERBS = {"running": "Pause", "paused": "Resume", "preparing": "Preparing…", "idle": "Train"}


class RealFigure(Figure[RealExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        workspace = self.workspace
        self.view, self.excerpt = StepView(), readout()
        content = holder(stretched(column(self.excerpt, self.view), 0, 1))
        self.sample = button("Train on the generated sample", self._train_on_sample, "primary")
        self.pages = ContentOrEmpty(content, EmptyState("", "", self.sample))
        self.steer = button("", self._steer, "primary")
        for signal in (workspace.training.changed, workspace.snapshot_changed, workspace.corpus_changed):
            signal.connect(self._follow)
        another = button("Another pair", lambda: self.edit(pair=self.example.pair % 9999 + 1))
        controls = row(self.steer, self.editors.line("word"), another, spacing=12)
        return stretched(controls, 0, 1), column(self.pages)

    def draw(self) -> None:
        workspace, state = self.workspace, self.workspace.training.state
        snapshot, corpus = workspace.snapshot, workspace.corpus
        self.steer.setText(_VERBS[state])
        self.steer.setEnabled(state != "preparing")
        self.steer.setVisible(state != "idle" or (corpus is not None and snapshot is None))
        self.sample.setVisible(corpus is None and workspace.latest is None)
        workspace.jobs.cancel(_JOB)
        if state in ("preparing", "running"):
            self.pages.show_empty("The training is running", "Pause it to look at one step.")
        elif corpus is None:
            self.pages.show_empty("No text is open", "A real pair needs a corpus, and a model trained on it.")
        elif snapshot is None:
            self.pages.show_empty("There is no training yet", "Train, and pause whenever you like.")
        else:
            selected = workspace.selection.query.strip()
            usual = selected if selected in snapshot.vocabulary else word_to_compare(snapshot.embedding)
            self.editors.widgets["word"].setPlaceholderText(usual)
            word, seed = self.example.word.strip() or usual, self.example.pair
            workspace.jobs.start(
                _JOB,
                None,
                lambda progress: real_step(snapshot, corpus.tokens, word, seed),
                self._show,
                lambda error: self.pages.show_empty("No step for this word", str(error)),
            )

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def _follow(self) -> None:
        if self.isVisible():
            self.redraw()

    def _show(self, found: RealStep) -> None:
        self.excerpt.setText("\n".join([f"… {found.excerpt} …", *found.notes]))
        self.view.show_words(found.step, {})
        self.pages.show_content()

    def _steer(self) -> None:
        training = self.workspace.training
        {"running": training.pause, "paused": training.resume}.get(training.state, training.start)()

    def _train_on_sample(self) -> None:
        self.workspace.opening.read(["sample:grammar"], {}, self._train_on)

    def _train_on(self, corpus: "Corpus") -> None:
        self.workspace.show_model(None, corpus)
        self.workspace.training.start()
