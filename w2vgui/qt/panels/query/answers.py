"""An answer as bars, what to know before trusting it, and the check of its stability."""

from collections.abc import Mapping
from math import isnan

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QInputDialog, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from w2vgui.analysis.stability import RUNS, WordStability
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import button, column, row, scrolling
from w2vgui.qt.widgets.dialogs import telling_errors
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Index, Table
from w2vgui.vectors.answer import Answer
from w2vgui.vectors.lookup import times
from w2vgui.vectors.query import RARE_COUNT
from w2vgui.workspace.experiments.answer_stability import AnswerStability
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.workspace import Workspace

SHAKY_MARK = "⚠"


def _briefly(score: float) -> str:
    return f"{score:.2f}".replace("0.", ".").replace("1.00", "1").replace("-", "−")


_WORD = Column("Word", word=True)
_COUNT = Column("Count", ",", tip="How often the word occurs in the corpus.")
_COSINE = Column("Cosine", ".3f", bar=True, tip="1 is the same direction, 0 is unrelated.")
_PRODUCT = Column("Score", ".3f", bar=True, bar_end=None, tip="3CosMul's score, which can pass 1.")
_STAYS = Column("Stays", ".0%", tip="The share of retrained models that have the word in a list this long.")
_RANGE = Column(
    "Range",
    "s",
    tip="A 90% interval for the score: how far it might move in another text of this kind.",
    show=lambda ends: "–".join(map(_briefly, ends)),
    exported=("Low", "High"),
)
_ROWS_KEPT = 10
_STABILITY_TIP = f"Train {RUNS} more models on halves of the text, and show which answers stay on the list."
_MOST_NAMED = 6


class Hits(Table):
    def __init__(self) -> None:
        super().__init__("Neighbours", [_WORD, _COUNT, _COSINE])
        self.shaky: set[str] = set()
        self.setItemDelegate(_ShakyMarks(self))
        # Ten answers and their evidence must share a laptop's screen.
        rows, height = self.verticalHeader(), self.fontMetrics().height() + 2
        rows.setMinimumSectionSize(height)
        rows.setDefaultSectionSize(height)

    def sizeHint(self) -> QSize:
        """Notes may take the table's spare room, but never that of its first ten answers."""
        return self.minimumSize()

    def show_answer(
        self, answer: Answer, vocabulary: Vocabulary, checked: Mapping[str, WordStability]
    ) -> None:
        words = [word for word, _ in answer.hits]
        table: dict[Column, list] = {_WORD: words}
        if vocabulary.has_counts:
            table[_COUNT] = [vocabulary.count(word) for word in words]
        table[_PRODUCT if answer.method == "mul" else _COSINE] = [score for _, score in answer.hits]
        if checked:
            table[_STAYS] = [checked[word].share if word in checked else None for word in words]
            table[_RANGE] = [_range(checked[word]) if word in checked else None for word in words]
        self.shaky = {word for word in words if word in checked and checked[word].shaky}
        self.set_rows(list(zip(*table.values(), strict=True)), list(table))
        rows = self.verticalHeader().defaultSectionSize() * min(len(words), _ROWS_KEPT)
        self.setMinimumHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())


def _range(row: WordStability) -> tuple[float, float] | None:
    return None if isnan(row.low) else (row.low, row.high)


class _ShakyMarks(QStyledItemDelegate):
    """A sign as well as a colour, for readers who can't tell the colour."""

    def __init__(self, hits: Hits) -> None:
        super().__init__(hits)
        self._hits = hits

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._hits.shaky and index.sibling(index.row(), 0).data() in self._hits.shaky:
            option.palette.setColor(QPalette.ColorRole.Text, QColor(theme.colours.warning))
            if index.column() == 0:
                option.text = f"{SHAKY_MARK} {option.text}"


class Answers(QWidget):
    min_count_chosen = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._probes = workspace, workspace.part(Probes)
        self.headline, self.counts = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.ranks, self.notes = Label(role="muted", wrap=True), Label(role="warning", wrap=True)
        self.verdict = Label(role="muted", wrap=True)
        tip = f"Leave out words seen fewer than {RARE_COUNT} times. Options undoes it."
        self.hide_rare = button("Hide rare", lambda: self.min_count_chosen.emit(RARE_COUNT), "link", tip)
        self.hits = Hits()
        self.hits.word_clicked.connect(workspace.selection.select_word)
        self._check, self._checked = workspace.part(StabilityCheck), workspace.part(AnswerStability)
        self._checked.changed.connect(self.refresh)
        self.stability = button(
            "", lambda: self._check.cancel() if self._check.running else self._check.start()
        )
        for signal in (
            self._check.changed,
            workspace.training.changed,
            workspace.corpus_changed,
            workspace.selection.answered,
        ):
            signal.connect(self._show_check)
        self._show_check()
        self.pin = button("Pin", self._pin, tip="Follow this query through training, beside the loss.")
        self.keep = button("Keep list…", self._keep, tip="Keep these words, or the selected ones, as a list.")
        self._probes.changed.connect(self._show_pin)
        labels = self.headline, self.counts, self.notes, self.verdict, self.ranks
        for label in labels:
            label.setMinimumWidth(1)  # a very long word is cut off, and doesn't widen the pane
        tools = row(self.stability, self.pin, self.keep)
        heading = row(self.headline, self.hide_rare, shares=[1])
        self._page = page = column(heading, self.counts, self.hits, *labels[2:], spacing=4, shares=[0, 0, 1])
        self._area = scrolling(page)
        self.setLayout(column(self._area, tools, spacing=4))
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
        self.hits.show_answer(answer, embedding.vocabulary, self._checked.rows)
        has_rare = any(0 < embedding.vocabulary.count(word) < RARE_COUNT for word, _ in answer.hits)
        self.hide_rare.setVisible(has_rare and answer.kind not in ("odd", "similarity"))
        ranks = ", ".join(
            f"{word}\xa0#{rank:,}\xa0({score:.2f})" for word, rank, score in answer.ranks[:_MOST_NAMED]
        )
        own = ranks and f"The query's own words would rank: {ranks}."
        self.ranks.say(f"{answer.order} {own}".strip())
        self.verdict.say(_verdict(self._checked, self._check))
        self.notes.say("\n".join(answer.notes))
        self._page.activate()  # at once, or a note that has grown a line is clipped for a frame
        QCoreApplication.sendEvent(self._area, QEvent(QEvent.Type.LayoutRequest))  # if it needs a taller page
        self._show_pin()

    def _show_check(self) -> None:
        workspace, is_running = self._workspace, self._check.running
        can_press = is_running or (
            bool(workspace.corpus and workspace.snapshot) and workspace.training.is_idle
        )
        self.stability.setEnabled(can_press)
        self.stability.setText("Stop checking" if is_running else "Check stability")
        needs = "" if can_press else " It needs the corpus, and a model that is not still training."
        self.stability.setToolTip(tooltip(_STABILITY_TIP + needs))

    def _show_pin(self) -> None:
        self.pin.setEnabled(self._workspace.snapshot is not None)  # imported vectors have no training
        self.pin.setText("Unpin" if self._workspace.selection.query in self._probes.pinned else "Pin")

    def _pin(self) -> None:
        query = self._workspace.selection.query
        with telling_errors(self._workspace):
            (self._probes.unpin if query in self._probes.pinned else self._probes.pin)(query)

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


def _verdict(checked: AnswerStability, check: StabilityCheck) -> str:
    if not (check.result and (rows := checked.rows)):
        return ""
    shaky = sum(row.shaky for row in rows.values())
    verdict = f"{SHAKY_MARK} {shaky} of {len(rows)} shaky" if shaky else "None shaky"
    others = ", ".join(f"{row.word}\xa0{row.share:.0%}" for row in checked.missed)
    return f"{verdict} ({check.result.summary})." + (others and f" Stable, but not listed: {others}.")


def _counts(answer: Answer, vocabulary: Vocabulary) -> str:
    named = ", ".join(f"{word} {vocabulary.count(word):,}" for word in answer.words[:_MOST_NAMED])
    return f"Counts: {named}{', …' * (len(answer.words) > _MOST_NAMED)}" if vocabulary.has_counts else ""
