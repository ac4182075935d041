"""The line in which a query is typed."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView

from w2vgui.core.vocabulary import Vocabulary
from w2vgui.vectors.lookup import completions
from w2vgui.vectors.query import quoted

_OFFERS = 8
_SEPARATORS = frozenset(' \t(),:?*×"“”')
_INNER_SIGNS = frozenset("-+/−–")
_QUOTES = '"“”'


class QueryEntry(QLineEdit):
    """Completes the word before the cursor. Enter asks what is typed, unless an offer is highlighted."""

    asked = Signal(str)

    def __init__(self, vocabulary: Callable[[], Vocabulary | None]) -> None:
        super().__init__(placeholderText="A word, or king - man + woman")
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
