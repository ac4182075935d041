"""An answer, what to know before trusting it, and what can be done with it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.qt.panels.query.hits import Hits
from w2vgui.qt.panels.query.steadiness import StabilityButton
from w2vgui.qt.widgets.controls import button, column, row, scrolling
from w2vgui.qt.widgets.labels import Label
from w2vgui.vectors.answer import Answer
from w2vgui.vectors.lookup import times
from w2vgui.vectors.notes import RARE_COUNT
from w2vgui.workspace.probes import Probes
from w2vgui.workspace.workspace import Workspace

_MOST_NAMED = 6


class Answers(QWidget):
    min_count_chosen = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._probes = workspace, workspace.part(Probes)
        self.headline, self.counts = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.ranks, self.notes = Label(role="muted", wrap=True), Label(role="warning", wrap=True)
        self.verdict = Label(role="muted", wrap=True)
        self.hide_rare = button(
            "Hide rare",
            lambda: self.min_count_chosen.emit(RARE_COUNT),
            "link",
            f"Leave out words seen fewer than {RARE_COUNT} times. Options undoes it.",
        )
        self.hits = Hits()
        self.hits.word_clicked.connect(workspace.selection.select_word)
        self.stability = StabilityButton(workspace)
        self.stability.rows_changed.connect(self.refresh)
        self.pin = button("Pin", self._pin, tip="Follow this query through training, beside the loss.")
        self.keep = button("Keep list…", self._keep, tip="Keep these words, or the selected ones, as a list.")
        self._probes.changed.connect(self._show_pin)
        labels = self.headline, self.counts, self.ranks, self.verdict, self.notes
        for label in labels:
            label.setMinimumWidth(1)  # a very long word is cut off, and doesn't widen the pane
        tools = row(self.stability, self.pin, self.keep)
        heading = row(self.headline, self.hide_rare)
        heading.setStretch(0, 1)
        self._page = page = column(heading, self.counts, self.hits, *labels[2:], spacing=4)
        page.setStretchFactor(self.hits, 1)
        self.setLayout(column(scrolling(page), tools, spacing=4))
        self.setContentsMargins(0, 0, 0, 6)

    @property
    def words(self) -> list[str]:
        """The selected answers, or else all of them with the word that they are near."""
        answer = self._workspace.selection.answer
        if answer is None:
            return []
        own = answer.words if answer.kind in ("word", "similarity") else []
        selected = [self.hits.rows[i][0] for i in self.hits.selected_rows()]
        return selected or list(dict.fromkeys([*own, *(word for word, _ in answer.hits)]))

    def refresh(self) -> None:
        answer, embedding = self._workspace.selection.answer, self._workspace.embedding
        if answer is None or embedding is None:
            return
        self.headline.setText(_headline(answer, embedding.vocabulary))
        self.counts.say("" if answer.kind in ("word", "odd") else _counts(answer, embedding.vocabulary))
        self.hits.show_answer(answer, embedding.vocabulary, self.stability.rows)
        has_rare = any(0 < embedding.vocabulary.count(word) < RARE_COUNT for word, _ in answer.hits)
        self.hide_rare.setVisible(has_rare and answer.kind not in ("odd", "similarity"))
        ranks = ", ".join(
            f"{word}\xa0#{rank:,}\xa0({score:.2f})" for word, rank, score in answer.ranks[:_MOST_NAMED]
        )
        self.ranks.say(ranks and f"The query's own words would rank: {ranks}.")
        self.verdict.say(self.stability.summary)
        self.notes.say("\n".join(answer.notes))
        self._page.activate()  # at once, or a note that has grown a line is clipped for a frame
        self._show_pin()

    def _show_pin(self) -> None:
        self.pin.setEnabled(self._workspace.snapshot is not None)  # imported vectors have no training
        self.pin.setText("Unpin" if self._workspace.selection.query in self._probes.pinned else "Pin")

    def _pin(self) -> None:
        query = self._workspace.selection.query
        try:
            (self._probes.unpin if query in self._probes.pinned else self._probes.pin)(query)
        except W2VError as error:
            self._workspace.tell(str(error))

    def _keep(self) -> None:
        selection, lists = self._workspace.selection, self._workspace.lists
        words = self.words  # taken now: while the name is typed, training goes on
        ask = f"A name for these {len(words):,} words. If a list has that name, they are added to it."
        name, agreed = QInputDialog.getText(self, "Keep as a list", ask, text=selection.query[:40])
        if agreed and (name := name.strip()):
            lists.keep(name, list(dict.fromkeys([*lists.named.get(name, []), *words])))


def _headline(answer: Answer, vocabulary: Vocabulary) -> str:
    first = answer.hits[0][0] if answer.hits else "?"
    if answer.similarity:
        cosine, angle, dot = answer.similarity
        return f"Cosine {cosine:.3f}, angle {angle:.1f}°, dot product {dot:.3f}"
    if answer.analogy:
        a, b, c = answer.analogy
        return f"{a} is to {b} as {c} is to {first}"
    if answer.kind == "odd":
        return f"The odd one out is “{first}”"
    if answer.kind == "word":
        count = vocabulary.count(answer.words[0])
        return f"Nearest to “{answer.words[0]}”" + (f", seen {times(count)}" if count else "")
    return "Nearest to the sum"


def _counts(answer: Answer, vocabulary: Vocabulary) -> str:
    named = ", ".join(f"{word} {vocabulary.count(word):,}" for word in answer.words[:_MOST_NAMED])
    return f"Counts: {named}{', …' * (len(answer.words) > _MOST_NAMED)}" if vocabulary.has_counts else ""
