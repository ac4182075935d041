"""One panel on the whole screen, in large type."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from w2vgui.qt.widgets.controls import STRETCH, EmptyState, button, column, row
from w2vgui.qt.widgets.labels import Label

# The height of the type as a share of the screen's, which is 19 pixels at 1024×768.
_LINES_PER_SCREEN = 40


class Presentable(Protocol):
    def window(self) -> QWidget: ...
    def set_presenting(self, is_on: bool, /) -> None: ...
    def turn_page(self, step: int, /) -> None: ...


def present(panel: Presentable) -> "Stage":
    """Shows `panel` full screen until Esc. Page Up and Page Down turn its pages."""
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

        hint = Label("Page Down: next    Page Up: back", "muted")
        leave = button("Leave (Esc)", self.close, "link")
        self.setLayout(column(widget, row(hint, STRETCH, leave), margin=8, spacing=0, shares=[1]))
        widget.show()
        screen = self.home.screen().geometry()
        size = min(screen.height(), screen.width() * 3 // 4) // _LINES_PER_SCREEN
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
        self._on_key("PgDown", lambda: widget.turn_page(1))
        self._on_key("PgUp", lambda: widget.turn_page(-1))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._widget.window() is self:
            self.setStyleSheet("")  # first, or the panel is not told that its font has changed
            _swap(self._stand_in, self._widget)
            self._stand_in.deleteLater()
            self._widget.set_presenting(False)
        super().closeEvent(event)

    def _on_key(self, key: str, act: Callable[[], object]) -> None:
        """A shortcut, since a text box, slider or table with the focus would keep the key for itself."""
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
