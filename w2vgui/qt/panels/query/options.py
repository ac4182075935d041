"""How a query is answered: how many words, by which method, and from among which."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QWidget

from w2vgui.qt.widgets.controls import picker
from w2vgui.qt.widgets.fold import Fold
from w2vgui.qt.widgets.labels import literal, tooltip
from w2vgui.vectors.query import METHODS
from w2vgui.workspace.workspace import Workspace

_TITLE = "Options"


class QueryOptions(Fold):
    """Its title names whatever narrows the search, so that a folded option can't mislead."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_TITLE, QWidget())
        self._workspace = workspace
        self.count = QSpinBox(minimum=1, maximum=1000, value=workspace.selection.options.n)
        self.method, self.within = QComboBox(), picker("Search within")
        self.min_count = QSpinBox(minimum=1, maximum=10**9)
        for key, name in METHODS.items():
            self.method.addItem(name, key)
        self.header.setMinimumWidth(1)
        form = QFormLayout(self.content)
        form.setContentsMargins(0, 0, 0, 4)
        form.setVerticalSpacing(4)
        for label, field, tip in (
            ("Answers", self.count, "How many words to list."),
            (
                "Method",
                self.method,
                "3CosAdd adds the cosines with a query's words; 3CosMul multiplies them.",
            ),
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
        self.method.currentIndexChanged.connect(self._apply)
        self.within.currentIndexChanged.connect(self._apply)
        workspace.lists.changed.connect(self._follow_lists)

    def _offer_lists(self) -> None:
        chosen = self.within.currentData()
        self.within.blockSignals(True)
        self.within.clear()
        self.within.addItem("All words", None)
        for name in self._workspace.lists.named:
            self.within.addItem(name, name)
        self.within.setCurrentIndex(max(0, self.within.findData(chosen)))
        self.within.blockSignals(False)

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
        )
        changes = [self.method.currentText()] * (self.method.currentIndex() > 0)
        changes += [f"count ≥ {least:,}"] * (least > 1) + [f"within {name}"] * (name is not None)
        self.header.setText(literal(f"{_TITLE}: {', '.join(changes)}" if changes else _TITLE))
