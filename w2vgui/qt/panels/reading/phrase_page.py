"""The phrases that were found, any of which can be struck out."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.spelling import fold
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.phrases import Phrase, phrase_key
from w2vgui.qt.panels.reading.editors import SETTINGS, described, switch
from w2vgui.qt.widgets.check_list import CheckList
from w2vgui.qt.widgets.controls import STRETCH, column, row
from w2vgui.qt.widgets.labels import Label

_LISTED = 500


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
        self.search = QLineEdit(placeholderText="Find a phrase", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a phrase")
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
        self.list.fill((each.word, _text(each), fold(each.word) not in struck) for each in matches[:_LISTED])
        caption = "Untick a phrase to leave its words apart."
        if len(matches) > _LISTED:
            caption += f" These are the {_LISTED} commonest of {len(matches):,}; search for others."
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
