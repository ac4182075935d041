"""The evidence under the answers: passages, shared contexts and predicted contexts."""

import html

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLineEdit,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from w2vgui.analysis.evidence import Passage, SharedContext, Why
from w2vgui.qt.panels.query.documents import show_documents
from w2vgui.qt.panels.query.reader import Reader, TextView, coloured, muted, paragraph, passage_link
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import button, column, holder, row
from w2vgui.qt.widgets.inputs import line_edit, picker, refill
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.evidence import VIEWS, Evidence, Listing
from w2vgui.workspace.workspace import Workspace

_TITLES = {"passages": "Passages", "why": "Why similar?", "predicted": "Predicts"}
_PREDICTED = (
    Column("Context", word=True),
    Column("Seen", ",", tip="How often the text has this word within the window."),
    Column(
        "σ(u·v)", ".3f", bar=True, tip="The model's belief that the pair is from the text, and not noise."
    ),
)


def _message(text: str) -> str:
    return paragraph(muted(text))


def _page(finding: Listing | Why) -> str:
    return _passages(finding) if isinstance(finding, Listing) else _why(finding)


def _links(finding: Listing | Why) -> list[Passage]:
    """What each link of the finding's page opens."""
    if isinstance(finding, Listing):
        return finding.lines
    return [lines[0] for context in finding.contexts for lines in context.examples]


def _passages(found: Listing) -> str:
    lines = "".join(passage_link(i, line) for i, line in enumerate(found.lines))
    return _message(found.summary) + _warnings(found.notes) + lines


def _why(why: Why) -> str:
    rows = "".join(_context(i, context) for i, context in enumerate(why.contexts))
    lead = _message(f"Words within {why.window} of both, the most telling first.") if rows else ""
    return f"{lead}{_warnings(why.notes)}<table width='100%' cellspacing='0'>{rows}</table>"


def _context(number: int, context: SharedContext) -> str:
    title = f"<b>{html.escape(context.word)}</b>"
    cells = ""
    for side, (count, lift, lines) in enumerate(
        zip(context.counts, context.lifts, context.examples, strict=True)
    ):
        figures = muted(f"{count:,} times, {lift:,.{1 if lift < 10 else 0}f}× chance")
        inner = paragraph(f"<small>{figures}</small>", gap=1) + passage_link(2 * number + side, lines[0])
        cells += f"<td width='50%' style='padding: 2px 4px 8px 4px'>{inner}</td>"
    band = f"padding: 2px 4px; background: {theme.colours.raised}"
    return f"<tr><td colspan='2' style='{band}'>{title}</td></tr><tr>{cells}</tr>"


def _warnings(notes: list[str]) -> str:
    return "".join(paragraph(coloured(note, theme.colours.warning)) for note in notes if note)


class EvidenceView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._evidence = workspace, workspace.part(Evidence)
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("Evidence")
        for view in VIEWS:
            self.tabs.addTab(_TITLES[view])
        self.tabs.currentChanged.connect(lambda index: self._evidence.show(VIEWS[index]))
        self.word, self.other = picker("Word to explain"), picker("Word to compare with")
        for box in (self.word, self.other):
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._typed = QLineEdit(placeholderText="another word")
        self.other.setLineEdit(self._typed)
        self.other.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.other.setCompleter(QCompleter(self))  # its own would finish “prince” as “princess”
        self.word.textActivated.connect(self._evidence.pick_word)
        self.other.textActivated.connect(self._evidence.pick_other)
        self._typed.returnPressed.connect(self._take_typed_word)
        self._and = Label("and", "muted")
        tip = "The full concordance and the documents, to read or export."
        self.all_matches = button("All matches…", self._show_matches, tip=tip)
        self.by_meaning = QCheckBox("By meaning")
        self.by_meaning.setToolTip(tooltip("The passages nearest to the query, with or without its words."))
        self.where = line_edit(
            "Filter on the passages", "Only, such as year>=1945", tip="Conditions on columns."
        )
        self.where.setClearButtonEnabled(True)
        self.by_meaning.toggled.connect(self._search)
        self.where.editingFinished.connect(self._search)
        self.where.textChanged.connect(lambda text: None if text else self._search())
        workspace.corpus_changed.connect(self._drop_filter)
        self._searching = holder(row(self.by_meaning, self.where))
        self.text = TextView("Evidence")
        self.text.chosen.connect(self._read)
        self.predicted = Table("Predicted contexts", _PREDICTED)
        self.predicted.word_clicked.connect(workspace.selection.select_word)
        self._of_latest = Label("These are the latest model's, not this moment's.", "muted", wrap=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.text)
        self._stack.addWidget(holder(column(self.predicted, self._of_latest)))
        pickers = row(self.word, self._and, self.other, self.all_matches)
        self.setLayout(column(self.tabs, pickers, self._searching, self._stack, spacing=5))
        self._evidence.changed.connect(self._show)
        workspace.embedding_changed.connect(self._follow_moment)
        self._show()

    def _show(self) -> None:
        evidence = self._evidence
        request, finding, problem = evidence.request, evidence.finding, evidence.problem
        self.setVisible(request is not None)
        if request is None:
            return
        _offer(self.word, evidence.words, request.word)
        if not (self._typed.isModified() and self.other.hasFocus()):
            _offer(self.other, evidence.others, request.other)
        for widget in (self._and, self.other):
            widget.setVisible(request.view == "why")
        self.all_matches.setVisible(request.view == "passages")
        self.all_matches.setEnabled(isinstance(finding, Listing) and finding.marked is not None)
        self.word.setEnabled(not request.by_meaning)
        self._searching.setVisible(request.view == "passages" and request.corpus is not None)
        self.where.setVisible(bool(request.corpus and request.corpus.document_count > 1))
        self._stack.setCurrentIndex(int(isinstance(finding, list)))
        if isinstance(finding, list):
            self.predicted.set_rows([(each.word, each.seen, each.chance) for each in finding])
        else:
            self.text.show_page(lambda: _page(finding) if finding else _message(problem))
        self._follow_moment()

    def _follow_moment(self) -> None:
        self._of_latest.setVisible(self._workspace.moment is not None)

    def _search(self) -> None:
        self._evidence.search(self.by_meaning.isChecked(), self.where.text())

    def _drop_filter(self) -> None:
        self.where.clear()

    def _take_typed_word(self) -> None:
        self._typed.setModified(False)
        self._evidence.pick_other(self.other.currentText())

    def _show_matches(self) -> None:
        show_documents(self._workspace, [self._evidence.word], self, self._evidence.where)

    def _read(self, number: int) -> None:
        request, finding = self._evidence.request, self._evidence.finding
        if request and request.corpus and finding and not isinstance(finding, list):
            line = _links(finding)[number]
            words, marked = (
                ([], finding.marked)
                if isinstance(finding, Listing)
                else ([request.word, request.other], None)
            )
            Reader(request.corpus, line.document, line.passage, words, self, marked).show()


def _offer(box: QComboBox, words: list[str], chosen: str) -> None:
    """An open list is left alone, so that a word can be picked while the model trains."""
    if not box.view().isVisible():
        refill(box, words, chosen)
