"""Edited examples, kept from one start of the application to the next."""

from typing import Any

from PySide6.QtCore import QObject, QSettings

from w2vgui.core.errors import W2VError
from w2vgui.lesson.examples import as_text, from_text
from w2vgui.lesson.pages import Page


class Drafts(QSettings):
    """Dragging a point is no reason to be asked about saving, and typed homework should not be lost."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.beginGroup("lesson")

    def example_of(self, page: Page) -> Any:
        try:
            example = from_text(str(self.value(page.key, "")))
        except W2VError:
            example = None
        return example if isinstance(example, page.example_type) else page.example_type()

    def keep(self, page: Page, example: Any) -> None:
        if example == page.example_type():
            self.remove(page.key)
        else:
            self.setValue(page.key, as_text(example))
