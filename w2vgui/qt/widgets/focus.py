"""The order in which Tab visits the controls."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def move_focus(within: QWidget, step: int) -> bool:
    """By where the controls stand. Qt goes by when they were built, and ours are built on first use."""
    stops, present = list(_tab_stops(within)), within.window().focusWidget()
    if present not in stops:
        return False
    reason = Qt.FocusReason.TabFocusReason if step > 0 else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(present) + step) % len(stops)].setFocus(reason)
    return True


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    laid_out = list(_in_layout(widget.layout()))
    others = sorted(set(children) - set(laid_out), key=lambda child: (child.y(), child.x()))
    for child in (*laid_out, *others):
        if child.isVisible() and child.isEnabled() and not child.isWindow():
            yield from _tab_stops(child)


def _in_layout(layout: QLayout | None) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        if item and (widget := item.widget()):
            yield widget
        elif item:
            yield from _in_layout(item.layout())
