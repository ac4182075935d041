"""Chooses what to compare: parts of the corpus, or another corpus or model."""

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.corpus.grouping import groupings
from w2vgui.experiments.splitting import MAX_PARTS, part_names, ways_to_split
from w2vgui.qt.widgets.controls import STRETCH, button, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_folder, ask_open_paths
from w2vgui.qt.widgets.inputs import line_edit, picker
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.workspace.experiments.compare import Comparing
from w2vgui.workspace.workspace import Workspace

_JOB = "listing the parts"


class Chooser(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._comparing = workspace, workspace.part(Comparing)
        self.by, self.first, self.second = (
            picker(name, 16) for name in ("Split by", "First part", "Second part")
        )
        tip = "Optional: the dates or numbers at which a new period starts."
        self.at = line_edit("Cut at", "1900, 1950", tip=tip)
        self.at.setMaximumWidth(130)
        self.rank = button(
            "Compare", self._rank, "primary", "Rank the words whose use differs between the two."
        )
        self.follow = button(
            "All parts", self._follow, tip="Follow a word's frequency and neighbours through them."
        )
        self.other = self.other_button()
        self.stop = button("Stop", self._comparing.cancel)
        self.problem = Label(role="muted", wrap=True)
        self._cutting = holder(row(Label("cut at"), self.at))
        self._splitting = holder(row(Label("Split by"), self.by, self._cutting))
        self._parts = holder(row(self.first, Label("and"), self.second, self.rank, self.follow, STRETCH))
        self.setLayout(
            column(row(self._splitting, STRETCH, self.stop, self.other), self._parts, self.problem)
        )
        self.by.currentIndexChanged.connect(self.at.clear)
        self.by.currentIndexChanged.connect(self._list_parts)
        self.at.textChanged.connect(self._list_parts)
        for choice in (self.first, self.second):
            choice.currentIndexChanged.connect(self._enable)
        workspace.corpus_changed.connect(self._list_ways)
        self._comparing.changed.connect(self._enable)
        self._list_ways()

    def other_button(self) -> QPushButton:
        made = QPushButton("Compare with…  ")
        made.setToolTip(tooltip("Another corpus, a project or a vector file."))
        menu = QMenu(made)
        menu.addAction("Another corpus or model…", self._choose_files)
        menu.addAction("A folder of text…", self._choose_folder)
        made.setMenu(menu)
        return made

    @property
    def _cuts(self) -> list[str]:
        return self.at.text().replace(",", " ").split()

    def _list_ways(self) -> None:
        corpus = self._workspace.corpus
        self._workspace.jobs.cancel(_JOB)
        self._show_ways([])
        if corpus is not None and corpus.document_count > 1:
            self._workspace.jobs.start(_JOB, None, lambda _: _useful_ways(corpus), self._show_ways)

    def _show_ways(self, ways: list[str]) -> None:
        self._show_parts([])
        self.by.clear()
        self.by.addItems(ways)
        self._splitting.setVisible(bool(ways))

    def _list_parts(self) -> None:
        corpus, by, cuts = self._workspace.corpus, self.by.currentText(), self._cuts
        if corpus is not None and self.by.count():
            self._workspace.jobs.start(
                _JOB, None, lambda _: part_names(corpus, by, cuts), self._show_parts, self._show_problem
            )

    def _show_parts(self, names: list[str]) -> None:
        for position, choice in enumerate((self.first, self.second)):
            choice.clear()
            choice.addItems(names[:MAX_PARTS])
            choice.setCurrentIndex(position)
        self._parts.setVisible(len(names) > 1)
        has_numbers = any(character.isdigit() for name in names[:MAX_PARTS] for character in name)
        self._cutting.setVisible(has_numbers or bool(self.at.text()) or self.at.hasFocus())
        self.follow.setText(f"All {len(names):,} parts")
        self.follow.setVisible(2 < len(names) <= MAX_PARTS)
        if len(names) == 1:
            self.problem.say(f"Every document falls in one part: {names[0]}.")
        elif len(names) > MAX_PARTS:
            self.problem.say(
                f"These are the first {MAX_PARTS} of {len(names):,} parts. Dates can be cut into periods."
            )
        else:
            self.problem.say("")
        self._enable()

    def _show_problem(self, error: Exception) -> None:
        self._show_parts([])
        self.problem.say(str(error) if isinstance(error, W2VError) else "")

    def _enable(self) -> None:
        self.rank.setEnabled(self.first.currentIndex() != self.second.currentIndex())
        self.stop.setVisible(self._comparing.running)

    def _rank(self) -> None:
        self._comparing.split(
            self.by.currentText(), self._cuts, [self.first.currentText(), self.second.currentText()]
        )

    def _follow(self) -> None:
        self._comparing.split(self.by.currentText(), self._cuts)

    def _choose_files(self) -> None:
        if paths := ask_open_paths(self, "Compare with"):
            self._comparing.with_other(paths)

    def _choose_folder(self) -> None:
        if folder := ask_folder(self, "Compare with"):
            self._comparing.with_other([folder])


def _useful_ways(corpus: Corpus) -> list[str]:
    """A column of groups comes before one of ids."""
    return [*groupings(corpus), *(way for way in ways_to_split(corpus) if way not in corpus.columns)]
