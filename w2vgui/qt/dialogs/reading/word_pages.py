"""Pages that change what counts as one word: phrases, and spellings to merge."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.phrases import Phrase, phrase_key
from w2vgui.corpus.spellings import parse_merges
from w2vgui.qt.dialogs.reading.options import SETTINGS, described, switch
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.dialogs import ask_open_paths, show_message
from w2vgui.qt.widgets.inputs import CheckList, search_box, text_box
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.files.reading_preview import ReadingPreview

_LISTED_PHRASES = 500


class PhrasePage(QWidget):
    changed = Signal()

    def __init__(self, settings: ReadSettings) -> None:
        super().__init__()
        self._struck = list(settings.not_phrase)
        self._phrases: dict[str, Phrase] = {}
        self.wanted = switch("phrases", settings)
        self.wanted.toggled.connect(self.changed)
        self._numbers: dict[str, Any] = {
            "phrase_threshold": QDoubleSpinBox(singleStep=0.05, decimals=3),
            "phrase_min_count": QSpinBox(),
            "phrase_passes": QSpinBox(),
        }
        controls = row(self.wanted, STRETCH)
        for name, box in self._numbers.items():
            box.setRange(SETTINGS[name].low, SETTINGS[name].high)
            box.setValue(getattr(settings, name))
            box.setFixedWidth(66)
            box.setEnabled(settings.phrases)
            box.valueChanged.connect(self.changed)
            self.wanted.toggled.connect(box.setEnabled)
            controls.addSpacing(6)
            controls.addWidget(described(box, name))
            controls.addWidget(box)
        self.search = search_box("Find a phrase")
        self.search.textChanged.connect(self._list)
        self.list = CheckList("Phrases")
        self.list.toggled.connect(self._toggle)
        self._caption = Label(role="muted", wrap=True)
        self.setLayout(column(controls, self.search, self.list, self._caption))

    def choices(self) -> dict[str, Any]:
        numbers = {name: box.value() for name, box in self._numbers.items()}
        return {"phrases": self.wanted.isChecked(), "not_phrase": tuple(self._struck), **numbers}

    def show_corpus(self, corpus: Corpus) -> None:
        # A phrase that was just struck out stays where it was, so that it can be ticked again.
        struck = set(map(phrase_key, self._struck)) if corpus.settings.phrases else set()
        known = {phrase_key(word): phrase for word, phrase in self._phrases.items()} if struck else {}
        absent = [known.get(key, Phrase(key, 0, 0.0)) for key in struck]
        ordered = sorted([*corpus.phrases, *absent], key=lambda each: (-(each.together or 10**12), each.word))
        self._phrases = {phrase.word: phrase for phrase in ordered}
        self._list()

    def _list(self) -> None:
        sought, struck = phrase_key(self.search.text()), set(map(phrase_key, self._struck))
        matches = [phrase for word, phrase in self._phrases.items() if sought in word.lower()]
        self.list.fill(
            (each.word, _text(each), fold(each.word) not in struck) for each in matches[:_LISTED_PHRASES]
        )
        caption = "Untick a phrase to leave its words apart."
        if len(matches) > _LISTED_PHRASES:
            caption += f" These are the {_LISTED_PHRASES} commonest of {len(matches):,}; search for others."
        if not self._phrases:
            caption = (
                "No pair passes the score and count." if self.wanted.isChecked() else SETTINGS["phrases"].help
            )
        self._caption.setText(caption)

    def _toggle(self, word: str, is_ticked: bool) -> None:
        self._struck = [other for other in self._struck if phrase_key(other) != phrase_key(word)]
        if not is_ticked:
            self._struck.append(word)
        self.changed.emit()


def _text(phrase: Phrase) -> str:
    figures = f"   ·   {phrase.together:,} times, score {phrase.score:.2f}"
    return phrase.word + (figures if phrase.together else "")


class SpellingPage(QWidget):
    changed = Signal()

    def __init__(self, preview: ReadingPreview) -> None:
        super().__init__()
        self._preview = preview
        merges = "\n".join(preview.settings.merge)
        self.editor = text_box("Spellings to merge", merges, "One pair a line, as in colour=color")
        self.editor.textChanged.connect(self.changed)
        columns = [Column("Word"), Column("Count", ","), Column("Likely meant"), Column("Its count", ",")]
        self.table = Table("Likely scanning errors", columns)
        self.table.doubleClicked.connect(self.merge_selected)
        self._caption = Label(role="muted", wrap=True)
        own = column(Label("Merge", "strong"), self.editor, row(button("Load a list…", self._load), STRETCH))
        suggested = column(
            Label("Likely scanning errors", "strong"),
            self.table,
            row(button("Merge the selected", self.merge_selected), STRETCH),
        )
        self.setLayout(column(row(own, suggested, spacing=12, shares=[2, 3]), self._caption))
        preview.suggested.connect(self._show_suggestions)

    def choices(self) -> dict[str, Any]:
        return {"merge": parse_merges(self.editor.toPlainText(), "Spellings")}

    def show_corpus(self, corpus: Corpus) -> None:
        self._preview.suggest_merges()
        self._show_suggestions()

    def merge_selected(self) -> None:
        rows = [self.table.rows[number] for number in self.table.selected_rows()]
        self._add([f"{wrong}={right}" for wrong, _, right, _ in rows])

    def _load(self) -> None:
        try:
            self._add(self._preview.load_merges(ask_open_paths(self, "Load spellings")))
        except W2VError as error:
            show_message(self, str(error))

    def _add(self, pairs: list[str]) -> None:
        present = set(self.editor.toPlainText().split())
        if new := [pair for pair in pairs if pair not in present]:
            self.editor.appendPlainText("\n".join(new))

    def _show_suggestions(self) -> None:
        found = self._preview.suggestions
        if found is None:
            self._caption.setText("Looking for scanning errors…")
            return
        self.table.set_rows([(s.wrong, s.wrong_count, s.right, s.right_count) for s in found])
        self._caption.setText(
            "Each is one misreading away from a much commoner word. Some are real words, so check them."
            if found
            else "No word looks like a scanning error."
        )
