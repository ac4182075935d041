"""The small buttons that float in the corner of a canvas."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton

from w2vgui.core.resources import RESOURCES
from w2vgui.qt.panels.map.explorer import Explorer
from w2vgui.qt.widgets.controls import STRETCH, column, frame, row
from w2vgui.qt.widgets.labels import tooltip


def tool(icon: str, name: str, keys: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(QIcon(str(RESOURCES / "icons" / f"{icon}.svg")))
    made.setAccessibleName(name)
    made.setToolTip(tooltip(f"{name} ({keys})"))
    made.setCursor(Qt.CursorShape.ArrowCursor)
    made.setStyleSheet("padding: 3px")
    made.clicked.connect(lambda: clicked())
    return made


def add_tools(canvas: Explorer, *more: QToolButton) -> None:
    tools = column(
        tool("zoom-in", "Zoom in", "+, or scroll", lambda: canvas.zoom(1.6)),
        tool("zoom-out", "Zoom out", "−, or scroll", lambda: canvas.zoom(1 / 1.6)),
        tool("show-all", "Show everything", "Home", canvas.show_all),
        *more,
        margin=1,
        spacing=0,
    )
    canvas.setLayout(column(row(STRETCH, frame("card", tools)), STRETCH, margin=6))
