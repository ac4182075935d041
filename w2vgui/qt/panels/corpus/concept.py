"""Grows a word list: suggestions to accept or reject, and the check of an axis."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from w2vgui.analysis.evidence import Passage
from w2vgui.api.concepts import check_axis, suggest
from w2vgui.api.model import Model
from w2vgui.core.progress import Progress
from w2vgui.findings.finding import Cell, Finding
from w2vgui.qt.panels.query.reader import Reader, TextView, muted, paragraph, passage_link
from w2vgui.qt.widgets.controls import STRETCH, button, column, row, timer
from w2vgui.qt.widgets.inputs import picker, refill
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.jobs import message_of
from w2vgui.workspace.workspace import Workspace

_SUGGESTING, _CHECKING = "suggesting words", "checking an axis"
_SHOWN, _TYPING_MILLISECONDS = 12, 250
_NO_LIST = "no other list"
_COLUMNS = (Column("Suggestion"), Column("Cosine", ".2f", bar=True), Column("Count", ","))
_ACCEPTING = (Qt.Key.Key_Y, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_REJECTING = (Qt.Key.Key_N, Qt.Key.Key_Delete)
_UNDOING = (Qt.Key.Key_U, Qt.Key.Key_Backspace)
_START = "Type a few words on the left, and more will be suggested here."


class _Offer(NamedTuple):
    word: str
    cosine: Cell
    uses: Cell
    passage: Passage | None


class _Suggestions(Table):
    def __init__(self) -> None:
        super().__init__("Suggestions", _COLUMNS)
        self.keys: dict[int, Callable[[], None]] = {}
        self.setSortingEnabled(False)
        self.setSelectionMode(Table.SelectionMode.SingleSelection)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pressed := self.keys.get(event.key()):
            pressed()
        else:
            super().keyPressEvent(event)


class ConceptBuilder(QWidget):
    """The list belongs to its owner, who gives `words` and follows the two signals."""

    added = Signal(str)
    taken_back = Signal(str)

    def __init__(self, workspace: Workspace, words: Callable[[], list[str]], name: str) -> None:
        super().__init__()
        self._workspace, self._words = workspace, words
        self._offers: list[_Offer] = []
        self._decided: list[tuple[_Offer, bool]] = []  # with whether it was accepted
        self._advice = ""  # shown in place of a passage
        self.table, self.passage = _Suggestions(), TextView("Passage of the suggestion")
        self.passage.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 16)
        accept, reject = partial(self.decide, True), partial(self.decide, False)
        self.accept, self.reject = button("Accept (Y)", accept), button("Reject (N)", reject)
        self.undo = button("Undo (U)", self.take_back)
        for keys, pressed in ((_ACCEPTING, accept), (_REJECTING, reject), (_UNDOING, self.take_back)):
            self.table.keys |= dict.fromkeys(keys, pressed)
        for each in (self.accept, self.reject, self.undo):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a click leaves the keys working
        self.against = picker("Opposite list", 10)
        self.against.setToolTip(tooltip("Two lists make an axis. Those of one length are paired in order."))
        refill(self.against, [_NO_LIST, *(other for other in workspace.lists.named if other != name)], "")
        self.verdict, self.warning = Label(wrap=True), Label(role="warning", wrap=True)
        buttons = row(self.accept, self.reject, self.undo, STRETCH)
        axis = row(Label("Axis against"), self.against, shares=[0, 1])
        self.setLayout(
            column(self.table, self.passage, buttons, axis, self.verdict, self.warning, shares=[1])
        )
        self._typing = timer(self, _TYPING_MILLISECONDS, self.refresh, once=True)
        self.table.selectionModel().selectionChanged.connect(self._show_passage)
        self.table.doubleClicked.connect(lambda _: accept())
        self.passage.chosen.connect(self._read)
        self.against.currentIndexChanged.connect(lambda _: self.refresh())
        self._show([], "Looking for words…")
        self._show_axis(None)
        self.refresh()

    @property
    def opposite(self) -> list[str]:
        return (
            self._workspace.lists.named.get(self.against.currentText(), [])
            if self.against.currentIndex()
            else []
        )

    @property
    def _current(self) -> _Offer | None:
        return next((self._offers[at] for at in self.table.selected_rows() if at < len(self._offers)), None)

    def words_edited(self) -> None:
        self._typing.start()

    def decide(self, is_accepted: bool) -> None:
        if offer := self._current:
            at = self._offers.index(offer)
            self._decided.append((offer, is_accepted))
            self._show([*self._offers[at + 1 :], *self._offers[:at]])
            if is_accepted:
                self.added.emit(offer.word)
            self.refresh(keep_current=True)

    def take_back(self) -> None:
        if self._decided:
            offer, was_accepted = self._decided.pop()
            self._show([offer, *self._offers])
            if was_accepted:
                self.taken_back.emit(offer.word)
            self.refresh(keep_current=True)

    def refresh(self, keep_current: bool = False) -> None:
        """After a key the current word stays, or the next key would judge one that was never seen."""
        self.stop()
        words, opposite, jobs = self._words(), self.opposite, self._workspace.jobs
        if not words or self._workspace.latest is None:
            self._show([], _START)
            self._show_axis(None)
            return
        model, rejected = (
            FrozenModel(self._workspace),
            [offer.word for offer, kept in self._decided if not kept],
        )
        work = partial(_offers_for, model, words, [*rejected, *opposite])
        receive = self._show_after_current if keep_current else self._show
        jobs.start(_SUGGESTING, None, work, receive, lambda error: self._show([], message_of(error)))
        if opposite:
            jobs.start(
                _CHECKING,
                None,
                lambda _: check_axis(model, words, opposite),
                self._show_axis,
                lambda error: self._show_axis(None, message_of(error)),
            )
        else:
            self._show_axis(None)

    def stop(self) -> None:
        self._typing.stop()
        for key in (_SUGGESTING, _CHECKING):
            self._workspace.jobs.cancel(key)

    def _show_after_current(self, offers: list[_Offer]) -> None:
        current = self._current
        self._show([current, *(each for each in offers if each.word != current.word)] if current else offers)

    def _show(self, offers: list[_Offer], advice: str = "") -> None:
        self._offers, self._advice = offers[:_SHOWN], advice
        self.table.set_rows([offer[:3] for offer in self._offers])
        if offers:
            self.table.select_row(0)
        for each in (self.accept, self.reject):
            each.setEnabled(bool(offers))
        self.undo.setEnabled(bool(self._decided))
        self._show_passage()

    def _show_passage(self) -> None:
        line, advice = self._current and self._current.passage, self._advice
        self.passage.show_page(lambda: passage_link(0, line) if line else paragraph(muted(advice)))

    def _show_axis(self, axis: Finding | None, problem: str = "") -> None:
        self.verdict.say(axis.verdict if axis else "")
        self.warning.say(" ".join(axis.notes) if axis else problem)

    def _read(self) -> None:
        if (offer := self._current) and offer.passage and (corpus := self._workspace.corpus):
            Reader(corpus, offer.passage.document, offer.passage.passage, [offer.word], self).show()


def _offers_for(model: Model, words: list[str], rejected: list[str], progress: Progress) -> list[_Offer]:
    found = suggest(model, words, reject=rejected, n=_SHOWN, progress=progress)
    lines: list[Passage | None] = [*found.passages] or [None] * len(found)
    return [
        _Offer(str(word), cosine, uses, line)
        for (word, cosine, uses, *_), line in zip(found.finding.table.rows, lines, strict=True)
    ]
