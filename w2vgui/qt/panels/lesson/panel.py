"""The Lesson tab: its pages, their examples, and the way from one to the next."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QTabBar, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.picture_paths import FIGURES
from w2vgui.lesson.examples import SUFFIX, as_text, from_text, load_example, save_example
from w2vgui.lesson.pages import CREDIT, PAGES, Page, page_of
from w2vgui.qt.panels.lesson.chapters import (
    bayes,
    company,
    dot,
    growth,
    logistic,
    movement,
    prediction,
    regression,
    rules,
    step,
)
from w2vgui.qt.panels.lesson.demo import Demo
from w2vgui.qt.panels.lesson.figure import save_widget
from w2vgui.qt.panels.lesson.page_view import PageView, Prose
from w2vgui.qt.panels.lesson.presentation import present
from w2vgui.qt.panels.lesson.quiz import QuizDemo
from w2vgui.qt.panels.lesson.steps import CheckDemo, RealDemo
from w2vgui.qt.widgets.controls import STRETCH, action, button, column, holder, row, timer
from w2vgui.qt.widgets.dialogs import ask_open_paths, ask_save_path, telling_errors
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.workspace.workspace import Workspace

_FRAME_MS, _STAGE_MS, _LAYOUT_TURNS = 20, 3, 3
_PAUSE_MS = 1000  # between the last edit and writing it down
_DEMOS: dict[str, type[Demo[Any]]] = {
    "company": company.CompanyDemo,
    "bayes": bayes.BayesDemo,
    "prediction": prediction.PredictionDemo,
    "regression": regression.RegressionDemo,
    "dot": dot.DotDemo,
    "logistic": logistic.LogisticDemo,
    "growth": growth.GrowthDemo,
    "step": step.StepDemo,
    "rules": rules.RulesDemo,
    "movement": movement.MovementDemo,
    "check": CheckDemo,
    "quiz": QuizDemo,
    "real": RealDemo,
}


class Drafts(QSettings):
    """Dragging a point is no reason to be asked about saving, and typed homework should not be lost."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.beginGroup("lesson")

    def example_of(self, page: Page) -> Any:
        try:
            example = from_text(str(self.value(page.key, "")))
        except W2VError:
            example = None
        return example if isinstance(example, page.example_type) else page.example_type()

    def keep(self, page: Page, example: Any) -> None:
        if example == page.example_type():
            self.remove(page.key)
        else:
            self.setValue(page.key, as_text(example))


class LessonPanel(QWidget):
    """Each page is built when it is first shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._presenting = workspace, False
        self._views: dict[str, PageView] = {}
        self._drafts = Drafts(self)
        self._stages: Iterator[bool] = iter(())
        self._stepper = timer(self, _STAGE_MS, self._take_stage, once=True)
        self._pause = timer(self, _PAUSE_MS, self._keep_drafts, once=True)
        self.tabs, self._stack, self._title = QTabBar(), QStackedWidget(), ElidedLabel(role="title")
        self.tabs.setAccessibleName("Chapters")
        self.tabs.setExpanding(False)
        for index, page in enumerate(PAGES):
            self.tabs.addTab(page.tab)
            self.tabs.setTabToolTip(index, page.title)
        self.tabs.currentChanged.connect(self._show_page)
        tip = "Put this page's example back as it was. Until then, edits are remembered."
        self.reset_button = button("Reset", self.reset, tip=tip)
        files, self.file_menu = QPushButton("Save or open  "), QMenu(self)
        self.file_menu.addAction("&Save this example…", self._ask_to_save)
        self.file_menu.addAction("Save the &figure…", self._ask_for_figure)
        self.file_menu.addAction("&Open an example…", self._ask_to_open)
        files.setMenu(self.file_menu)
        presenting = button("Present", self.present, tip="Full screen, for a class. Space goes on.")
        self._file_buttons = holder(row(files, presenting))
        heading = row(self._title, self.reset_button, self._file_buttons, margin=6, shares=[1])
        self.setLayout(column(self.tabs, heading, self._stack, margin=6, spacing=0, shares=[0, 0, 1]))
        self.export_actions = [
            action(self, "Lesson example…", self._ask_to_save),
            action(self, "Lesson figure as PNG or SVG…", self._ask_for_figure),
            action(self, "Quiz questions…", lambda: self.go_to("quiz").export()),
            action(self, "Quiz key…", lambda: self.go_to("quiz").export_key()),
        ]
        # Apart from this turn of the event loop, and once the panel is in place: each move restyles a page.
        QTimer.singleShot(_FRAME_MS, self, self._show_page)

    @property
    def page(self) -> Page:
        return PAGES[self.tabs.currentIndex()]

    @property
    def is_turning(self) -> bool:
        return self._stepper.isActive() or not self._views

    @property
    def view(self) -> PageView:
        if self.page.key not in self._views:
            self._show_page()
        self._finish_showing()
        return self._views[self.page.key]

    def go_to(self, key: str) -> Any:
        """Shows a page, and returns its demo."""
        self.tabs.setCurrentIndex([page.key for page in PAGES].index(key))
        return self.view.demo

    def reset(self) -> None:
        self.view.demo.set_example(self.page.example_type())

    def open_example(self, path: str | Path) -> None:
        with telling_errors(self._workspace):
            example = load_example(path)
            self.go_to(page_of(example).key).set_example(example)

    def present(self) -> QWidget:
        return present(self)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        for extra in (self.tabs, self._file_buttons):
            extra.setVisible(not presenting)
        self._show_page()

    def turn_page(self, step: int) -> None:
        index = self.tabs.currentIndex() + step
        if not self.view.turn(step) and 0 <= index < len(PAGES):
            self.tabs.setCurrentIndex(index)

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_drafts()

    def _keep_drafts(self) -> None:
        for page in PAGES:
            if view := self._views.get(page.key):
                self._drafts.keep(page, view.demo.example)
        self._drafts.sync()

    def _show_page(self) -> None:
        self._title.setText(self.page.heading)
        self._stages = self._showing(self.page)
        if self.page.key in self._views:
            self._finish_showing()
        else:
            self._stepper.start()

    def _showing(self, page: Page) -> Iterator[bool]:
        """A new page takes several turns of the event loop, since at one go it would stall the window."""
        if page.key not in self._views:
            demo = _DEMOS[page.key](self._drafts.example_of(page), self._workspace)
            yield True
            self._views[page.key] = self._page_around(page, demo)
            self._stack.addWidget(self._views[page.key])
            yield True
        view = self._views[page.key]
        view.setUpdatesEnabled(False)  # or its plots are painted again at each step of the layout
        view.set_presenting(self._presenting)
        self._stack.setCurrentWidget(view)
        self._note_edits()
        yield from [True] * _LAYOUT_TURNS
        view.setUpdatesEnabled(True)

    def _take_stage(self) -> None:
        if next(self._stages, False):
            self._stepper.start()

    def _finish_showing(self) -> None:
        stages, self._stages = self._stages, iter(())
        list(stages)

    def _page_around(self, page: Page, demo: Demo[Any]) -> PageView:
        demo.changed.connect(self._pause.start)
        demo.changed.connect(self._note_edits)
        links = row()
        if page.chapter:
            following = PAGES[page.chapter]
            practise = button("Try a problem", lambda: self.go_to("quiz").edit(chapter=page.chapter), "link")
            onward = button(
                "Next ▸", lambda: self.tabs.setCurrentIndex(page.chapter), "link", following.heading
            )
            links = row(practise, STRETCH, onward)
        foot = column(links, Label(CREDIT, "muted", wrap=True), spacing=12)
        return PageView(Prose(page, self._workspace.jobs), foot, demo)

    def _note_edits(self) -> None:
        if view := self._views.get(self.page.key):
            self.reset_button.setEnabled(view.demo.example != self.page.example_type())

    def _ask_to_save(self) -> None:
        kinds, inputs = {"Lesson example": SUFFIX}, self._workspace.inputs
        if path := ask_save_path(self, "Save this example", self.page.key, kinds, inputs):
            with telling_errors(self._workspace):
                save_example(self.view.demo.example, path)
                self._workspace.announced.emit(f"Saved {path.name}")

    def _ask_for_figure(self) -> None:
        demo, workspace = self.view.demo, self._workspace
        if demo.results.isHidden():
            workspace.tell(f"There is no figure to save. {demo.problem.text()}")
        elif path := ask_save_path(self, "Save the figure", self.page.title, FIGURES, workspace.inputs):
            with telling_errors(workspace):
                save_widget(demo.results, path, workspace.inputs)
                workspace.announced.emit(f"Wrote {path}")

    def _ask_to_open(self) -> None:
        for path in ask_open_paths(self, "Open an example", f"Lesson examples (*{SUFFIX});;All files (*)"):
            self.open_example(path)
