"""Asking: the line in which a query is typed, its options, and the examples to try."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QFormLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QSpinBox,
    QWidget,
)

from w2vgui.analysis.examples import example_queries
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.qt.widgets.controls import STRETCH, Fold, button, column, scrolling
from w2vgui.qt.widgets.inputs import picker
from w2vgui.qt.widgets.labels import Label, literal, tooltip
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lookup import UnknownWord, completions
from w2vgui.vectors.parser import quoted
from w2vgui.vectors.query import METHODS
from w2vgui.vectors.ranking import RANKS
from w2vgui.workspace.workspace import Workspace

_OFFERS = 8
_SEPARATORS = frozenset(' \t(),:?*×"“”')
_INNER_SIGNS = frozenset("-+/−–")
_QUOTES = '"“”'
_TITLE = "Options"
_METHOD_TIP = "3CosAdd adds the cosines with a query's words; 3CosMul multiplies them."
_RANK_TIP = (
    "A rare word is often near by chance, so with care it needs a higher cosine to make the list. "
    "3CosMul, and vectors that came with no counts, are always ranked by their scores."
)
_JOB = "example queries"
_MOST_OFFERS = 9
_STAGES = (0.03, 0.3)  # of a run. Examples chosen before the first rest on chance.
_FORMS = (
    "Ask for a word, or for a sum with weights and parentheses. a : b :: c : ? is an analogy. "
    "Two words with a comma between give their similarity; three or more, the odd one out. "
    'Put a word with signs in quotes: "c++". '
    "A phrase, a sentence or a wildcard such as tax* finds passages."
)
_NO_MODEL = "Open a text and press Train, or open a project or a vector file. Then click a word on the map."
_UNTRAINED = "Press Train, then click a word on the map or type one above. Passages can be looked up already."


class QueryEntry(QLineEdit):
    """Completes the word before the cursor. Enter asks what is typed, unless an offer is highlighted."""

    asked = Signal(str)
    left_downwards = Signal()

    def __init__(self, vocabulary: Callable[[], Vocabulary | None]) -> None:
        super().__init__(placeholderText="A word, or a sum of words")
        self.setAccessibleName("Query")
        self.setClearButtonEnabled(True)
        self._vocabulary = vocabulary
        self._start = 0
        self.offers = QStringListModel(self)
        self._completer = QCompleter(self.offers, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_OFFERS)
        self._completer.activated.connect(self._complete_and_ask)
        self.popup = QListView()
        self.popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._completer.setPopup(self.popup)
        self.popup.setAccessibleName("Completions")
        self.textEdited.connect(self._offer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_offering = self.popup.isVisible()
        current = self.popup.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.popup.hide()
            if is_offering and self.popup.selectionModel().hasSelection():
                self._complete(current.data())
            self.asked.emit(self.text())
        elif event.key() == Qt.Key.Key_Down and not is_offering:
            self.left_downwards.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab takes an offer without asking, so that the query can go on."""
        if not (forward and self.popup.isVisible()):
            return super().focusNextPrevChild(forward)
        self._complete(self.offers.stringList()[max(0, self.popup.currentIndex().row())])
        self.popup.hide()
        return True

    def _offer(self, text: str) -> None:
        vocabulary = self._vocabulary()
        self._start, words = offers_for(vocabulary, text[: self._cursor()]) if vocabulary else (0, [])
        self.offers.setStringList(words)
        if words:
            self._completer.complete()
            self.popup.selectionModel().clear()
        else:
            self.popup.hide()
        if not text:
            self.asked.emit("")

    def _complete(self, word: str) -> None:
        head, tail = self.text()[: self._start], self.text()[self._cursor() :]
        if sum(map(head.count, _QUOTES)) % 2:
            head, tail = head[:-1], tail.removeprefix('"')
        self.setText(head + quoted(word) + tail)
        self.setCursorPosition(len((head + quoted(word)).encode("utf-16-le")) // 2)

    def _complete_and_ask(self, word: str) -> None:
        self._complete(word)
        self.asked.emit(self.text())

    def _cursor(self) -> int:
        """Qt counts UTF-16 units, of which an emoji has two."""
        return len(self.text().encode("utf-16-le")[: 2 * self.cursorPosition()].decode("utf-16-le"))


def offers_for(vocabulary: Vocabulary, typed: str) -> tuple[int, list[str]]:
    """Where the last word starts, and its completions. In `e-m` that may be e-mail, or else man."""
    run = max((i + 1 for i, letter in enumerate(typed) if letter in _SEPARATORS), default=0)
    for start in (run, *(i + 1 for i in range(run, len(typed)) if typed[i] in _INNER_SIGNS)):
        prefix = typed[start:]
        if set(prefix) - _INNER_SIGNS and (words := completions(vocabulary, prefix, _OFFERS)):
            return start, [] if words == [prefix] else words
    return run, []


class QueryOptions(Fold):
    """Its title names whatever narrows the search, so that a folded option can't mislead."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_TITLE, QWidget())
        self._workspace = workspace
        self.count = QSpinBox(minimum=1, maximum=1000, value=workspace.selection.options.n)
        self.method, self.rank, self.within = QComboBox(), QComboBox(), picker("Search within")
        self.min_count = QSpinBox(minimum=1, maximum=10**9)
        for menu, names in ((self.method, METHODS), (self.rank, RANKS)):
            for key, name in names.items():
                menu.addItem(name, key)
            menu.currentIndexChanged.connect(self._apply)
        self.header.setMinimumWidth(1)
        form = QFormLayout(self.content)
        form.setContentsMargins(0, 0, 0, 4)
        form.setVerticalSpacing(4)
        for label, field, tip in (
            ("Answers", self.count, "How many words to list."),
            ("Method", self.method, _METHOD_TIP),
            ("Ranking", self.rank, _RANK_TIP),
            ("Search within", self.within, "Answer only with the words of one of your lists."),
            ("Minimum count", self.min_count, "Leave out words that were seen fewer times than this."),
        ):
            field.setAccessibleName(label)
            field.setToolTip(tooltip(tip))
            form.addRow(label, field)
        for box in (self.count, self.min_count):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._apply)
        self._offer_lists()
        self.within.currentIndexChanged.connect(self._apply)
        workspace.lists.changed.connect(self._follow_lists)

    def _offer_lists(self) -> None:
        chosen = self.within.currentData()
        with QSignalBlocker(self.within):
            self.within.clear()
            self.within.addItem("All words", None)
            for name in self._workspace.lists.named:
                self.within.addItem(name, name)
            self.within.setCurrentIndex(max(0, self.within.findData(chosen)))

    def _follow_lists(self) -> None:
        was_narrowed = self.within.currentIndex() > 0
        self._offer_lists()
        if was_narrowed:
            self._apply()

    def _apply(self) -> None:
        name, least = self.within.currentData(), self.min_count.value()
        self._workspace.selection.set_options(
            n=self.count.value(),
            method=self.method.currentData(),
            within=self._workspace.lists.named.get(name),
            min_count=least,
            rank=self.rank.currentData(),
        )
        changes = [self.method.currentText()] * (self.method.currentIndex() > 0)
        changes += ["by cosine"] * (self.rank.currentIndex() > 0)
        changes += [f"count ≥ {least:,}"] * (least > 1) + [f"within {name}"] * (name is not None)
        self.header.setText(literal(f"{_TITLE}: {', '.join(changes)}" if changes else _TITLE))


class Prompts(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.reason = Label(role="heading", wrap=True), Label(wrap=True)
        self.lead, self.forms = Label(role="muted", wrap=True), Label(_FORMS, "muted", wrap=True)
        self._queries: list[str] = []
        self._links = [button("", partial(self._ask, i), "link") for i in range(_MOST_OFFERS)]
        for link in self._links:
            link.setMinimumWidth(1)
            link.setAutoDefault(True)  # so that Enter presses it
        offers = column(*self._links, spacing=0)
        page = column(self.title, self.reason, self.lead, offers, self.forms, STRETCH, spacing=8)
        self.setLayout(column(scrolling(page)))
        self._examples: list[str] = []
        self._stage: object = None
        workspace.model_replaced.connect(self._drop_examples)

    @property
    def offers(self) -> list[QPushButton]:
        return self._links[: len(self._queries)]

    def refresh(self) -> None:
        workspace = self._workspace
        error = workspace.selection.error
        if workspace.embedding is None:
            self._say("No vectors yet", _NO_MODEL if workspace.corpus is None else _UNTRAINED)
        elif isinstance(error, UnknownWord):
            close = [(word, self._corrected(error.word, word)) for word in error.suggestions]
            self._say("No vector for that word", error.reason, "Close spellings:", close)
        elif error:
            self._say("No answer", str(error))
        else:
            examples = [(query, query) for query in self._examples_for(workspace.embedding)]
            self._say("Explore the words", "", "Click a word on the map, or try one of these:", examples)
        self.forms.setVisible(workspace.embedding is not None and not isinstance(error, UnknownWord))

    def _examples_for(self, embedding: Embedding) -> list[str]:
        """Chosen only a few times in a run, so that they don't move under the pointer."""
        workspace, snapshot = self._workspace, self._workspace.snapshot
        stage = (
            workspace.training.is_idle,
            bisect(_STAGES, snapshot.status.first_run_share if snapshot else 1),
        )
        if stage != self._stage and workspace.moment is None:
            self._stage = stage
            workspace.jobs.start(_JOB, None, lambda _: example_queries(embedding), self._take_examples)
        return self._examples

    def _take_examples(self, examples: list[str]) -> None:
        self._examples = examples
        self.refresh()

    def _drop_examples(self) -> None:
        self._workspace.jobs.cancel(_JOB)
        self._stage = None
        self._take_examples([])

    def _corrected(self, wrong: str, right: str) -> str:
        whole = rf'["“]?(?<!\w){re.escape(wrong)}(?!\w)["”]?'
        query, changes = re.subn(whole, lambda _: quoted(right), self._workspace.selection.query)
        return query if changes else quoted(right)

    def _say(self, title: str, reason: str, lead: str = "", offers: Sequence[tuple[str, str]] = ()) -> None:
        """Each offer is its label and its query."""
        self.title.setText(title)
        self.reason.say(reason)
        self.lead.say(lead if offers else "")
        self._queries = [query for _, query in offers]
        for i, link in enumerate(self._links):
            link.setVisible(i < len(offers))
            link.setText(literal(offers[i][0]) if i < len(offers) else "")

    def _ask(self, index: int) -> None:
        self._workspace.selection.select(self._queries[index])
