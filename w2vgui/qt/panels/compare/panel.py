"""The ranking of changed words, beside the chosen word's use on each side."""

from PySide6.QtWidgets import QSplitter, QWidget

from w2vgui.experiments.comparison import Comparison
from w2vgui.experiments.sides import Sides
from w2vgui.qt.panels.compare.chooser import Chooser
from w2vgui.qt.panels.compare.word_view import WordView
from w2vgui.qt.widgets.controls import ContentOrEmpty, EmptyState, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import export_figure
from w2vgui.qt.widgets.labels import Label, set_role
from w2vgui.qt.widgets.table import Column, Table
from w2vgui.workspace.experiments.compare import Comparing
from w2vgui.workspace.workspace import Workspace

_COLUMNS = [
    Column("Word", word=True),
    Column(
        "Change",
        "+.2f",
        bar=True,
        bar_end=None,
        tip="How much further the word moved than its baseline. With a control, above 0 is more than chance.",
    ),
    Column("Moved", ".2f", tip="The cosine distance between its two aligned vectors: 0 is the same use."),
]
_SPLIT_ADVICE = "Choose two parts above and press Compare, to see which words they use differently. Or:"
_ADVICE = (
    "Compare what is open with another corpus or model, to see which words are used differently. "
    "A corpus of several files or rows can also be split by a column, a file, a folder or a date."
)


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._comparing = workspace, workspace.part(Comparing)
        self._shown: Sides | None = None
        self.chooser, self.word_view = Chooser(workspace), WordView()
        self._offer = self.chooser.other_button()
        self.sizes, self.verdict = Label(role="muted", wrap=True), Label(wrap=True)
        self.notes = Label(role="warning", wrap=True)
        self.ranking = Table("Words that differ most", _COLUMNS)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.ranking)
        halves.addWidget(self.word_view)
        halves.setHandleWidth(8)
        halves.setStyleSheet("QSplitter::handle { background: transparent; }")
        halves.setSizes([2000, 3500])
        foot = row(
            self.sizes,
            button("Save table…", self._export_table, "link"),
            button("Save figure…", self._export_figure, "link"),
            spacing=12,
            shares=[1],
        )
        content = column(self.verdict, self.notes, halves, foot, spacing=4, shares=[0, 0, 1])
        self.pages = ContentOrEmpty(holder(content), EmptyState("", "", self._offer))
        self.setLayout(column(self.chooser, self.pages, margin=8, spacing=8, shares=[0, 1]))
        self.export_actions = [
            action(self, "Comparison as CSV…", self._export_table),
            action(self, "Comparison as a figure…", self._export_figure),
        ]
        self.ranking.word_clicked.connect(self._choose)
        self.word_view.word_clicked.connect(self._choose)
        self._comparing.changed.connect(self._refresh)
        workspace.corpus_changed.connect(self._refresh)
        workspace.selection.changed.connect(self._follow_selection)
        workspace.selection.answered.connect(self._follow_options)
        self._follow_options()
        self._refresh()

    def _follow_options(self) -> None:
        self.word_view.set_min_count(self._workspace.selection.options.min_count)

    def _refresh(self) -> None:
        result = self._comparing.result
        self._offer.setVisible(not self._comparing.running)
        self.chooser.other.setVisible(result is not None)
        if self._comparing.running:
            self.pages.show_empty(
                "Comparing…", "Corpora are trained on each side, and again for each control."
            )
        elif result is None:
            corpus = self._workspace.corpus
            can_split = corpus is not None and corpus.document_count > 1
            self.pages.show_empty("Nothing is compared yet", _SPLIT_ADVICE if can_split else _ADVICE)
        else:
            self.pages.show_content()
        for each in self.export_actions:
            each.setEnabled(result is not None)
        if result is not self._shown:
            self._shown = result
            self._show(result)

    def _show(self, result: Sides | None) -> None:
        comparison = result if isinstance(result, Comparison) else None
        changes = self._comparing.ranking
        self.ranking.set_rows(changes)
        self.ranking.setVisible(bool(changes))
        self.verdict.say(comparison.verdict if comparison else "")
        set_role(self.verdict, "" if comparison and comparison.controls else "warning")
        self.sizes.setText(comparison.summary if comparison else "")
        self.notes.say("\n".join(self._comparing.notes))
        self.word_view.show_sides(result)
        if not self._follow_selection() and changes:
            self.ranking.select_row(0)
            self.word_view.show_word(changes[0].word)

    def _choose(self, word: str) -> None:
        """The query pane follows, where the open model has the word."""
        self.word_view.show_word(word)
        if (embedding := self._workspace.embedding) and embedding.find(word) is not None:
            self._workspace.selection.select_word(word)

    def _follow_selection(self) -> bool:
        """Whether the query is a word that either side has."""
        query, sides = self._workspace.selection.query.strip(), self._shown.sides if self._shown else ()
        if is_known := any(side.embedding.find(query) is not None for side in sides):
            self.word_view.show_word(query)
        return is_known

    def _export_table(self) -> None:
        (self.ranking if isinstance(self._shown, Comparison) else self.word_view.table).save_csv()

    def _export_figure(self) -> None:
        result, word = self._shown, self.word_view.word.text().strip()

        def draw() -> object:
            from w2vgui.report.experiment_figures import changes_figure, frequency_figure

            assert result is not None
            return (
                changes_figure(result) if isinstance(result, Comparison) else frequency_figure(result, [word])
            )

        export_figure(self, self._workspace, "comparison", draw, self._comparing.files)
