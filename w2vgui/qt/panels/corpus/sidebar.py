"""Stacks the parts of the left side. The training's buttons never scroll out of sight."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from w2vgui.qt.commands import Commands
from w2vgui.qt.panels.corpus.facts import CorpusFacts, FrequentWords
from w2vgui.qt.panels.corpus.lists import ListsPanel
from w2vgui.qt.panels.corpus.training import TrainingControls, TrainingSettings
from w2vgui.qt.widgets.controls import STRETCH, Fold, column, scrolling
from w2vgui.workspace.workspace import Workspace

_ALL_THE_ROOM = 1000


class Sidebar(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName("Corpus and training")
        self.setMinimumWidth(250)
        self.facts = CorpusFacts(workspace, commands)
        self.settings = TrainingSettings(workspace)
        self.training = TrainingControls(workspace, commands, self.settings)
        self.frequent = FrequentWords(workspace)
        self.lists = ListsPanel(workspace)
        self.export_actions = [self.lists.export_action]
        frequent = Fold("Most frequent words", self.frequent, is_open=True)
        folded = column(self.settings, self.lists, frequent, STRETCH, shares=[0, 0, _ALL_THE_ROOM])
        frequent.header.toggled.connect(
            lambda is_open: folded.setStretchFactor(frequent, _ALL_THE_ROOM * is_open)
        )
        folded.setContentsMargins(12, 0, 12, 12)
        self._area = scrolling(folded)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(
            column(column(self.facts, self.training, margin=12, spacing=10), self._area, spacing=0)
        )
