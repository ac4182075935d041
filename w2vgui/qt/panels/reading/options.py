"""The side of the dialog: how files are read, and which words are kept."""

from typing import Any

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from w2vgui.analysis.word_list import split_words
from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.stop_words import languages
from w2vgui.qt.panels.reading.editors import SETTINGS, choice, described, switch
from w2vgui.qt.panels.reading.encodings import ENCODINGS
from w2vgui.qt.widgets.check_list import CheckList
from w2vgui.qt.widgets.controls import STRETCH, column, holder, row
from w2vgui.qt.widgets.labels import Label

_LINE_ENDS = {"auto": "detect", "break": "break", "space": "space"}
_SWITCHES = ("keep_case", "drop_numbers", "placeholders", "drop_duplicates", "drop_repeated_lines")
_EDITOR_WIDTH = 150
_COLUMNS_SHOWN = 4


class Options(QWidget):
    changed = Signal()

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        settings, self._corpus = corpus.settings, corpus
        self.columns = CheckList(SETTINGS["column"].label)
        text_first = sorted(corpus.table_columns.items(), key=lambda item: not item[1])
        self.columns.fill((name, name, is_text) for name, is_text in text_first)
        self.columns.setFixedHeight(
            self.columns.sizeHintForRow(0) * min(self.columns.count(), _COLUMNS_SHOWN) + 8
        )
        self._columns_at_first = self.columns.ticked()
        formats = {name: name for name in SETTINGS["read_as"].choices} | {"auto": "detect"}
        self.boxes = {
            "encoding": choice(ENCODINGS, settings.encoding),
            "read_as": choice(formats, settings.read_as),
            "line_ends": choice(_LINE_ENDS, settings.line_ends),
            "stop_words": choice({"": "no", **_language_names()}, settings.stop_words),
        }
        self.switches = {name: switch(name, settings) for name in _SWITCHES}
        self.dropped = QLineEdit(", ".join(settings.drop_word))
        self.dropped.setPlaceholderText("separated by commas")
        self._lay_out()
        self.columns.toggled.connect(self.changed)
        self.dropped.textChanged.connect(self.changed)
        for box in self.boxes.values():
            box.currentIndexChanged.connect(self.changed)
        for box_to_tick in self.switches.values():
            box_to_tick.toggled.connect(self.changed)

    def choices(self) -> dict[str, Any]:
        ticked = tuple(name for name in self._corpus.table_columns if name in self.columns.ticked())
        if self.columns.count() and not ticked:
            raise W2VError("Tick at least one text column.")
        return {
            **{name: box.currentData() for name, box in self.boxes.items()},
            **{name: box.isChecked() for name, box in self.switches.items()},
            "column": self._corpus.settings.column if ticked == self._columns_at_first else ticked,
            "drop_word": self._words_to_drop(),
        }

    def _words_to_drop(self) -> tuple[str, ...]:
        stored, text = self._corpus.settings.drop_word, self.dropped.text()
        if text == ", ".join(stored):
            return stored
        words = tuple(split_words(text))
        if phrase := next((word for word in words if " " in word), None):
            raise W2VError(f"“{phrase}” is a phrase, and only single words can be dropped.")
        return words

    def _lay_out(self) -> None:
        columns = holder(column(described(self.columns, "column"), self.columns, spacing=3))
        switches = list(self.switches.values())
        files = column(
            Label("Files", "strong"), columns, *map(self._row, ("encoding", "read_as", "line_ends"))
        )
        words = column(
            Label("Words", "strong"),
            *switches[:3],
            self._row("stop_words"),
            row(described(self.dropped, "drop_word"), self.dropped),
        )
        self.dropped.setFixedWidth(_EDITOR_WIDTH)
        repeats = column(Label("Repeats", "strong"), *switches[3:])
        self.setLayout(column(files, words, repeats, STRETCH, spacing=16))
        columns.setVisible(bool(self.columns.count()))

    def _row(self, name: str) -> QLayout:
        self.boxes[name].setFixedWidth(_EDITOR_WIDTH)
        return row(described(self.boxes[name], name), self.boxes[name])


def _language_names() -> dict[str, str]:
    names = {code: QLocale.languageToString(QLocale.codeToLanguage(code)) for code in languages()}
    return dict(sorted(names.items(), key=lambda item: (item[0] != "en", item[1])))
