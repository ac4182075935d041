"""Shows the text as it was split into words, and reads it again as the options change."""

from typing import Any

from PySide6.QtWidgets import QProgressBar, QTabWidget, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.corpus.corpus import Corpus
from w2vgui.qt.dialogs.reading.filter_page import FilterPage
from w2vgui.qt.dialogs.reading.options import Options
from w2vgui.qt.dialogs.reading.previews import FrequencyPage, LeftOutPage, TextPage
from w2vgui.qt.dialogs.reading.word_pages import PhrasePage, SpellingPage
from w2vgui.qt.widgets.controls import column, row, scrolling, timer
from w2vgui.qt.widgets.dialogs import Dialog
from w2vgui.qt.widgets.labels import ElidedLabel, Label, set_role
from w2vgui.workspace.files.reading_preview import ReadingPreview
from w2vgui.workspace.workspace import Workspace

_TYPING_PAUSE_MS = 350
_TITLES = ("Text", "Frequencies", "Filter", "Phrases", "Spellings", "Left out")


class ReadingDialog(Dialog):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent, "Preview and reading options", 1040, 640)
        if (corpus := workspace.corpus) is None:
            raise W2VError("There is no text to preview. Open a corpus first.")
        self.workspace = workspace
        self.preview = ReadingPreview(workspace, corpus)
        self.options = Options(corpus)
        self.text, self.frequencies, self.left_out = TextPage(corpus), FrequencyPage(corpus), LeftOutPage()
        self.phrases, self.spellings = PhrasePage(corpus.settings), SpellingPage(self.preview)
        self.filter = FilterPage(self.preview)
        self._editors = (self.options, self.filter, self.phrases, self.spellings)
        self._drawn: dict[QWidget, Corpus] = {}  # a page catches up when it comes into view
        self._lay_out(corpus)
        self._pause = timer(self, _TYPING_PAUSE_MS, self.try_choices, once=True)
        for editor in self._editors:
            editor.changed.connect(self._pause.start)
            editor.setEnabled(self.preview.can_read_again)
        self.preview.changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        self._refresh()

    def try_choices(self) -> None:
        self._pause.stop()
        try:
            choices = {name: value for editor in self._editors for name, value in editor.choices().items()}
        except W2VError as error:
            self.preview.refuse(error)
        else:
            self.preview.try_choices(choices)

    def accept(self) -> None:
        if self._pause.isActive():
            self.try_choices()
        if self.preview.problem:
            return
        super().accept()
        if self.preview.has_changes:
            self.preview.apply()

    def done(self, result: int) -> None:
        self._pause.stop()
        self.preview.close()
        super().done(result)

    def _lay_out(self, corpus: Corpus) -> None:
        self.tabs = QTabWidget()
        pages = (self.text, self.frequencies, self.filter, self.phrases, self.spellings, self.left_out)
        for page, title in zip(pages, _TITLES, strict=True):
            page.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(page, title)
        self.counts, self.status = Label(role="muted"), Label(wrap=True)
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._busy.setFixedWidth(120)
        side = scrolling(column(self.options))
        side.setFixedWidth(self.options.minimumSizeHint().width() + 20)
        heading = column(ElidedLabel(corpus.name, "heading"), self.counts, spacing=2)
        foot = row(self._busy, self.status, self.ok_and_cancel("Apply"), spacing=10, shares=[0, 1])
        middle = row(side, self.tabs, spacing=18)
        self.setLayout(column(heading, middle, foot, margin=16, spacing=12, shares=[0, 1]))

    def _refresh(self) -> None:
        preview, corpus = self.preview, self.preview.corpus
        self.counts.setText(f"{corpus.counts_in_words} {corpus.language_in_words}.")
        self.tabs.setTabText(self.tabs.indexOf(self.filter), _titled("Filter", len(corpus.settings.where)))
        self.tabs.setTabText(self.tabs.indexOf(self.phrases), _titled("Phrases", len(corpus.phrases)))
        self.tabs.setTabText(self.tabs.indexOf(self.left_out), _titled("Left out", len(corpus.skipped)))
        page: Any = self.tabs.currentWidget()
        if self._drawn.get(page) is not corpus:
            self._drawn[page] = corpus
            page.show_corpus(corpus)
        self._busy.setVisible(preview.is_reading)
        self.status.setText(preview.problem or self._state())
        set_role(self.status, "error" if preview.problem else "muted")
        self.ok.setEnabled(not preview.problem)

    def _state(self) -> str:
        if not self.preview.can_read_again:
            return "This text has no file of its own to read again, so its options are fixed."
        if self.preview.is_reading:
            return "Reading again…"
        if self.preview.has_changes and self.workspace.latest:
            return "Applying these options closes the present model. Train again afterwards."
        return ""


def _titled(title: str, count: int) -> str:
    return f"{title} ({count:,})" if count else title
