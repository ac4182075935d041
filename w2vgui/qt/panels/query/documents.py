"""The documents and passages that hold some words: a concordance, counts and exports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from w2vgui.analysis.evidence import Matches, Passage, matches
from w2vgui.analysis.evidence.matches import MOST_GROUPS, GroupUse, use_by_group
from w2vgui.core.files import Paths
from w2vgui.core.progress import Progress
from w2vgui.core.wording import listed
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.panels.query.reader import Reader, is_right_to_left
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.dialogs import Dialog, ask_save_path
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.qt.widgets.table import WORD_IN_CONTEXT, Column, Table, Whole
from w2vgui.workspace.workspace import Workspace

_LINES, _DOCUMENTS, _NAMED_WORDS = 500, 5000, 8
_ADVICE = "Click a passage or a document to read it. An export holds every match."
_CONCORDANCE = (*WORD_IN_CONTEXT, Column("Source", wide=False, keeps_end=True))
_GROUPS = (
    Column("Column"),
    Column("Value"),
    Column("Documents", ","),
    Column("Matching", ",", tip="How many of them hold any of the words."),
    Column("Share", ".0%", bar=True),
    Column("Uses", ","),
    Column("Per million", ",.0f", bar=True, bar_end=None, tip="Uses in a million of the group's words."),
)


@dataclass(frozen=True)
class Found:
    matches: Matches
    notes: list[str]
    lines: list[Passage]
    documents: list[tuple[str, int, int]]  # name, uses, number
    groups: list[GroupUse]


def show_documents(
    workspace: Workspace, words: Iterable[str], parent: QWidget, where: Sequence[str] = ()
) -> None:
    if workspace.corpus is None:
        workspace.tell("There is no text to search: the corpus of these vectors is not open.")
        return
    work = partial(_find, workspace.corpus, list(words), list(workspace.inputs), where)
    window = parent.window()
    workspace.jobs.start(
        "documents", "Finding passages", work, lambda found: DocumentsDialog(workspace, found, window).show()
    )


def _find(corpus: Corpus, words: list[str], inputs: Paths, where: Sequence[str], progress: Progress) -> Found:
    found = matches(corpus, words, inputs, where=where)
    progress("", 0.5)
    documents = _document_rows(found, _DOCUMENTS)
    return Found(found, found.notes, found.concordance(_LINES), documents, use_by_group(found))


def _document_rows(found: Matches, n: int | None = None) -> list[tuple[str, int, int]]:
    return [(found.corpus.citation(d), uses, d) for d, uses in found.ranked_documents(n)]


class DocumentsDialog(Dialog):
    def __init__(self, workspace: Workspace, found: Found, parent: QWidget) -> None:
        super().__init__(parent, "Matching passages and documents", 980, 580)
        self._workspace, self._found, self.matches = workspace, found, found.matches
        self.concordance = _concordance_table(found.lines, found.matches)
        self.concordance.row_clicked.connect(self._open_passage)
        self.documents = Table("Documents", [Column("Document"), Column("Uses", ",", bar=True, bar_end=None)])
        every = Whole(len(found.matches.documents), lambda _: _document_rows(found.matches))
        self.documents.set_rows(found.documents, whole=every)
        self.documents.row_clicked.connect(self._open_document)
        tabs = QTabWidget()
        tabs.setAccessibleName("Matches")
        tabs.addTab(self.concordance, _title("Concordance", len(found.lines), len(self.matches.positions)))
        tabs.addTab(self.documents, _title("Documents", len(found.documents), len(self.matches.documents)))
        self.groups = Table("Use by group", _GROUPS)
        self.groups.set_rows(found.groups)
        tabs.setTabVisible(tabs.addTab(self.groups, "By group"), bool(found.groups))
        tabs.setTabToolTip(2, f"A column of ids, or of more than {MOST_GROUPS:,} values, makes no groups.")
        heading = ElidedLabel(listed(self.matches.words, _NAMED_WORDS), "heading")
        notes = Label(role="warning", wrap=True)
        self.status = ElidedLabel(_ADVICE, "muted")
        foot = row(
            self.status,
            button("Export passages…", partial(self.export, "passages")),
            button("Export documents…", partial(self.export, "documents")),
            button("Close", self.close),
            shares=[1],
        )
        self.setLayout(
            column(heading, row(Label(self.matches.summary), STRETCH), notes, tabs, foot, margin=14)
        )
        notes.say("\n".join(found.notes))
        workspace.announced.connect(self._announce)
        self.finished.connect(lambda: workspace.announced.disconnect(self._announce))

    def export(self, unit: str) -> None:
        name = f"{self.matches.words[0]} {unit}"
        if path := ask_save_path(self, f"Export {unit}", name, {"CSV": ".csv"}, self._workspace.inputs):
            self._workspace.saving.write(path, partial(self.matches.export, path, unit))

    def _announce(self, text: str) -> None:
        self.status.setText(text)

    def _open_passage(self, index: int) -> None:
        line = self._found.lines[index]
        Reader(self.matches.corpus, line.document, line.passage, [], self, self.matches.marked).show()

    def _open_document(self, index: int) -> None:
        found, document = self.matches, self._found.documents[index][2]
        Reader(found.corpus, document, found.first_in(document), [], self, found.marked).show()


def _title(name: str, shown: int, total: int) -> str:
    return f"{name} ({shown:,} of {total:,})" if shown < total else f"{name} ({total:,})"


def _concordance_table(lines: list[Passage], found: Matches) -> Table:
    cells = attrgetter("before", "word", "after", "source")
    table = Table("Concordance", _CONCORDANCE)
    every = Whole(len(found.positions), lambda progress: map(cells, found.every_line(progress)))
    table.set_rows(list(map(cells, lines)), whole=every)
    if is_right_to_left(lines[0].word):
        table.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    return table
