"""The main window: it lays out the panels, and keeps the workspace ticking."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QSplitter

from w2vgui.qt.commands import Commands
from w2vgui.qt.menus import Menus
from w2vgui.qt.panels.corpus.sidebar import Sidebar
from w2vgui.qt.panels.query.panel import QueryPanel
from w2vgui.qt.panels.start import StartScreen
from w2vgui.qt.preferences import Layout, RecentFiles
from w2vgui.qt.status_bar import StatusBar
from w2vgui.qt.tabs import Tabs
from w2vgui.qt.widgets.dialogs import show_message
from w2vgui.qt.widgets.focus import move_focus
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.workspace import Workspace

_TICK_MS = 15


class MainWindow(QMainWindow):
    closed = Signal()  # by the user, once all is saved or dropped

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._may_close = False
        workspace.part(Runs)  # made now, so that it lists the trainings done before its tab is opened
        self.commands, self.recent = Commands(workspace, self), RecentFiles(self)
        self.start_screen = StartScreen(workspace, self.commands, self.recent)
        self.sidebar = Sidebar(workspace, self.commands)
        self.tabs = Tabs(workspace, self.start_screen)
        self.query = QueryPanel(workspace)
        self.splitter = QSplitter(childrenCollapsible=False)
        for pane in (self.sidebar, self.tabs, self.query):
            self.splitter.addWidget(pane)
        self.splitter.setStretchFactor(1, 1)
        self.setCentralWidget(self.splitter)
        self.status = StatusBar(workspace)
        self.setStatusBar(self.status)
        self.pane_switches = [
            QAction("&Corpus pane", self, checkable=True, shortcut=QKeySequence("F9")),
            QAction("&Query pane", self, checkable=True, shortcut=QKeySequence("Shift+F9")),
        ]
        splitters = {"panes": self.splitter, "curves": self.tabs.splitter, "query": self.query.splitter}
        self.pane_layout = Layout(self, splitters, self.pane_switches)
        self._menus = Menus(self, workspace)
        self._menus.add_file(self.commands, self.recent)
        self.tabs.built.connect(self._menus.add_exports)
        for panel in (*self.tabs.panels, self.query, self.sidebar):
            self._menus.add_exports(panel)
        self.menuBar().addMenu("&Train").addActions(self.sidebar.training.menu_actions)
        self._menus.add_go(self.tabs, self.focus_query)
        self._menus.add_view(self.tabs, self.pane_layout)
        self._menus.add_help()
        self.setAcceptDrops(True)
        self.pane_layout.restore()
        self._connect()
        self._arrange()

    def focus_query(self) -> None:
        if self.tabs.current_title == "Lesson":
            self.tabs.go_to("Map")
        self.pane_switches[1].setChecked(True)
        self.query.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.query.entry.selectAll()

    def shut_down(self) -> None:
        """Ends all work, with no question. Any checkpoint stays."""
        self._may_close = True
        self._ticker.stop()
        self.hide()
        self.workspace.close()

    def focusNextPrevChild(self, is_next: bool) -> bool:
        return move_focus(self.splitter, 1 if is_next else -1) or super().focusNextPrevChild(is_next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_close)
        if not self._may_close:
            self.workspace.saving.before_dropping(self._close_once_written)
            event.setAccepted(self._may_close)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Text dragged from one of our own fields is no corpus.
        if event.source() is None and self.commands.can_take(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.start_screen.invite_drop(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.start_screen.invite_drop(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.start_screen.invite_drop(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, since the program that it came from waits for this to return, and we may ask a question.
        QTimer.singleShot(0, self, self.commands.taker(event.mimeData()))

    def _connect(self) -> None:
        workspace = self.workspace
        for signal in (workspace.corpus_changed, workspace.model_replaced, workspace.saving.changed):
            signal.connect(self._arrange)
        workspace.training.changed.connect(self._arrange)
        workspace.told.connect(self._tell)
        workspace.opening.opened.connect(self._opened)
        workspace.saving.saved.connect(lambda path: self.recent.add([path]))
        self.tabs.currentChanged.connect(self._arrange)
        self.tabs.built.connect(self._arrange)
        self.start_screen.lesson_requested.connect(lambda: self.tabs.setCurrentIndex(1))
        for switch in self.pane_switches:
            switch.toggled.connect(self._arrange)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(workspace.poll)
        self._ticker.start()

    def _arrange(self) -> None:
        """The side panes give way when they have nothing to say."""
        workspace = self.workspace
        has_panes = workspace.has_content and self.tabs.current_title != "Lesson"
        if has_panes or not (workspace.has_content and self.pane_switches[0].isChecked()):
            self.tabs.indent(0)
        elif self.sidebar.isVisible():
            self.tabs.indent(self.tabs.x())
        self.query.setVisible(has_panes and self.pane_switches[1].isChecked())
        self.sidebar.setVisible(has_panes and self.pane_switches[0].isChecked() and self._has_room())
        self.tabs.choose_first_page(workspace.has_content)
        self.tabs.curves.setVisible(workspace.snapshot is not None)
        name = workspace.name.replace("[*]", "[*][*]")  # Qt's mark for where unsaved work is shown
        self.setWindowTitle(f"{name}[*] – w2vgui" if name else "w2vgui[*]")
        self.setWindowModified(workspace.saving.unsaved)

    def _has_room(self) -> bool:
        """For the corpus pane. The map can be as narrow as it must, but the other tabs' forms can't."""
        beside = (
            self.sidebar.minimumWidth()
            + self.query.minimumSizeHint().width() * self.pane_switches[1].isChecked()
        )
        needed = self.tabs.currentWidget().minimumSizeHint().width()
        return self.tabs.current_title == "Map" or beside + needed <= self.width()

    def _opened(self, paths: list[str]) -> None:
        if not self.workspace.saving.unsaved:  # as a checkpoint is, which will not last
            self.recent.add(paths)
        self.tabs.go_to("Map")
        if self.workspace.latest is not None:
            self.focus_query()
        elif self.workspace.has_content:
            self.sidebar.training.main.setFocus()

    def _tell(self, message: str) -> None:
        show_message(self, message)

    def _close_once_written(self) -> None:
        if self.workspace.saving.is_writing:
            QTimer.singleShot(50, self, self._close_once_written)
            return
        self.pane_layout.remember()
        self.shut_down()
        self.workspace.saving.discard_checkpoint()
        self.closed.emit()
