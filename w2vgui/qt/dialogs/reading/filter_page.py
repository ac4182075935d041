"""Keeps only the documents with chosen values or a range in a column, or only some files or folders."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from w2vgui.core.conditions import Condition, in_words
from w2vgui.core.spelling import plain_label
from w2vgui.core.wording import number_of
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.dialogs.reading.options import described
from w2vgui.qt.widgets.controls import button, column, holder, row
from w2vgui.qt.widgets.inputs import CheckList, picker, refill, search_box
from w2vgui.qt.widgets.labels import Label
from w2vgui.workspace.files.reading_preview import ReadingPreview

_LISTED = 500
_ADVICE = "Tick the values to keep. With none ticked, all are kept. Dates and numbers also take a range."


class FilterPage(QWidget):
    changed = Signal()

    def __init__(self, preview: ReadingPreview) -> None:
        super().__init__()
        self._preview = preview
        self._conditions = [Condition.parse(text, preview.corpus.columns) for text in preview.settings.where]
        self._more = ""
        self.by = picker("Column", 18)
        self.search = search_box("Find a value")
        self.ends = {">=": _end_field("From", "1945"), "<=": _end_field("To", "2020-03-15")}
        self.keep_all = button("Keep all", self._keep_all, tip="Remove every condition on every column.")
        self.list, self._caption = CheckList("Values to keep"), Label(role="muted", wrap=True)
        controls = row(described(self.by, "where"), self.by, self.search, self.keep_all)
        self.range = holder(row(Label("From"), self.ends[">="], Label("to"), self.ends["<="]))
        self.setLayout(column(controls, self.range, self.list, self._caption))
        for sign, field in self.ends.items():
            field.textEdited.connect(partial(self._set_end, sign))
        self.by.currentIndexChanged.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.list.toggled.connect(self._toggle)
        preview.values_counted.connect(self._offer_columns)
        self._offer_columns()

    def choices(self) -> dict[str, Any]:
        return {"where": tuple(map(str, self._conditions))}

    def show_corpus(self, corpus: Corpus) -> None:
        self._preview.count_values()

    def _offer_columns(self) -> None:
        shown = self.by.currentText() or next((each.column for each in self._conditions), "")
        refill(self.by, list(self._preview.values), shown)
        self._list()

    def _values(self, sign: str) -> list[str]:
        return [each.value for each in self._conditions if each[:2] == (self.by.currentText(), sign)]

    def _list(self) -> None:
        name, sought = self.by.currentText(), self.search.text().casefold()
        ticked = set(map(plain_label, self._values("=")))
        for sign, field in self.ends.items():
            if field.text().strip() != (end := next(iter(self._values(sign)), "")):
                field.setText(end)
        values = (value for value, _ in self._preview.values.get(name, [])[:_LISTED])
        has_digits = any(letter.isdigit() for value in values for letter in value)
        self.range.setVisible(has_digits or any(field.text() for field in self.ends.values()))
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
        conditions = in_words(self._conditions)
        advice = (
            _ADVICE if self.by.count() else "Files, folders and columns that tell documents apart go here."
        )
        self._caption.setText((f"Keeping {conditions}." if conditions else advice) + self._more)
        self.keep_all.setEnabled(bool(conditions))

    def _toggle(self, value: str, is_ticked: bool) -> None:
        own, label = Condition(self.by.currentText(), "=", value), plain_label(value)
        others = [
            each for each in self._conditions if each[:2] != own[:2] or plain_label(each.value) != label
        ]
        self._set(others + [own] * is_ticked)

    def _set_end(self, sign: str, text: str) -> None:
        own = Condition(self.by.currentText(), sign, text.strip())
        self._set([each for each in self._conditions if each[:2] != own[:2]] + [own] * all(own))

    def _keep_all(self) -> None:
        self._set([])
        self._list()

    def _set(self, conditions: list[Condition]) -> None:
        self._conditions = conditions
        self._describe()
        self.changed.emit()


def _end_field(name: str, example: str) -> QLineEdit:
    field = QLineEdit(placeholderText=f"a number or a date, such as {example}")
    field.setAccessibleName(name)
    return field
