"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from w2vgui.corpus.samples import SAMPLES
from w2vgui.qt import help
from w2vgui.qt.commands import Commands
from w2vgui.qt.preferences import Layout, RecentFiles, title_of
from w2vgui.qt.tabs import Tabs
from w2vgui.qt.theme import MODES, theme
from w2vgui.qt.widgets.controls import action
from w2vgui.qt.widgets.labels import literal
from w2vgui.workspace.workspace import Workspace

Key = QKeySequence.StandardKey


@runtime_checkable
class Exporting(Protocol):
    """A panel with entries for File > Export."""

    export_actions: list[QAction]


class Menus:
    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self._conditions: dict[QAction, Callable[[], object]] = {}
        for signal in (workspace.model_replaced, workspace.corpus_changed, workspace.selection.changed):
            signal.connect(self._enable)

    def _add(self, menu: QMenu, *described: object, when: Callable[[], object] | None = None) -> QAction:
        """`described` is the text, the function and any shortcut. `when` says whether it is enabled."""
        made = action(self._window, *described)  # type: ignore[arg-type]
        menu.addAction(made)
        if when:
            self._conditions[made] = when
            made.setEnabled(bool(when()))
        return made

    def _enable(self) -> None:
        for each, when in self._conditions.items():
            each.setEnabled(bool(when()))

    def _has_model(self) -> bool:
        return self._workspace.latest is not None

    def add_file(self, commands: Commands, recent: RecentFiles) -> None:
        menu, workspace = self._window.menuBar().addMenu("&File"), self._workspace
        self._add(menu, "&Open…", commands.open_files, Key.Open)
        self._add(menu, "Open &folder…", commands.open_folder, "Ctrl+Shift+O")
        self._add(menu, "Open &pasted text", commands.paste, Key.Paste)
        samples = menu.addMenu("Open sa&mple")
        for key, sample in SAMPLES.items():
            self._add(samples, sample.title, partial(workspace.open, [f"sample:{key}"]))
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(partial(self._fill_recent, recent))
        reading = "Preview and reading op&tions…", commands.reading_options, "Ctrl+I"
        self._add(menu, *reading, when=lambda: workspace.corpus is not None)
        menu.addSeparator()
        self._add(menu, "&Save", commands.save, Key.Save, when=self._has_model)
        self._add(menu, "Save &as…", commands.save_as, "Ctrl+Shift+S", when=self._has_model)
        self._export = menu.addMenu("&Export")
        self._add(self._export, "&Vectors…", commands.export_vectors, "Ctrl+E", when=self._has_model)
        self._add(self._export, "&Report…", commands.export_report, when=self._has_model)
        menu.addSeparator()
        self._add(menu, "&Close", workspace.opening.close, "Ctrl+W", when=lambda: workspace.has_content)
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def add_exports(self, panel: object) -> None:
        if isinstance(panel, Exporting):
            self._export.addSeparator()
            self._export.addActions(panel.export_actions)

    def _fill_recent(self, recent: RecentFiles) -> None:
        self._recent.clear()
        for entry in recent.entries:
            self._recent.addAction(literal(title_of(entry)), partial(self._workspace.open, entry))
        self._recent.addSeparator()
        self._recent.addAction("Clear the list", recent.clear).setEnabled(bool(recent.entries))

    def add_go(self, tabs: Tabs, find: Callable[[], object]) -> None:
        menu, selection = self._window.menuBar().addMenu("&Go"), self._workspace.selection
        # Passages need no model, so a corpus is enough.
        self._add(menu, "&Find a word", find, Key.Find, when=lambda: self._workspace.has_content)
        self._add(menu, "&Back", selection.back, Key.Back, when=lambda: selection.can_go_back)
        self._add(menu, "F&orward", selection.forward, Key.Forward, when=lambda: selection.can_go_forward)
        menu.addSeparator()
        for index in range(tabs.count()):
            self._add(menu, tabs.tabText(index), partial(tabs.setCurrentIndex, index), f"Ctrl+{index + 1}")

    def add_view(self, tabs: Tabs, layout: Layout) -> None:
        menu, window = self._window.menuBar().addMenu("&View"), self._window
        themes, group = menu.addMenu("&Theme"), QActionGroup(window)
        for mode in MODES:
            choice = group.addAction(self._add(themes, f"&{mode.title()}", partial(_choose_theme, mode)))
            choice.setCheckable(True)
            choice.setChecked(mode == theme.mode)
        menu.addActions(layout.switches)
        full_screen = Key.FullScreen if QKeySequence.keyBindings(Key.FullScreen) else "F11"
        self._add(menu, "&Reset the layout", layout.reset)
        self._add(menu, "&Full screen", self._toggle_full_screen, full_screen)
        self._add(menu, "&Present", tabs.present, "F5")
        menu.addSeparator()
        menu.addActions(tabs.curves.view_actions)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def add_help(self) -> None:
        menu, window = self._window.menuBar().addMenu("&Help"), self._window
        self._add(menu, "&Manual", partial(help.show_manual, window, "tour.md"), Key.HelpContents)
        self._add(menu, "&Glossary", partial(help.show_manual, window, "glossary.md"))
        self._add(menu, "&Keyboard shortcuts", partial(help.show_shortcuts, window))
        about = self._add(menu, "&About w2vgui", partial(help.show_about, window))
        about.setMenuRole(QAction.MenuRole.AboutRole)


def _choose_theme(mode: str) -> None:
    QSettings().setValue("theme", mode)
    theme.apply(mode)
