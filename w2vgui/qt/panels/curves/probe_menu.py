"""Pins and unpins probes."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.qt.widgets.labels import literal
from w2vgui.workspace.evaluation import Evaluation
from w2vgui.workspace.probes import Probes
from w2vgui.workspace.workspace import Workspace

_EXAMPLES = """What should be followed through the training?

king    the cosine of its nearest word, and its trail on the map
king, queen    the cosine of the pair
king - man + woman = queen    the rank of queen among the answers"""


class ProbeMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("Probes", parent)
        self._workspace, self._probes = workspace, workspace.part(Probes)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        self.addAction("&Pin a word, pair or analogy…", self._ask)
        if self._probes.pinned:
            self.addSeparator()
        for text in self._probes.pinned:
            self.addAction(f"Unpin {literal(text)}", partial(self._probes.unpin, text))
        evaluation = self._workspace.part(Evaluation)
        if evaluation.track:
            self.addAction(f"Remove {literal(evaluation.track.name)}", partial(evaluation.follow, None))

    def _ask(self) -> None:
        query = self._workspace.selection.query
        text, accepted = QInputDialog.getText(self.parentWidget(), "Pin a probe", _EXAMPLES, text=query)
        if accepted and text.strip():
            try:
                self._probes.pin(text.strip())
            except W2VError as error:
                self._workspace.tell(str(error))
