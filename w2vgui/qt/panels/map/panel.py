"""The Map tab: a row of controls, one of four views, and a caption."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from w2vgui.core.picture_paths import KINDS
from w2vgui.maps.export import save_picture
from w2vgui.qt.panels.map.board import Board
from w2vgui.qt.panels.map.details import DETAIL_VIEWS
from w2vgui.qt.panels.map.map_view import MapView
from w2vgui.qt.panels.map.view import View
from w2vgui.qt.widgets.controls import STRETCH, WrappingRow, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.scene.plot import ScenePlot
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.timeline import Timeline
from w2vgui.workspace.workspace import Workspace

VIEWS: dict[str, type[View]] = {"All words": MapView, **DETAIL_VIEWS}
_PRESENTED = 1.5  # times the usual size
_PAGES = 10  # in which a presentation steps through a training


class MapPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._magnification = workspace, 1.0
        self.views: dict[str, View] = {}
        self.tabs, self._stack = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self.tabs.setAccessibleName("Views of the words")
        self.tabs.setStyleSheet("QTabBar::tab { padding: 6px 8px }")
        for title in VIEWS:
            self.tabs.addTab(title)
        self.save = button("Save…", self._ask_to_save, "link", "Save this view as PNG, SVG or CSV")
        self._controls, self._footer = row(spacing=0), row(self.save)
        header = WrappingRow(holder(row(self.tabs, STRETCH, spacing=0)), holder(self._controls))
        self._footer.setContentsMargins(10, 1, 8, 1)
        self.board: Board | None = None  # built for the first presentation
        self._middle = row(self._stack, shares=[3])
        self.setLayout(column(row(header, margin=4), self._middle, self._footer, spacing=0, shares=[0, 1]))
        self.export_actions = [action(self, "&Map as PNG, SVG or CSV…", self._ask_to_save)]
        self.tabs.currentChanged.connect(self._switch)
        workspace.model_replaced.connect(self._offer_saving)
        self._offer_saving()
        workspace.part(MapState)  # it follows a training even while no view is built

    @property
    def view(self) -> View:
        """Each is built when it is first needed, so that the window starts sooner."""
        if (title := self.tabs.tabText(self.tabs.currentIndex())) not in self.views:
            view = self.views[title] = VIEWS[title](self._workspace)
            self._stack.addWidget(view)
            self._controls.addWidget(view.controls)
            self._footer.insertWidget(0, view.caption, 1)
        return self.views[title]

    def go_to(self, title: str) -> View:
        self.tabs.setCurrentIndex(list(VIEWS).index(title))
        return self.view

    def save_view(self, path: Path) -> None:
        view, workspace = self.view, self._workspace
        if view.picture is not None:
            save = partial(save_picture, view.picture, path, workspace.inputs, view.viewport)
            workspace.saving.write(path, lambda _: save())

    def set_presenting(self, is_on: bool) -> None:
        self.save.setHidden(is_on)
        if self.board is None:
            self.board = Board(self._workspace)
            self._middle.addWidget(self.board, 1)
        self.board.setVisible(is_on)
        self._magnification = _PRESENTED if is_on else 1
        self._switch()

    def turn_page(self, step: int) -> None:
        """Through the training. After its end comes its start."""
        timeline = self._workspace.part(Timeline)
        count, position = len(timeline.past), timeline.position
        stride = step * max(1, count // _PAGES)
        if count:
            timeline.go_to(
                (0 if step > 0 else count + stride) if position is None else max(0, position + stride)
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._switch()

    def _offer_saving(self) -> None:
        has_model = self._workspace.latest is not None
        self.save.setEnabled(has_model)
        self.export_actions[0].setEnabled(has_model)

    def _switch(self) -> None:
        if isinstance(self.view.plot, ScenePlot):
            self.view.plot.magnify(self._magnification)
        for view in self.views.values():
            view.controls.setVisible(view is self.view)
            view.caption.setVisible(view is self.view)
        self._stack.setCurrentWidget(self.view)

    def _ask_to_save(self) -> None:
        name, workspace = self.view.NAME, self._workspace
        if self.view.picture is None:
            workspace.tell(f"There is no {name} to save yet.")
        elif path := ask_save_path(self, f"Save the {name}", name, KINDS, workspace.inputs):
            self.save_view(path)
