"""Chapter 1."""

from PySide6.QtWidgets import QLayout

from w2vgui.core.errors import W2VError
from w2vgui.lesson.company import CompanyExample, contexts_of, overlap, pairs_of, words_of
from w2vgui.lesson.notation import read_sentences
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table


class CompanyDemo(Demo[CompanyExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.count, self.verdict = Label(role="strong"), readout("strong")
        self.pairs = Table("Pairs", [Column("Word"), Column("Context")])
        self.contexts = Table("Contexts of the two words", [])
        words = row(editors.choice("first"), editors.choice("second"))
        sides = column(self.count, self.pairs), column(words, self.verdict, self.contexts)
        return column(editors.lines("text"), editors.slider("window")), row(*sides, spacing=12, shares=[2, 3])

    def draw(self) -> None:
        example = self.example
        sentences = read_sentences(example.text)
        if not (pairs := pairs_of(sentences, example.window)):
            raise W2VError("Type a sentence of at least two words.")
        self.count.setText(f"{len(pairs)} pairs")
        self.pairs.set_rows(pairs)

        words = words_of(sentences)
        first = self.editors.offer("first", words, example.first)
        second = self.editors.offer("second", words, example.second, otherwise=-1)
        both = overlap(sentences, example.window, first, second)
        counts = contexts_of(sentences, example.window)
        self.verdict.setText(f"They share {len(both.shared)} of their {both.total} contexts.")
        rows = [
            (word, counts[first][word] or None, counts[second][word] or None, "✓" * (word in both.shared))
            for word in (*both.shared, *both.only_first, *both.only_second)
        ]
        counted = [Column(word, "d", bar=True, bar_end=None) for word in (first, second)]
        self.contexts.set_rows(rows, [Column("Context"), *counted, Column("Shared", "s")])
