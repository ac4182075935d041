"""Keeps only the documents with chosen values in a column, or only some files or folders."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import number_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.dialogs.reading.options import described
from w2vgui.qt.widgets.controls import button, column, row
from w2vgui.qt.widgets.inputs import CheckList, picker, refill, search_box
from w2vgui.qt.widgets.labels import Label
from w2vgui.workspace.files.reading_preview import ReadingPreview

_LISTED = 500
_ADVICE = "Tick the values to keep. With none ticked, all are kept."


class FilterPage(QWidget):
    changed = Signal()

    def __init__(self, preview: ReadingPreview) -> None:
        super().__init__()
        self._preview = preview
        self._wanted = preview.settings.wanted_values
        self._more = ""
        self.by = picker("Column", 18)
        self.search = search_box("Find a value")
        self.keep_all = button("Keep all", self._keep_all, tip="Untick every value of every column.")
        self.list, self._caption = CheckList("Values to keep"), Label(role="muted", wrap=True)
        controls = row(described(self.by, "where"), self.by, self.search, self.keep_all)
        self.setLayout(column(controls, self.list, self._caption))
        self.by.currentIndexChanged.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.list.toggled.connect(self._toggle)
        preview.values_counted.connect(self._offer_columns)
        self._offer_columns()

    def choices(self) -> dict[str, Any]:
        return {"where": tuple(f"{name}={value}" for name, kept in self._wanted.items() for value in kept)}

    def show_corpus(self, corpus: Corpus) -> None:
        self._preview.count_values()

    def _offer_columns(self) -> None:
        names = {plain_label(name): name for name in self._preview.values}
        self._wanted = {names.get(plain_label(name), name): kept for name, kept in self._wanted.items()}
        shown = self.by.currentText() or next(iter(self._wanted), "")
        refill(self.by, list(names.values()), shown)
        self._list()

    def _list(self) -> None:
        name, sought = self.by.currentText(), self.search.text().casefold()
        ticked = set(map(plain_label, self._wanted.get(name, [])))
        matches = [pair for pair in self._preview.values.get(name, []) if sought in pair[0].casefold()]
        self.list.fill(
            (
                value,
                f"{value or '(empty)'}   ·   {number_of(count, 'document')}",
                plain_label(value) in ticked,
            )
            for value, count in matches[:_LISTED]
        )
        self._more = f" These are {_LISTED} of {len(matches):,}; search for others." * (
            len(matches) > _LISTED
        )
        self._describe()

    def _describe(self) -> None:
        conditions = [f"{name} = {' or '.join(kept)}" for name, kept in self._wanted.items() if kept]
        advice = (
            _ADVICE if self.by.count() else "Files, folders and columns that tell documents apart go here."
        )
        self._caption.setText((f"Keeping {' and '.join(conditions)}." if conditions else advice) + self._more)
        self.keep_all.setEnabled(bool(conditions))

    def _toggle(self, value: str, is_ticked: bool) -> None:
        name = self.by.currentText()
        others = [other for other in self._wanted.get(name, []) if plain_label(other) != plain_label(value)]
        self._wanted[name] = others + [value] * is_ticked
        self._describe()
        self.changed.emit()

    def _keep_all(self) -> None:
        self._wanted = {}
        self._list()
        self.changed.emit()
