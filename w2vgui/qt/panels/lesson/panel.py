"""The Lesson tab: its pages, their examples, and the way from one to the next."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from w2vgui.core.errors import W2VError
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
from w2vgui.qt.panels.lesson.figure import Figure, stretched
from w2vgui.qt.panels.lesson.page_view import PageView, Prose
from w2vgui.qt.panels.lesson.presentation import present
from w2vgui.qt.panels.lesson.quiz import QuizFigure
from w2vgui.qt.panels.lesson.steps import CheckFigure, RealFigure
from w2vgui.qt.widgets.controls import STRETCH, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_open_paths, ask_save_path
from w2vgui.qt.widgets.labels import ElidedLabel
from w2vgui.workspace.workspace import Workspace

_FRAME_MS = 20
_PAUSE_MS = 1000  # between the last edit and writing it down
_FIGURES: dict[str, type[Figure[Any]]] = {
    "company": company.CompanyFigure,
    "bayes": bayes.BayesFigure,
    "prediction": prediction.PredictionFigure,
    "regression": regression.RegressionFigure,
    "dot": dot.DotFigure,
    "logistic": logistic.LogisticFigure,
    "growth": growth.GrowthFigure,
    "step": step.StepFigure,
    "rules": rules.RulesFigure,
    "movement": movement.MovementFigure,
    "check": CheckFigure,
    "quiz": QuizFigure,
    "real": RealFigure,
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

    explore_requested = Signal(object, object, str)  # a snapshot, its corpus, and a query to ask of it

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._presenting = workspace, False
        self._views: dict[str, PageView] = {}
        self._drafts = Drafts(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._keep_drafts)
        self.tabs, self._stack, self._title = QTabBar(), QStackedWidget(), ElidedLabel(role="title")
        self.tabs.setAccessibleName("Chapters")
        self.tabs.setExpanding(False)
        for index, page in enumerate(PAGES):
            self.tabs.addTab(str(page.chapter or page.title))
            self.tabs.setTabToolTip(index, page.title)
        self.tabs.currentChanged.connect(self._show_page)
        self.reset_button = button(
            "Reset",
            self.reset,
            tip="Put this page's example back as it was. Until then, edits are remembered.",
        )
        self._file_buttons = holder(
            row(
                button("Save…", self._ask_to_save, tip="Save this page's example for students to open."),
                button("Open…", self._ask_to_open, tip="Open a saved example."),
                button("Present", self.present, tip="Full screen, stepped with Page Up and Page Down."),
            )
        )
        self._credit = ElidedLabel(CREDIT, "muted")
        heading = stretched(row(self._title, self.reset_button, self._file_buttons, margin=6), 1)
        self.setLayout(
            stretched(column(self.tabs, heading, self._stack, self._credit, margin=6, spacing=0), 0, 0, 1)
        )
        self.export_actions = [
            action(self, "Lesson example…", self._ask_to_save),
            action(self, "Quiz with answers…", lambda: self.go_to("quiz").export()),
        ]
        # Apart from this turn of the event loop, and once the panel is in place: each move restyles a page.
        QTimer.singleShot(_FRAME_MS, self, lambda: self.view)

    @property
    def page(self) -> Page:
        return PAGES[self.tabs.currentIndex()]

    @property
    def view(self) -> PageView:
        if self.page.key not in self._views:
            self._show_page()
        return self._views[self.page.key]

    def go_to(self, key: str) -> Any:
        """Shows a page, and returns its figure."""
        self.tabs.setCurrentIndex([page.key for page in PAGES].index(key))
        return self.view.figure

    def reset(self) -> None:
        self.view.figure.set_example(self.page.example_type())

    def open_example(self, path: str | Path) -> None:
        try:
            example = load_example(path)
        except W2VError as error:
            self._workspace.tell(str(error))
        else:
            self.go_to(page_of(example).key).set_example(example)

    def present(self) -> QWidget:
        return present(self)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        for extra in (self.tabs, self._file_buttons, self._credit):
            extra.setVisible(not presenting)
        self._show_page()

    def turn_page(self, step: int) -> None:
        index = self.tabs.currentIndex() + step
        if not self.view.turn(step) and 0 <= index < len(PAGES):
            self.tabs.setCurrentIndex(index)
            self.view.show_slide("text" if step > 0 else "figure")

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_drafts()

    def _keep_drafts(self) -> None:
        for page in PAGES:
            if view := self._views.get(page.key):
                self._drafts.keep(page, view.figure.example)
        self._drafts.sync()

    def _show_page(self) -> None:
        page = self.page
        if page.key not in self._views:
            self._views[page.key] = self._build(page)
            self._stack.addWidget(self.view)
        self.view.show_slide("text" if self._presenting else None)
        self._stack.setCurrentWidget(self.view)
        self._title.setText(page.heading)
        self._note_edits()

    def _build(self, page: Page) -> PageView:
        figure = _FIGURES[page.key](self._drafts.example_of(page), self._workspace)
        figure.changed.connect(self._pause.start)
        figure.changed.connect(self._note_edits)
        if isinstance(figure, movement.MovementFigure):
            figure.explore_requested.connect(self.explore_requested)
        links = row()
        if page.chapter:
            following = PAGES[page.chapter]
            practise = button("Try a problem", lambda: self.go_to("quiz").edit(chapter=page.chapter), "link")
            onward = button("Next ▸", lambda: self.go_to(following.key), "link", following.heading)
            links = row(practise, STRETCH, onward)
        return PageView(Prose(page, self._workspace.jobs), links, figure)

    def _note_edits(self) -> None:
        self.reset_button.setEnabled(self.view.figure.example != self.page.example_type())

    def _ask_to_save(self) -> None:
        kinds, inputs = {"Lesson example": SUFFIX}, self._workspace.inputs
        if path := ask_save_path(self, "Save this example", self.page.key, kinds, inputs):
            try:
                save_example(self.view.figure.example, path)
            except W2VError as error:
                self._workspace.tell(str(error))
            else:
                self._workspace.announced.emit(f"Saved {path.name}")

    def _ask_to_open(self) -> None:
        for path in ask_open_paths(self, "Open an example", f"Lesson examples (*{SUFFIX});;All files (*)"):
            self.open_example(path)
