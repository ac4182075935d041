"""A page's text and its figure: side by side, one above the other, or one at a time in a presentation."""

from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from w2vgui.qt.panels.lesson.figure import Figure, stretched
from w2vgui.qt.panels.lesson.prose import Prose
from w2vgui.qt.widgets.controls import STRETCH, column, holder, row, scrolling

_SIDE_BY_SIDE = 48  # the width that it needs, in lines of text


class PageView(QWidget):
    def __init__(self, prose: Prose, links: QLayout, figure: Figure[Any]) -> None:
        super().__init__()
        self.prose, self.figure = prose, figure
        self._links = holder(links)
        self._text = holder(column(prose, self._links, STRETCH))
        self._left, self._right = column(margin=6), column(margin=6)
        self._right.addWidget(figure, 1)
        self._left_area, self._right_area = scrolling(self._left), scrolling(self._right)
        self.setLayout(stretched(row(self._left_area, self._right_area, spacing=14), 3, 5))
        self.slide: str | None = None  # in a presentation, "text" or "figure"
        self._arrange()

    def show_slide(self, slide: str | None) -> None:
        self.slide = slide
        self._arrange()

    def turn(self, step: int) -> bool:
        """Scrolls by a screen, or goes between the text and the figure. False at either end of the page."""
        bar = self._area().verticalScrollBar()
        left = bar.maximum() - bar.value() if step > 0 else bar.value()
        if left > self.fontMetrics().height() // 2:
            bar.setValue(bar.value() + step * round(0.85 * bar.pageStep()))
        elif self.slide == ("text" if step > 0 else "figure"):
            self.show_slide("figure" if step > 0 else "text")
        else:
            return False
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _area(self) -> QScrollArea:
        return self._left_area if self.slide == "text" else self._right_area

    def _arrange(self) -> None:
        is_stacked = not self.slide and self.width() < _SIDE_BY_SIDE * self.fontMetrics().height()
        home = self._right if is_stacked else self._left
        if home.indexOf(self._text) < 0:
            home.insertWidget(0, self._text)
        # Under the text, the figure would otherwise get no more than its least height.
        self.figure.setMinimumHeight(
            max(self.height() - 16, self.figure.minimumSizeHint().height()) * is_stacked
        )
        self._left_area.setVisible(not is_stacked and self.slide != "figure")
        self._right_area.setVisible(self.slide != "text")
        self._links.setVisible(not self.slide)
