"""The middle of the window. Only the first tab is built at the start."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from w2vgui.qt.panels.curves.panel import CurvesPanel
from w2vgui.qt.panels.map import MapPanel
from w2vgui.qt.widgets.controls import EmptyState, holder, row
from w2vgui.workspace.workspace import Workspace

# The title of each, with its package in qt.panels and its class.
_LATER_TABS = {
    "Lesson": ("lesson.panel", "LessonPanel"),
    "Evaluate": ("evaluation", "EvaluationPanel"),
    "Compare": ("compare.panel", "ComparePanel"),
    "Runs": ("runs.panel", "RunsPanel"),
}
_NARROWEST = 360  # so that all three panes fit a screen of 1366 pixels at 150%
_ALWAYS_OFFERED = 2  # the first tabs; the others need something to be open
_PAINT_AFTER_MS = 25
_FIRST_TIME = "The first time, the trainer is compiled for this processor. Later runs start at once."


class Tabs(QTabWidget):
    built = Signal(QWidget)

    def __init__(self, workspace: Workspace, start_screen: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("Views")
        self.setProperty("role", "main")
        self.setMinimumWidth(_NARROWEST)
        self._workspace, self._start_screen = workspace, start_screen
        self.map, self.curves = MapPanel(workspace), CurvesPanel(workspace)
        self._panels: dict[str, QWidget] = {"Map": self.map, "Curves": self.curves}
        self.splitter = QSplitter(Qt.Orientation.Vertical)
        self.splitter.addWidget(self.map)
        self.splitter.addWidget(self.curves)
        self.splitter.setCollapsible(0, False)
        for pane in range(2):  # a splitter leaves a folded pane its room unless that pane stretches
            self.splitter.setStretchFactor(pane, 1)
        self._pages = {title: QStackedWidget() for title in ("Map", *_LATER_TABS)}
        for title, page in self._pages.items():
            page.addWidget(EmptyState(advice="Loading…") if title in _LATER_TABS else self.splitter)
            self.addTab(page, title)
        self._pages["Map"].addWidget(start_screen)
        self._preparing = EmptyState("Getting ready to train…", _FIRST_TIME)
        self._pages["Map"].addWidget(self._preparing)
        self._indent = holder(row())
        self.setCornerWidget(self._indent, Qt.Corner.TopLeftCorner)
        self.currentChanged.connect(self._load_current)
        workspace.opening.openers[".w2vlesson"] = lambda path: self.go_to("Lesson").open_example(path)

    @property
    def panels(self) -> list[QWidget]:
        return list(self._panels.values())

    @property
    def current_title(self) -> str:
        return list(self._pages)[self.currentIndex()]

    def choose_first_page(self, has_content: bool) -> None:
        is_waiting = self._workspace.training.is_preparing and self._workspace.latest is None
        page = self._start_screen if not has_content else self._preparing if is_waiting else self.splitter
        self._pages["Map"].setCurrentWidget(page)
        self.setTabText(0, "Map" if has_content else "Start")
        for index in range(_ALWAYS_OFFERED, self.count()):
            self.tabBar().setTabVisible(index, has_content or index == self.currentIndex())

    def indent(self, width: int) -> None:
        """Keeps the tabs under the pointer while a pane of this width has given way."""
        self._indent.setContentsMargins(width, 0, 0, 0)

    def panel(self, title: str) -> Any:
        """Builds it, if need be."""
        if title not in self._panels:
            made = self._panels[title] = _panel_type(title)(self._workspace)
            page = self._pages[title]
            page.setCurrentIndex(page.addWidget(made))
            self.built.emit(made)
        return self._panels[title]

    def go_to(self, title: str) -> Any:
        panel = self.panel(title)
        self.setCurrentWidget(self._pages[title])
        return panel

    def present(self) -> None:
        """Fills the screen with the lesson or the map, for a class."""
        from w2vgui.qt.panels.lesson.presentation import present

        if self.current_title == "Lesson":
            self.panel("Lesson").present()
        else:
            present(self.go_to("Map"))

    def _load_current(self) -> None:
        """Importing is the slow half, and can be done on a thread."""
        if (title := self.current_title) not in self._panels:
            self._workspace.jobs.start(
                f"tab {title}", None, lambda _: _panel_type(title), lambda _: self._build_unpainted(title)
            )

    def _build_unpainted(self, title: str) -> None:
        """Building and the first painting take a turn of the event loop each."""
        if title not in self._panels:
            page = self._pages[title]
            page.setUpdatesEnabled(False)
            self.panel(title)
            QTimer.singleShot(_PAINT_AFTER_MS, page, lambda: page.setUpdatesEnabled(True))


def _panel_type(title: str) -> type:
    package, name = _LATER_TABS[title]
    return getattr(import_module(f"w2vgui.qt.panels.{package}"), name)
