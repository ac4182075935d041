"""The quiz: a problem, the marking of an answer, and the worked solution."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from PySide6.QtWidgets import QLayout

from w2vgui.core.errors import W2VError
from w2vgui.lesson.pages import PAGES
from w2vgui.lesson.quiz.sets import KINDS, Quiz, QuizExample, make_problem, quiz
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.widgets.controls import STRETCH, button, column, frame, row
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.inputs import line_edit, picker
from w2vgui.qt.widgets.labels import Label, set_role


class QuizDemo(Demo[QuizExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self._reached: dict[int, int] = {}  # the problem that each chapter is at
        self._shown = 0, ""
        self._first_tries: dict[tuple[int, str], bool] = {}
        self.chapters = picker("Chapter")
        self.chapters.addItems([page.heading for page in PAGES if page.chapter])
        self.chapters.activated.connect(lambda index: self.edit(chapter=index + 1))
        self.heading, self.score = Label(role="heading"), Label(role="muted")
        self.question, self.comment, self.solution = readout(), readout(), readout()
        self.answer = line_edit("Your answer")
        self.answer.returnPressed.connect(self.check)
        heading = row(self.heading, STRETCH, self.score)
        answering = row(self.answer, button("Check", self.check, "primary"))
        onward = row(
            button("Show the solution", self.reveal), STRETCH, button("Next problem", self.next_problem)
        )
        parts = heading, self.question, answering, self.comment, onward, self.solution
        card = frame("card", column(*parts, margin=14, spacing=10))
        controls = row(self.chapters, editors.choice("rule"), editors.spinner("seed"), spacing=12, shares=[1])
        exports = (
            button("Export questions…", self.export, tip="A sheet for all the chapters, with no answers."),
            button("Export key…", self.export_key, tip="The same sheet's answers, with their working."),
        )
        export = row(STRETCH, editors.spinner("count"), *exports)
        return controls, column(card, STRETCH, export)

    def draw(self) -> None:
        chapter = self.example.chapter
        index = self._reached.get(chapter, 0)
        self.current = make_problem(chapter, index, self.example)
        self.chapters.setCurrentIndex(chapter - 1)
        self.heading.setText(f"Problem {index + 1}")
        if self._shown != (index, self.current.question):
            self._shown = index, self.current.question
            self.question.setText(self.current.question)
            self.answer.clear()
            self.answer.setPlaceholderText(f"Your answer: {self.current.form}")
            self.comment.say("")
            self.solution.say("")

    def check(self) -> None:
        try:
            mark = self.current.mark(self.answer.text())
        except W2VError as error:
            self._say(str(error), "error")
        else:
            self._say(mark.comment, "good" if mark.correct else "warning")
            self._count(mark.correct)

    def reveal(self) -> None:
        self.solution.say("\n".join([*self.current.solution, f"Answer: {self.current.answer_text}"]))
        self._count(False)

    def next_problem(self) -> None:
        self._reached[self.example.chapter] = self._reached.get(self.example.chapter, 0) + 1
        self.redraw()
        self.answer.setFocus()

    def export(self) -> None:
        self._export("Export the questions", "quiz", Quiz.save)

    def export_key(self) -> None:
        self._export("Export the key", "quiz-key", Quiz.save_key)

    def _export(self, title: str, name: str, save: Callable[[Quiz, Path], None]) -> None:
        choices = {key: value for key, value in asdict(self.example).items() if key != "chapter"}
        if path := ask_save_path(self, title, name, KINDS, self.workspace.inputs):
            self.workspace.saving.write(path, lambda _: save(quiz(answers=False, **choices), path))

    def _say(self, comment: str, role: str) -> None:
        set_role(self.comment, role)
        self.comment.say(comment)

    def _count(self, correct: bool) -> None:
        self._first_tries.setdefault(self._shown, correct)
        self.score.setText(f"{sum(self._first_tries.values())} of {len(self._first_tries)} right first time")
