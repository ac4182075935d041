"""A page's sentences and formulas beside its demo."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from w2vgui.lesson.pages import Page
from w2vgui.lesson.typesetting import CUBIC, LINE, MOVE, QUADRATIC, Outline, typeset
from w2vgui.qt.panels.lesson.demo import Demo
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, column, holder, row, scrolling
from w2vgui.workspace.jobs import Jobs

_SIZE = 1.3  # Computer Modern looks small beside a screen font of the same size
_SIDE_BY_SIDE = 48  # the width that it needs, in lines of text


class Formula(QWidget):
    """Blank until it is given its outline. It shrinks if it is wider than its column."""

    def __init__(self, tex: str) -> None:
        super().__init__()
        self.tex = tex
        self.setAccessibleName(tex)
        self._path = QPainterPath()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_outline(self, outline: Outline) -> None:
        self._path = QPainterPath()
        self._path.setFillRule(Qt.FillRule.WindingFill)
        path = self._path
        draw = {MOVE: path.moveTo, LINE: path.lineTo, QUADRATIC: path.quadTo, CUBIC: path.cubicTo}
        for kind, coordinates in outline:
            draw[kind](*coordinates)  # type: ignore[operator]
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return round((self._path.boundingRect().height() or 2) * self._scale(width)) + 12

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self._scale(self.width()), self._scale(self.width()))
            painter.translate(-self._path.boundingRect().center())
            colour = QColor(theme.colours.text)
            painter.fillPath(self._path, colour)
            painter.strokePath(self._path, QPen(colour, 0.014))  # or the hairlines fade on a screen

    def _scale(self, width: int) -> float:
        return min(
            self.fontInfo().pixelSize() * _SIZE, (width - 2) / (self._path.boundingRect().width() or 1)
        )


class Prose(QWidget):
    def __init__(self, page: Page, jobs: Jobs) -> None:
        super().__init__()
        self.blocks = [
            Formula(block.text) if block.is_formula else _paragraph(block.text) for block in page.blocks()
        ]
        self.setLayout(column(*self.blocks, spacing=8))
        self.formulas = [block for block in self.blocks if isinstance(block, Formula)]
        sources = [formula.tex for formula in self.formulas]
        self._typeset: Callable[[], object] | None = partial(
            jobs.start, f"typeset {page.key}", None, partial(typeset, sources), self._show
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Typesetting waits for the page to be drawn, or the two would take turns at the GIL."""
        if self._typeset:
            QTimer.singleShot(0, self, self._typeset)
            self._typeset = None

    def _show(self, outlines: list[Outline]) -> None:
        for formula, outline in zip(self.formulas, outlines, strict=True):
            formula.set_outline(outline)


def _paragraph(markdown: str) -> QLabel:
    label = QLabel(markdown)
    label.setTextFormat(Qt.TextFormat.MarkdownText)
    label.setWordWrap(True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


class PageView(QWidget):
    def __init__(self, prose: Prose, links: QLayout, demo: Demo[Any]) -> None:
        super().__init__()
        self.prose, self.demo = prose, demo
        self._links = holder(links)
        self._text = holder(column(prose, self._links, STRETCH))
        self._left, self._right = column(margin=6), column(demo, margin=6, shares=[1])
        self._left_area, self._right_area = scrolling(self._left), scrolling(self._right)
        self._left_area.setAccessibleName("The chapter's text")
        self._left_area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that the keys can scroll it
        self.setLayout(row(self._left_area, self._right_area, spacing=14, shares=[3, 5]))
        self._is_presented = False
        self._arrange()

    def set_presenting(self, is_on: bool) -> None:
        self._is_presented = is_on
        self._arrange()

    def turn(self, step: int) -> bool:
        """Scrolls the text by a screen. False at either end of it."""
        bar = self._left_area.verticalScrollBar()
        left = bar.maximum() - bar.value() if step > 0 else bar.value()
        bar.setValue(bar.value() + step * round(0.85 * bar.pageStep()))
        return left > self.fontMetrics().height() // 2

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_stacked = not self._is_presented and self.width() < _SIDE_BY_SIDE * self.fontMetrics().height()
        home = self._right if is_stacked else self._left
        if home.indexOf(self._text) < 0:
            home.insertWidget(0, self._text)
        # Under the text, the demo would otherwise get no more than its least height.
        self.demo.setMinimumHeight(max(self.height() - 16, self.demo.minimumSizeHint().height()) * is_stacked)
        self._left_area.setVisible(not is_stacked)
        self._links.setVisible(not self._is_presented)
