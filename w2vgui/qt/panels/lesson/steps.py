"""One step as arrows, a table and a hand calculation, on a student's own numbers or a real pair."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from w2vgui.core.arrays import Floats
from w2vgui.core.errors import W2VError
from w2vgui.lesson.geometry import plane_through
from w2vgui.lesson.notation import number, vector
from w2vgui.lesson.real import RealExample, RealStep, real_step
from w2vgui.lesson.rules import word_to_compare
from w2vgui.lesson.worked import OwnStep, WordStep, WorkedStep
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.panels.lesson.diagram import Diagram
from w2vgui.qt.widgets.controls import STRETCH, ContentOrEmpty, EmptyState, Fold, button, column, holder, row
from w2vgui.qt.widgets.labels import Label, set_role
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.base.training import TrainingState

if TYPE_CHECKING:
    from w2vgui.corpus.corpus import Corpus

_V, _TRUE, _NOISE = 0, 2, 1
_PARTS = ("Loss", "Gradient", "New v")
_MOST_WORDS = 30
_TABLE_SHARE = 0.6  # of the width; a table that needs more goes above the drawing
_MOST_ROWS = 7  # that are in sight there
_SHORT_BRACKETS = re.compile(r"\([^()]{,24}\)")
_JOB = "lesson real step"
_VERBS = {
    TrainingState.RUNNING: "Pause",
    TrainingState.PAUSED: "Resume",
    TrainingState.PREPARING: "Preparing…",
    TrainingState.IDLE: "Train",
}


@cache  # the same columns let the table keep its selection during play
def _columns(dim: int, places: int) -> list[Column]:
    def vectors(title: str) -> Column:
        parts = tuple(f"{title} {i}" for i in range(1, dim + 1))
        most = 3 if dim == 3 else 2
        return Column(title, "s", show=lambda cell: vector(np.array(cell), places, most), exported=parts)

    rounded = partial(number, places=places)
    return [
        Column("Vector"),
        vectors("Before"),
        Column("Dot", "s", tip="The dot product with v.", show=rounded),
        Column("σ", "s", tip="The chance that this pair is real.", show=rounded),
        vectors("After"),
    ]


def _unbroken(found: re.Match[str]) -> str:
    return found[0].replace(" ", "\u00a0")


class StepView(QWidget):
    def __init__(self, places: int = 3) -> None:
        super().__init__()
        self._places = places
        self.story, self.rule = readout("strong"), readout("muted")
        self.diagram = Diagram("The vectors before and after the step", square=True)
        self.table = Table("The step", [])
        self.parts = {heading: readout() for heading in _PARTS}
        working = QGridLayout()
        working.setColumnStretch(1, 1)
        working.setHorizontalSpacing(12)
        working.setVerticalSpacing(3)
        for i, (heading, label) in enumerate(self.parts.items()):
            name = Label(heading, "strong")
            name.setAlignment(label.alignment())
            working.addWidget(name, i, 0)
            working.addWidget(label, i, 1)
        self._working = holder(column(working, self.rule, STRETCH))
        self._table_width = 0
        self._beside = row(self.diagram, self.table, spacing=10, shares=[1])
        self._rows = column(self.story, self._beside, self._working, shares=[0, 1])
        self.setLayout(self._rows)

    def show_words(self, step: WordStep, others: Mapping[str, Floats], *, v_only: bool = False) -> None:
        """`others` are the other words' v, which this step leaves alone."""
        true, *noise = step.outputs
        again = f" “{true}” was drawn as noise too, so it gets both changes." if true in noise else ""
        listed = ", ".join(noise[:10]) + ("…" if noise[10:] else ".")
        self.story.say(f"Pair: ({step.centre}, {true}).  Noise: {listed}{again}")
        rest = {word: v for word, v in list(others.items())[:_MOST_WORDS] if word != step.centre}
        outputs = step.worked.outputs if v_only else step.new_outputs
        self._show(step.worked, [step.centre, *step.outputs], rest, outputs)

    def show_numbers(self, worked: WorkedStep, *, v_only: bool) -> None:
        self.story.say(f"New v = {vector(worked.new_v, self._places, 8)}   ({worked.rule} rule)")
        self._show(worked, [""] * (worked.k + 2), {}, worked.outputs if v_only else worked.update.new_outputs)

    def _show(
        self, worked: WorkedStep, words: Sequence[str], rest: Mapping[str, Floats], new_outputs: Floats
    ) -> None:
        names = [
            f"{symbol} ({word})" if word else symbol
            for symbol, word in zip(["v", *worked.symbols], words, strict=True)
        ]
        before = np.vstack([worked.v, worked.outputs])
        after = np.vstack([worked.new_v, new_outputs])
        self._draw(names, before, after, rest)

        places = self._places
        dots, chances = (
            [None, *values[0].tolist()] for values in (worked.update.dots, worked.update.chances)
        )
        old, new = (map(tuple, vectors.tolist()) for vectors in (before, after))
        rows = list(zip(names, old, dots, chances, new, strict=True))
        self.table.set_rows(rows, _columns(len(worked.v), places))
        self._fit_table()
        lines = worked.working(places, most=8 if len(worked.v) <= 8 else 3)
        for heading, label in self.parts.items():
            label.setText(_SHORT_BRACKETS.sub(_unbroken, " ".join(lines[heading])))
        self.rule.setText(f"Under the {worked.rule_line}.")

    def _draw(self, names: list[str], before: Floats, after: Floats, rest: Mapping[str, Floats]) -> None:
        key = [("dashed: after the step", "muted")] + [("grey: the other words' v", "muted")] * bool(rest)
        if before.shape[1] != 2:
            plane = plane_through(before[0], before[1])
            before, after = before @ plane, after @ plane
            key.append(("in the plane of v and u", "muted"))
        diagram = self.diagram
        diagram.begin_around([(0, 0), *before, *after, *rest.values()], *key, margin=0.15)
        diagram.cross_hairs()
        for word, v in rest.items():
            diagram.arrow(v, "faint", word, weight=0.5)
        colours = [_V, _TRUE] + [_NOISE] * (len(names) - 2)
        for name, old, new, colour in reversed(list(zip(names, before, after, colours, strict=True))):
            if not np.array_equal(old, new):
                diagram.arrow(new, colour, weight=0.7, dashed=True)
            diagram.arrow(old, colour, name, weight=1.2)

    def _fit_table(self) -> None:
        """It only widens, so that the drawing beside it keeps still during play."""
        table = self.table
        names = max(table.fontMetrics().horizontalAdvance(cells[0][:16]) for cells in table.rows)
        numbers = sum(table.columnWidth(i) for i in range(1, table.model().columnCount()))
        self._table_width = max(self._table_width, max(names, 48) + numbers + 32)
        self._arrange()

    def _arrange(self) -> None:
        """Beside the drawing stands the table or, if that would squeeze the drawing, the working."""
        table, working = self.table, self._working
        is_above = self._table_width > _TABLE_SHARE * self.width()
        if is_above != (self._beside.indexOf(working) >= 0):
            self._beside.removeWidget(table if is_above else working)
            self._rows.removeWidget(working if is_above else table)
            self._beside.addWidget(working if is_above else table, int(is_above))
            self._rows.insertWidget(1 if is_above else -1, table if is_above else working)
        table.setMinimumSize(0, 0)
        table.setMaximumSize(self.maximumSize())
        if is_above:
            table.fix_height(min(len(table.rows), _MOST_ROWS))
        else:
            table.setFixedWidth(self._table_width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.table.rows:
            QTimer.singleShot(0, self, self._fit_table_anew)  # once the table has the new font too

    def _fit_table_anew(self) -> None:
        self._table_width = 0
        self._fit_table()


class CheckDemo(Demo[OwnStep]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.view, self.moves = StepView(places=6), readout()
        self._fold = Fold("How u and the noise vectors move", self.moves)
        controls = column(
            row(*map(editors.line, ("v", "u", "lr")), spacing=12, shares=[2, 2, 1]),
            row(
                editors.line("noise"), editors.choice("rule"), editors.check("v_only"), spacing=12, shares=[1]
            ),
        )
        self.comment = readout()
        controls.addLayout(row(editors.line("answer"), editors.choice("of"), spacing=12, shares=[1]))
        editors.widgets["answer"].setPlaceholderText("Type your own result to have it marked")
        return controls, column(self.comment, self.view, self._fold, shares=[0, 1])

    def draw(self) -> None:
        worked = self.example.worked()
        self.view.show_numbers(worked, v_only=self.example.v_only)
        self.moves.setText("\n".join(worked.working(most=8)["New u and noise vectors"]))
        self._fold.setVisible(not self.example.v_only)
        self._mark(worked)

    def _mark(self, worked: WorkedStep) -> None:
        comment, role = "", "muted"
        try:
            if self.example.answer.strip():
                mark = worked.mark(self.example.answer, self.example.of)
                comment, role = mark.comment, "good" if mark.correct else "warning"
        except W2VError as error:  # it may be half typed
            comment = str(error)
        set_role(self.comment, role)
        self.comment.say(comment)


class RealDemo(Demo[RealExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        workspace = self.workspace
        self.view, self.excerpt = StepView(), readout()
        content = holder(column(self.excerpt, self.view, shares=[0, 1]))
        self.sample = button("Train on the generated sample", self._train_on_sample, "primary")
        self.pages = ContentOrEmpty(content, EmptyState("", "", self.sample))
        self.steer = button("", self._steer, "primary")
        for signal in (workspace.training.changed, workspace.snapshot_changed, workspace.corpus_changed):
            signal.connect(self._follow)
        another = button("Another pair", lambda: self.edit(pair=self.example.pair % 9999 + 1))
        controls = row(self.steer, self.editors.line("word"), another, spacing=12, shares=[0, 1])
        return controls, column(self.pages)

    def draw(self) -> None:
        workspace, state = self.workspace, self.workspace.training.state
        snapshot, corpus = workspace.snapshot, workspace.corpus
        self.steer.setText(_VERBS[state])
        self.steer.setEnabled(state != TrainingState.PREPARING)
        self.steer.setVisible(state != TrainingState.IDLE or (corpus is not None and snapshot is None))
        self.sample.setVisible(corpus is None and workspace.latest is None)
        workspace.jobs.cancel(_JOB)
        if state in (TrainingState.PREPARING, TrainingState.RUNNING):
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
        {TrainingState.RUNNING: training.pause, TrainingState.PAUSED: training.resume}.get(
            training.state, training.start
        )()

    def _train_on_sample(self) -> None:
        self.workspace.opening.read(["sample:grammar"], {}, self._train_on)

    def _train_on(self, corpus: "Corpus") -> None:
        self.workspace.show_model(None, corpus)
        self.workspace.training.start()
