"""A page's sentences and formulas."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from w2vgui.lesson.pages import Page
from w2vgui.lesson.typesetting import Outline, typeset
from w2vgui.qt.panels.lesson.formula import Formula
from w2vgui.qt.widgets.controls import column
from w2vgui.workspace.jobs import Jobs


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
