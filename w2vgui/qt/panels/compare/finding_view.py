"""The one view of any finding: its verdict, its chart and tables, and one word's neighbours and passages."""

import html
import textwrap
from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from w2vgui.analysis.evidence import Passage
from w2vgui.core.picture_paths import FIGURES
from w2vgui.findings.finding import Finding
from w2vgui.findings.quotes import Quote
from w2vgui.findings.showing import needs_text, passages_of, question_in_words
from w2vgui.qt.panels.compare.chart import ChartView
from w2vgui.qt.panels.compare.table import FindingTable
from w2vgui.qt.panels.query.reader import Reader, TextView, muted, paragraph, passage_link
from w2vgui.qt.widgets.controls import STRETCH, action, button, clear, column, holder, row
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.qt.widgets.inputs import picker, refill
from w2vgui.qt.widgets.labels import Label, literal
from w2vgui.workspace.findings import Findings, Reading
from w2vgui.workspace.workspace import Workspace

_SHORT = 6  # a table with no more rows stands under the chart
_VERDICT_LETTERS, _NOTE_LETTERS = 700, 300
_LOST = "This passage is not in the text that is open."


class FindingView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._findings = workspace, workspace.part(Findings)
        self._shown: Finding | None = None
        self._links: list[Passage] = []
        self.verdict, self.notes = Label(wrap=True), Label(role="warning", wrap=True)
        self.earlier = Label(role="muted")
        self.chart, self.about, self.text = (
            ChartView(),
            TextView("Method"),
            TextView("Nearest words and passages"),
        )
        self.tables: list[FindingTable] = []
        self._under_chart = column()
        self._chart_page = holder(column(self.chart, self._under_chart, shares=[1]))
        self.tabs, self.word = QTabWidget(), picker("Word to read about", 8)
        self.tabs.setAccessibleName("Parts of the finding")
        self._reading = holder(column(self.word, self.text, spacing=4))
        halves = QSplitter(childrenCollapsible=False, handleWidth=8)
        halves.setStyleSheet("QSplitter::handle { background: transparent; }")
        halves.addWidget(self.tabs)
        halves.addWidget(self._reading)
        halves.setSizes([6200, 3800])
        self.save_table = button("Save table…", self._save_table, "link")
        self.save_figure = button("Save figure…", self._save_figure, "link")
        foot = row(self.earlier, STRETCH, self.save_table, self.save_figure, spacing=12)
        self.setLayout(column(self.verdict, self.notes, halves, foot, spacing=4, shares=[0, 0, 1]))
        self.export_actions = [
            action(self, "Finding as CSV…", self._save_table),
            action(self, "Finding as a figure…", self._save_figure),
        ]
        self.tabs.currentChanged.connect(self._make_room)
        self.chart.label_clicked.connect(self._choose_label)
        self.chart.quote_clicked.connect(self._open_quote)
        self.word.textActivated.connect(self._choose)
        self.text.chosen.connect(self._open_link)
        self._findings.read.connect(self._show_reading)
        for signal in (self._findings.changed, workspace.training.changed, workspace.model_replaced):
            signal.connect(self._refresh)
        workspace.corpus_changed.connect(self._show_again)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _show_again(self) -> None:
        """The corpus of a project is read after the project opens."""
        self._shown = None
        self._refresh()

    def _refresh(self) -> None:
        finding = None if self._workspace.latest is None else self._findings.shown  # as while closing
        self.export_actions[0].setEnabled(finding is not None)
        for control in (self.export_actions[1], self.save_figure):
            control.setEnabled(bool(finding and finding.chart))
        if finding is None:
            self._shown = None
            return
        self.earlier.say("" if self._findings.is_current(finding) else "From another model: see Method.")
        if finding is not self._shown and self.isVisible():  # drawing it would slow the opening of a project
            self._shown = finding
            self._show(finding)

    def _show(self, finding: Finding) -> None:
        self.verdict.say(_opening(finding.verdict, _VERDICT_LETTERS))
        self.notes.say(_opening(" ".join(finding.notes), _NOTE_LETTERS))
        self.tabs.clear()
        clear(self._under_chart)
        for view in self.tables:
            view.deleteLater()
        self.chart.show_chart(finding.chart)
        if finding.chart:
            self.tabs.addTab(self._chart_page, "Chart")
        self.tables = [FindingTable(self._workspace, table) for table in finding.tables]
        for table, view in zip(finding.tables, self.tables, strict=True):
            view.word_clicked.connect(self._choose)
            view.quote_clicked.connect(self._open_quote)
            if finding.chart and table is finding.table and len(table.rows) <= _SHORT:
                view.fix_height(len(table.rows))
                self._under_chart.addWidget(view)
            else:
                self.tabs.addTab(view, literal(view.title))
        self.tabs.addTab(self.about, "Method")
        self.about.show_page(partial(_about, finding))
        self.word.hide()
        self._make_room()
        if (first := next(_words_of(finding), None)) is not None:
            self._findings.read_word(first)

    def _make_room(self) -> None:
        """A table of passages needs the whole width, and is its own reading."""
        if finding := self._shown:
            pages = zip(finding.tables, self.tables, strict=False)
            quotes = any(needs_text(table) and view is self.tabs.currentWidget() for table, view in pages)
            self._reading.setVisible(not quotes and next(_words_of(finding), None) is not None)

    def _choose_label(self, label: str) -> None:
        """Some charts are of groups or documents, which have nothing more to read."""
        if self._shown and label in _words_of(self._shown):
            self._choose(label)

    def _choose(self, word: str) -> None:
        """The query pane follows, where the open model has the word."""
        if self._reading.isVisibleTo(self):
            self._findings.read_word(word)
        if (embedding := self._workspace.embedding) and embedding.find(word) is not None:
            self._workspace.selection.select_word(word)

    def _show_reading(self) -> None:
        reading = self._findings.reading
        self._links = [line for lines in reading.passages for line in lines] if reading else []
        self.text.show_page(partial(_reading_page, reading) if reading else str)
        if reading and self._shown:
            words = [*(detail.word for detail in self._shown.details), reading.detail.word]
            refill(self.word, list(dict.fromkeys(words)), reading.detail.word)
            self.word.setVisible(self.word.count() > 1)

    def _open_link(self, number: int) -> None:
        line, reading = self._links[number], self._findings.reading
        if reading and reading.corpus:
            Reader(reading.corpus, line.document, line.passage, [line.word] if line.word else [], self).show()

    def _open_quote(self, quote: Quote) -> None:
        corpus = self._workspace.corpus
        (line,) = passages_of(corpus, [quote])
        if corpus and line:
            Reader(corpus, line.document, line.passage, [quote.word], self).show()
        else:
            self._workspace.tell(_LOST)

    def _save_table(self) -> None:
        """The table in view, or else the first."""
        page = self.tabs.currentWidget() if self._shown is self._findings.shown else None
        self._save("Save the table", {"CSV": ".csv"}, self.tables.index(page) if page in self.tables else 0)

    def _save_figure(self) -> None:
        self._save("Save the figure", FIGURES)

    def _save(self, title: str, kinds: dict[str, str], table: int = 0) -> None:
        finding = self._findings.shown
        if finding and (path := ask_save_path(self, title, finding.name, kinds, self._workspace.inputs)):
            self._findings.export(path, table)


def _opening(text: str, letters: int) -> str:
    return textwrap.shorten(text, letters, placeholder=" … The rest is under Method.")


def _words_of(finding: Finding) -> Iterator[str]:
    """Those that there is something to read about."""
    yield from (detail.word for detail in finding.details)
    if "word" in finding.table.keys and not finding.table.quotes:
        yield from (str(row["word"]) for row in finding.table.records())


def _reading_page(reading: Reading) -> str:
    """The nearest words of all parts come first, where they can be read against each other."""
    detail, number = reading.detail, 0
    page = [paragraph(html.escape(detail.remark))] if detail.remark else []
    if detail.parts and detail.word:
        page.append(paragraph(muted(f"Nearest to the uses of “{detail.word}”"), gap=4))
    for part in detail.parts:
        uses = "" if part.uses is None else muted(f" · {part.uses:,} uses")
        page.append(
            paragraph(f"<b>{html.escape(part.name)}</b>{uses}<br>{html.escape(', '.join(part.nearest))}")
        )
    for part, lines in zip(detail.parts, reading.passages, strict=True):
        if lines or part.quotes:
            page.append(paragraph(f"{muted('Typical of')} <b>{html.escape(part.name)}</b>", gap=4))
        page += [passage_link(number + at, line) for at, line in enumerate(lines)]
        number += len(lines)
        if (lost := len(part.quotes) - len(lines)) > 0:
            why = "can't be found in the text that is open" if reading.corpus else "need the corpus"
            page.append(paragraph(muted(f"{lost} of its passages {why}.")))
    return "".join(page)


def _about(finding: Finding) -> str:
    sections = {
        "Question": [question_in_words(finding)],
        "Verdict": [finding.verdict],
        "Notes": finding.notes,
        "Method": [finding.method],
        "References": finding.references,
        "Model": [finding.model],
    }
    return "".join(
        paragraph(f"<b>{title}</b>", gap=2) + "".join(paragraph(html.escape(text)) for text in texts)
        for title, texts in sections.items()
        if any(texts)
    )
