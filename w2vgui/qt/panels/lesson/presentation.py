"""One panel on the whole screen, in large type."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.empty_state import EmptyState
from w2vgui.qt.widgets.labels import Label

# The height of the type as a share of the screen's, which is 19 pixels at 1024×768.
_LINES_PER_SCREEN = 40
_TURNS = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


def present(widget: QWidget) -> "Stage":
    """Shows `widget` full screen until Esc.

    If it has `set_presenting(on)` it is told, and if it has `turn_page(step)` Page Up and Down call that.
    """
    stage = widget.window()
    if not isinstance(stage, Stage):
        stage = Stage(widget)
        stage.setGeometry(stage.home.screen().geometry())
        stage.showFullScreen()
    stage.activateWindow()
    return stage


class Stage(QWidget):
    def __init__(self, widget: QWidget) -> None:
        self.home = widget.window()
        super().__init__(self.home, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("w2vgui presentation")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.workspace = getattr(self.home, "workspace", None)  # a table looks for it in its window
        self._widget = widget
        self._stand_in = EmptyState("This panel is being presented", "", button("Bring it back", self.close))
        _swap(widget, self._stand_in)

        keys = "Page Down: next    Page Up: back" if hasattr(widget, "turn_page") else ""
        hint, leave = Label(keys, "muted"), button("Leave (Esc)", self.close, "link")
        layout = column(row(hint, STRETCH, leave), margin=8, spacing=0)
        layout.insertWidget(0, widget, 1)
        self.setLayout(layout)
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
        self._tell(True)
        self.setFocus()
        # Text boxes, sliders and tables would keep Page Down for themselves.
        if application := QApplication.instance():
            application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(watched, QWidget) and watched.window() is self):
            return False
        key = Qt.Key(event.key())
        if event.type() != QEvent.Type.KeyPress or key not in (*_TURNS, Qt.Key.Key_Escape):
            return False
        if key == Qt.Key.Key_Escape:
            self.close()
        elif turn := getattr(self._widget, "turn_page", None):
            turn(_TURNS[key])
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._widget.window() is self:
            _swap(self._stand_in, self._widget)
            self._stand_in.deleteLater()
            self._tell(False)
        super().closeEvent(event)

    def _tell(self, presenting: bool) -> None:
        if tell := getattr(self._widget, "set_presenting", None):
            tell(presenting)


def _swap(old: QWidget, new: QWidget) -> None:
    parent, was_hidden = old.parentWidget(), old.isHidden()
    if isinstance(parent, QSplitter):
        parent.replaceWidget(parent.indexOf(old), new)
    elif parent and (layout := parent.layout()):
        layout.replaceWidget(old, new)
        new.setHidden(was_hidden)
