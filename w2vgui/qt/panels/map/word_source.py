"""Chooses the words of a plot: the query's, the lassoed region's, one of the user's lists, or typed ones."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from w2vgui.analysis.word_list import joined_words, split_words
from w2vgui.qt.panels.map.view import chooser
from w2vgui.qt.widgets.controls import row
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.workspace import Workspace

_LIST = "list:"


class WordSource(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, automatic: str = "") -> None:
        """`automatic` names a first choice, which gives no words and leaves them to the plot."""
        super().__init__()
        self._workspace, self._state = workspace, workspace.part(MapState)
        self._fixed = {"automatic": automatic} if automatic else {}
        self._fixed |= {
            "answer": "The query and its answers",
            "region": "The lassoed region",
            "typed": "Typed words",
        }
        self.box = chooser("Words to plot", {})
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setMinimumContentsLength(18)
        self.typed = QLineEdit(
            placeholderText="Type or paste words or phrases, with commas between", maxLength=10**6
        )
        self.typed.setAccessibleName("Words to plot, typed")
        self.setLayout(row(self.box))
        self._offer()
        self.box.activated.connect(self.changed)
        self.typed.editingFinished.connect(self._use_typed)
        workspace.lists.changed.connect(self._offer)
        workspace.selection.answered.connect(self._follow_answer)

    @property
    def key(self) -> str:
        return self.box.currentData()

    @property
    def words(self) -> list[str]:
        if self.key.startswith(_LIST):
            return self._workspace.lists.named[self.key.removeprefix(_LIST)]
        answer = self._workspace.selection.answer
        return {
            "answer": [*answer.words, *dict(answer.hits)] if answer else [],
            "region": self._state.picked,
            "typed": split_words(self.typed.text(), self._workspace.latest),
        }.get(self.key, [])

    @property
    def advice(self) -> str:
        """For when there are no words."""
        return {
            "answer": "Click a word on the map, or type a query. Or type the words above.",
            "region": "Under All words, hold Shift and drag around some words, or click a cluster’s name.",
            "typed": "Type the words above, and press Enter.",
        }.get(self.key, "This list is empty.")

    def hold(self) -> None:
        """Keeps the present words, as if they had been typed."""
        self.typed.setText(joined_words(self.words, ", "))
        self.box.setCurrentIndex(self.box.findData("typed"))

    def _offer(self) -> None:
        chosen = self.key
        self.box.clear()
        for key, text in (self._fixed | {_LIST + name: name for name in self._workspace.lists.named}).items():
            self.box.addItem(text, key)
        self.box.setCurrentIndex(max(0, self.box.findData(chosen)))
        self.changed.emit()

    def _use_typed(self) -> None:
        if self.typed.isModified():
            if "\n" in self.typed.text():  # pasted line ends would look like spaces
                self.typed.setText(joined_words(split_words(self.typed.text()), ", "))
            self.typed.setModified(False)
            self.box.setCurrentIndex(self.box.findData("typed") if self.typed.text().strip() else 0)
            self.changed.emit()

    def _follow_answer(self) -> None:
        if self.key == "answer":
            self.changed.emit()
