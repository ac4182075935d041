"""The card beside the map that lists a lassoed region or a cluster."""

from PySide6.QtWidgets import QLineEdit, QWidget

from w2vgui.core.wording import number_of
from w2vgui.qt.panels.query.documents import show_documents
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.workspace import Workspace

_COLUMNS = (Column("Word", word=True), Column("Count", ","))


class RegionCard(QWidget):
    def __init__(self, workspace: Workspace, state: MapState) -> None:
        super().__init__()
        self._workspace, self._state = workspace, state
        self._words: list[str] | None = None
        self._title = Label(role="strong")
        self.table = Table("Words of the region", _COLUMNS)
        self.name = QLineEdit(placeholderText="Name of a list")
        self.name.setAccessibleName("Name of the new list")
        self.keep = button("Keep", self._keep, tip="Keep these words as a list")
        self.alone = button("Lay out alone", lambda: state.choose(only=tuple(state.picked)), "link")
        self.documents = button("Documents…", lambda: show_documents(workspace, state.picked, self), "link")
        heading = row(self._title, STRETCH, button("Close", lambda: state.pick([]), "link"))
        offers = row(self.alone, STRETCH, self.documents)
        self.setLayout(column(heading, self.table, row(self.name, self.keep), offers, margin=6, spacing=4))
        self.setFixedWidth(self.sizeHint().boundedTo(self.minimumSizeHint()).width() + 16)
        self.table.word_clicked.connect(workspace.selection.select_word)
        self.name.returnPressed.connect(self._keep)

    def refresh(self) -> None:
        words, latest = self._state.picked, self._workspace.latest
        self.setVisible(bool(words))
        self.documents.setEnabled(self._workspace.corpus is not None)
        if words is self._words or latest is None:
            return
        self._words, vocabulary = words, latest.vocabulary
        self._title.setText(number_of(len(words), "word"))
        counts = list(map(vocabulary.count, words))
        self.table.set_rows(list(zip(words, counts, strict=True)), _COLUMNS[: 1 + vocabulary.has_counts])
        self.name.setText(", ".join(words[:2]))

    def _keep(self) -> None:
        lists = self._workspace.lists
        name = lists.free_name(self.name.text().strip() or "List")
        lists.keep(name, self._state.picked)
        self._workspace.announced.emit(
            f"Kept {number_of(len(self._state.picked), 'word')} as the list “{name}”"
        )
