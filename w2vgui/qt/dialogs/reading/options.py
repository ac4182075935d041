"""How files are read and which words are kept, each with its setting's own help."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QWidget

from w2vgui.analysis.word_list import split_words
from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import AUTO, LEGACY, NONE, SPACES, ReadSettings
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.languages import language_names
from w2vgui.corpus.stop_words import languages
from w2vgui.qt.widgets.controls import STRETCH, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_open_paths
from w2vgui.qt.widgets.inputs import CheckList, picker
from w2vgui.qt.widgets.labels import Label, tooltip

SETTINGS = describe(ReadSettings)

ENCODINGS = {
    "": "detect",
    **{"utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Western (1252)"},
    **{"mac_roman": "Western (Mac)", "cp850": "Western (DOS)", "cp1250": "Central European"},
    **{"cp1257": "Baltic", "cp1251": "Cyrillic (1251)", "koi8_r": "Cyrillic (KOI8-R)", "cp1253": "Greek"},
    **{"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp874": "Thai", "cp1258": "Vietnamese"},
    **{"gb18030": "Chinese (GB)", "big5": "Chinese (Big5)", "cp932": "Japanese (Shift JIS)"},
    **{"euc_jp": "Japanese (EUC)", "cp949": "Korean"},
}
_LINE_ENDS = {"auto": "detect", "break": "break", "space": "space"}
_SPLITS = {AUTO: "by its language", SPACES: "at spaces only", LEGACY: "as version 0.1.0 did"}
_SWITCHES = ("lemmas", "keep_case", "drop_numbers", "placeholders", "drop_duplicates", "drop_repeated_lines")
_TABLES = "Tables (*.csv *.tsv *.xlsx *.xls *.ods);;All files (*)"
_EDITOR_WIDTH = 150
_COLUMNS_SHOWN = 4


def described(editor: QWidget, name: str) -> Label:
    """Gives `editor` the help of a setting, and returns its caption."""
    setting = SETTINGS[name]
    editor.setAccessibleName(setting.label)
    editor.setToolTip(tooltip(setting.help))
    return Label(setting.label)


def switch(name: str, settings: ReadSettings) -> QCheckBox:
    box = QCheckBox(SETTINGS[name].label)
    box.setChecked(getattr(settings, name))
    described(box, name)
    return box


def choice(options: Mapping[str, str], value: str) -> QComboBox:
    """`options` maps each value to what is shown for it."""
    box = picker("")
    for option, text in {**options, value: options.get(value, value)}.items():
        box.addItem(text, option)
    box.setCurrentIndex(box.findData(value))
    return box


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
            "metadata": choice(_table_choices(corpus), settings.metadata),
            "encoding": choice(ENCODINGS, settings.encoding),
            "read_as": choice(formats, settings.read_as),
            "line_ends": choice(_LINE_ENDS, settings.line_ends),
            "stop_words": choice(
                {"": "no", AUTO: "of its language", **_with_stop_words()}, settings.stop_words
            ),
            "language": choice(_language_choices(corpus), settings.language),
            "split": choice(_SPLITS, settings.split),
        }
        self.switches = {name: switch(name, settings) for name in _SWITCHES}
        self.dropped = QLineEdit(", ".join(settings.drop_word), placeholderText="separated by commas")
        self._lay_out()
        self.columns.toggled.connect(self.changed)
        self.boxes["metadata"].activated.connect(self._ask_for_table)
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

    def _ask_for_table(self) -> None:
        box = self.boxes["metadata"]
        if box.currentData():
            return
        box.setCurrentIndex(box.findData(self._corpus.settings.metadata))
        for path in ask_open_paths(self, "Choose the table about the files", _TABLES)[:1]:
            box.insertItem(box.count() - 1, path.name, str(path))
            box.setCurrentIndex(box.count() - 2)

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
            Label("Files", "strong"),
            columns,
            *map(self._row, ("metadata", "encoding", "read_as", "line_ends")),
        )
        words = column(
            Label("Words", "strong"),
            *map(self._row, ("language", "split")),
            *switches[:4],
            self._row("stop_words"),
            row(described(self.dropped, "drop_word"), self.dropped),
        )
        self.dropped.setFixedWidth(_EDITOR_WIDTH)
        repeats = column(Label("Repeats", "strong"), *switches[4:])
        self.setLayout(column(files, words, repeats, STRETCH, spacing=16))
        columns.setVisible(bool(self.columns.count()))

    def _row(self, name: str) -> QLayout:
        self.boxes[name].setFixedWidth(_EDITOR_WIDTH)
        return row(described(self.boxes[name], name), self.boxes[name])


def _table_choices(corpus: Corpus) -> dict[str, str]:
    chosen = corpus.settings.table_path
    found = Path(corpus.tables[0]).name if corpus.tables and not chosen else "detect"
    return {
        AUTO: found,
        NONE: "none",
        **({chosen: Path(chosen).name} if chosen else {}),
        "": "Choose a file…",
    }


def _language_choices(corpus: Corpus) -> dict[str, str]:
    detected = corpus.settings.language == AUTO and corpus.language
    return {
        AUTO: f"detect ({language_names()[detected]})" if detected else "detect",
        NONE: "none",
        **language_names(),
    }


def _with_stop_words() -> dict[str, str]:
    listed = languages()
    return {code: name for code, name in language_names().items() if code in listed}
