"""The menu bar."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from w2vgui.corpus.samples import SAMPLES
from w2vgui.qt import help
from w2vgui.qt import preferences as layout
from w2vgui.qt.preferences import title_of
from w2vgui.qt.theme import MODES, theme
from w2vgui.qt.widgets.controls import action
from w2vgui.qt.widgets.labels import literal

if TYPE_CHECKING:
    from w2vgui.qt.window import MainWindow

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace
        self._need_a_model: list[QAction] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        bar.addMenu("&Train").addActions(window.sidebar.training.menu_actions)
        self._fill_go(bar.addMenu("&Go"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))
        workspace = self._workspace
        for signal in (workspace.model_replaced, workspace.corpus_changed, workspace.selection.changed):
            signal.connect(self._enable)
        self._enable()

    def _add(self, menu: QMenu, *described: object) -> QAction:
        """`described` is the text, the function and any shortcut."""
        made = action(self._window, *described)  # type: ignore[arg-type]
        menu.addAction(made)
        return made

    def _fill_file(self, menu: QMenu) -> None:
        commands, workspace = self._window.commands, self._workspace
        self._add(menu, "&Open…", commands.open_files, Key.Open)
        self._add(menu, "Open &folder…", commands.open_folder, "Ctrl+Shift+O")
        self._add(menu, "Open &pasted text", commands.paste, Key.Paste)
        samples = menu.addMenu("Open sa&mple")
        for key, sample in SAMPLES.items():
            self._add(samples, sample.title, partial(workspace.open, [f"sample:{key}"]))
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._fill_recent)
        self._reading = self._add(menu, "Preview and reading op&tions…", commands.reading_options, "Ctrl+I")
        menu.addSeparator()
        self._need_a_model.append(self._add(menu, "&Save", commands.save, Key.Save))
        self._need_a_model.append(self._add(menu, "Save &as…", commands.save_as, "Ctrl+Shift+S"))
        self._export = menu.addMenu("&Export")
        self._need_a_model.append(self._add(self._export, "&Vectors…", commands.export_vectors, "Ctrl+E"))
        self._need_a_model.append(self._add(self._export, "&Report…", commands.export_report))
        self._window.tabs.built.connect(self._add_exports)
        for panel in (*self._window.tabs.panels, self._window.query, self._window.sidebar):
            self._add_exports(panel)
        menu.addSeparator()
        self._close = self._add(menu, "&Close", workspace.opening.close, "Ctrl+W")
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_exports(self, panel: object) -> None:
        if actions := getattr(panel, "export_actions", []):
            self._export.addSeparator()
            self._export.addActions(actions)

    def _fill_recent(self) -> None:
        recent = self._window.recent
        self._recent.clear()
        for entry in recent.entries:
            self._recent.addAction(literal(title_of(entry)), partial(self._workspace.open, entry))
        self._recent.addSeparator()
        self._recent.addAction("Clear the list", recent.clear).setEnabled(bool(recent.entries))

    def _fill_go(self, menu: QMenu) -> None:
        selection, tabs = self._workspace.selection, self._window.tabs
        self._find = self._add(menu, "&Find a word", self._window.focus_query, Key.Find)
        self._back = self._add(menu, "&Back", selection.back, Key.Back)
        self._forward = self._add(menu, "F&orward", selection.forward, Key.Forward)
        menu.addSeparator()
        for index in range(tabs.count()):
            self._add(menu, tabs.tabText(index), partial(tabs.setCurrentIndex, index), f"Ctrl+{index + 1}")

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        themes, group = menu.addMenu("&Theme"), QActionGroup(window)
        for mode in MODES:
            choice = group.addAction(self._add(themes, f"&{mode.title()}", partial(_choose_theme, mode)))
            choice.setCheckable(True)
            choice.setChecked(mode == theme.mode)
        menu.addActions(window.pane_switches)
        full_screen = Key.FullScreen if QKeySequence.keyBindings(Key.FullScreen) else "F11"
        self._add(menu, "&Reset the layout", partial(layout.reset, window))
        self._add(menu, "&Full screen", window.toggle_full_screen, full_screen)
        self._add(menu, "&Present", window.tabs.present, "F5")
        for panel in window.tabs.panels:
            menu.addSeparator()
            menu.addActions(getattr(panel, "view_actions", []))

    def _fill_help(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Keyboard shortcuts", partial(help.show_shortcuts, window), Key.HelpContents)
        about = self._add(menu, "&About w2vgui", partial(help.show_about, window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _enable(self) -> None:
        workspace = self._workspace
        for each in self._need_a_model:
            each.setEnabled(workspace.latest is not None)
        self._reading.setEnabled(workspace.corpus is not None)
        self._find.setEnabled(self._window.has_content)  # passages need no model
        self._close.setEnabled(self._window.has_content)
        self._back.setEnabled(workspace.selection.can_go_back)
        self._forward.setEnabled(workspace.selection.can_go_forward)


def _choose_theme(mode: str) -> None:
    QSettings().setValue("theme", mode)
    theme.apply(mode)
