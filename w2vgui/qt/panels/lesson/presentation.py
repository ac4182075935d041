"""One panel on the whole screen, in large type."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from w2vgui.qt.widgets.controls import STRETCH, EmptyState, button, column, row
from w2vgui.qt.widgets.labels import Label

# The height of the type as a share of the screen's, which is 18 pixels at 1366×768.
_LINES_PER_SCREEN, _LINES_ACROSS = 42, 70
_STEPS = {"Space": 1, "Right": 1, "PgDown": 1, "Left": -1, "PgUp": -1}


class Presentable(Protocol):
    def window(self) -> QWidget: ...
    def set_presenting(self, is_on: bool, /) -> None: ...
    def turn_page(self, step: int, /) -> None: ...


def present(panel: Presentable) -> "Stage":
    """Shows `panel` full screen until Esc."""
    stage = panel.window()
    if not isinstance(stage, Stage):
        stage = Stage(panel)
        stage.setGeometry(stage.home.screen().geometry())
        stage.showFullScreen()
    stage.activateWindow()
    return stage


class Stage(QWidget):
    def __init__(self, widget: Presentable) -> None:
        assert isinstance(widget, QWidget)
        self.home = widget.window()
        super().__init__(self.home, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("w2vgui presentation")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._widget = widget
        self._stand_in = EmptyState("This panel is being presented", "", button("Bring it back", self.close))
        _swap(widget, self._stand_in)

        hint = Label("Space or →: next     ←: back", "muted")
        leave = button("Leave (Esc)", self.close, "link")
        self.setLayout(column(widget, row(hint, STRETCH, leave), margin=8, spacing=0, shares=[1]))
        widget.show()
        screen = self.home.screen().geometry()
        size = min(screen.height() // _LINES_PER_SCREEN, screen.width() // _LINES_ACROSS)
        size = max(size, round(1.2 * self.fontInfo().pixelSize()))
        self.setStyleSheet(
            f"* {{ font-size: {size * 72 / self.logicalDpiY():.1f}pt }}"
            f"QLabel[role='heading'] {{ font-size: {size * 83 / self.logicalDpiY():.1f}pt }}"
            f"QLabel[role='title'] {{ font-size: {size * 108 / self.logicalDpiY():.1f}pt }}"
        )
        for small in (hint, leave):
            small.setStyleSheet(f"font-size: {QApplication.font().pointSizeF():.1f}pt")
        widget.set_presenting(True)
        self.setFocus()
        self._on_key("Esc", self.close)
        for key, step in _STEPS.items():
            self._on_key(key, partial(self._turn, step))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._widget.window() is self:
            self.setStyleSheet("")  # first, or the panel is not told that its font has changed
            _swap(self._stand_in, self._widget)
            self._stand_in.deleteLater()
            self._widget.set_presenting(False)
        super().closeEvent(event)

    def _turn(self, step: int) -> None:
        self._widget.turn_page(step)
        self.setFocus()  # a text box that got it would keep Space and the arrows

    def _on_key(self, key: str, act: Callable[[], object]) -> None:
        """A shortcut, or a slider or table with the focus would keep the key. A text box still can."""
        shortcut = QShortcut(QKeySequence(key), self)
        shortcut.activated.connect(act)
        shortcut.activatedAmbiguously.connect(act)


def _swap(old: QWidget, new: QWidget) -> None:
    parent, was_hidden = old.parentWidget(), old.isHidden()
    if isinstance(parent, QSplitter):
        parent.replaceWidget(parent.indexOf(old), new)
    elif parent and (layout := parent.layout()):
        layout.replaceWidget(old, new)
        new.setHidden(was_hidden)
