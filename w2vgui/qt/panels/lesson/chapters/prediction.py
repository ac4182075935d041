"""Chapter 3."""

from PySide6.QtWidgets import QLayout, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.lesson.company import context_positions
from w2vgui.lesson.notation import number, read_sentences, small
from w2vgui.lesson.prediction import PredictionExample, Term, loss, predictions, product, whole_text
from w2vgui.qt.panels.lesson.demo import Demo, readout
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table

_COPIES = [1, 2, 3, 5, 10, 20, 50, 100, 1000, 10_000, 100_000, 1_000_000]
_PAIRS = Column("Pairs", "s", show=lambda cell: "{}/{}".format(*cell), exported=("Pairs", "Out of"))


class PredictionDemo(Demo[PredictionExample]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.sentence, self.whole = Label(role="heading", wrap=True), readout()
        self.cbow, self.skipgram = _Side("CBOW"), _Side("Skip-gram")
        moves = button("◂ Centre", lambda: self._move(-1)), button("Centre ▸", lambda: self._move(1))
        steering = row(editors.slider("window"), STRETCH, *moves, shares=[4])
        sides = row(self.cbow, self.skipgram, spacing=12, shares=[1, 1])
        results = column(self.sentence, sides, editors.slider("copies", _COPIES), self.whole, shares=[0, 1])
        return column(editors.lines("text", 3), steering), results

    def draw(self) -> None:
        example = self.example
        sentences = read_sentences(example.text)
        if not sentences:
            raise W2VError("Type a sentence of at least two words.")
        words = sentences[0]
        self._length, self._position = len(words), min(example.position, len(words) - 1)
        cbow, skipgram = predictions(sentences, example.window, self._position)
        self.cbow.show_terms(cbow)
        self.skipgram.show_terms(skipgram)
        seen = {i: words[i] for i in context_positions(len(words), self._position, example.window)}
        seen[self._position] = f"[ {words[self._position]} ]"
        shown = [seen[i] for i in sorted(seen)]
        self.sentence.setText(
            "  ".join([*"…" * (min(seen) > 0), *shown, *"…" * (max(seen) < len(words) - 1)])
        )

        terms = whole_text(sentences, example.window)
        chance = product(terms) ** example.copies
        self.whole.setText(
            f"Skip-gram on all {len(terms) * example.copies:,} pairs: the product is "
            f"{small(chance) if chance else '0, too small for the computer to hold'}.\n"
            f"The sum of −ln P is {number(loss(terms) * example.copies, 1)}."
        )

    def _move(self, step: int) -> None:
        if self.results.isVisible():
            self.edit(position=(self._position + step) % self._length)


class _Side(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.table = Table(name, [Column(name), _PAIRS, Column("−ln P", ".2f")])
        self.total = readout("strong")
        self.setLayout(column(self.table, self.total))

    def show_terms(self, terms: list[Term]) -> None:
        self.table.set_rows(
            [(f"P({t.predicted} | {t.given})", (t.count, t.total), abs(loss([t]))) for t in terms]
        )
        self.total.setText(f"product = {small(product(terms))}\nloss = {number(loss(terms), 2)}")
