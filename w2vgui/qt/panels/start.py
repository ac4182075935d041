"""What the window shows before anything is open: a place to drop a file, samples and recent files."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from w2vgui.corpus.samples import SAMPLES
from w2vgui.project.checkpoint import unfinished_checkpoints
from w2vgui.qt import help
from w2vgui.qt.commands import Commands
from w2vgui.qt.preferences import RecentFiles, title_of
from w2vgui.qt.widgets.controls import STRETCH, button, clear, column, frame, holder, row, scrolling
from w2vgui.qt.widgets.labels import ElidedLabel, Label, literal, set_role
from w2vgui.workspace.files import downloads
from w2vgui.workspace.workspace import Workspace

_WIDTH = 880
_RECENT_SHOWN = 5
_INVITATION = "Drop your text here"
_LESSON = "How word2vec works, in ten live chapters. Check a step of your homework, or take a quiz."
_FORMS = (
    "Text, Markdown, HTML, Word, PDF, EPUB, spreadsheets, JSON, folders and archives;\n"
    "or a saved project, or word2vec, GloVe and fastText vectors."
)


class Card(QPushButton):
    def __init__(self, title: str, description: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAutoDefault(True)  # so that Enter presses it, as Space does
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._description = Label(role="muted", wrap=True)
        self._box = column(
            Label(title, "strong", wrap=True), self._description, STRETCH, margin=12, spacing=3
        )
        self.setLayout(self._box)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.describe(description)
        self.clicked.connect(lambda: clicked())

    def describe(self, description: str) -> None:
        self._description.setText(description)
        self.setAccessibleDescription(description)

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()


class StartScreen(QWidget):
    lesson_requested = Signal()

    def __init__(self, workspace: Workspace, commands: Commands, recent: RecentFiles) -> None:
        super().__init__()
        self._workspace, self._recent = workspace, recent
        self._invitation = Label(_INVITATION, "title", wrap=True)
        self._drop = self._drop_zone(commands)
        self._recoveries, self._recent_rows = column(), column(spacing=0)
        self.samples = {
            key: Card(sample.title, sample.description, partial(workspace.open, [f"sample:{key}"]))
            for key, sample in SAMPLES.items()
        }
        self.downloads = {
            each: Card(each.title, "", partial(downloads.fetch_and_open, workspace, each))
            for each in downloads.DOWNLOADS
        }
        self._recent_section = holder(_section("Recent", self._recent_rows))
        self.lesson = Card("The Lesson", _LESSON, self.lesson_requested.emit)
        self.tour = button(
            "Take the five-minute tour", lambda: help.show_manual(self.window(), "tour.md"), "link"
        )
        samples = column(
            row(Label("Try a sample, or learn how it works", "heading"), STRETCH, self.tour),
            row(*self.samples.values(), self.lesson, spacing=10),
        )
        offers = _section("Download", row(*self.downloads.values(), spacing=10))
        page = holder(column(self._recoveries, self._drop, self._recent_section, samples, offers, spacing=16))
        page.setMaximumWidth(_WIDTH)
        centred = row(STRETCH, page, STRETCH, shares=[1, 100, 1])
        self.setLayout(column(scrolling(column(STRETCH, centred, STRETCH, margin=16))))
        recent.changed.connect(self._list_recent)
        workspace.jobs.changed.connect(self._show_work)
        self._list_recent()

    def invite_drop(self, is_invited: bool) -> None:
        set_role(self._drop, "dropping" if is_invited else "drop")

    def showEvent(self, event: QShowEvent) -> None:
        self._list_recoveries()
        for download, card in self.downloads.items():
            where = (
                "Already here." if download.is_here else f"{download.size / 1e6:.0f} MB from {download.host}"
            )
            card.describe(f"{download.description}\n{where}")

    def _drop_zone(self, commands: Commands) -> QFrame:
        labels = [self._invitation, Label(_FORMS, "muted", wrap=True)]
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(
            STRETCH,
            button("Open files…", commands.open_files, "primary"),
            button("Open a folder…", commands.open_folder),
            button("Paste text", commands.paste),
            STRETCH,
        )
        return frame("drop", column(*labels, buttons, margin=30, spacing=12))

    def _show_work(self) -> None:
        jobs = self._workspace.jobs.titled
        self._invitation.setText(f"{jobs[-1].title}…" if jobs else _INVITATION)

    def _list_recent(self) -> None:
        clear(self._recent_rows)
        entries = self._recent.entries[:_RECENT_SHOWN]
        for entry in entries:
            link = button(literal(title_of(entry)), partial(self._workspace.open, entry), "link")
            link.setMaximumWidth(_WIDTH // 2)
            folder = ElidedLabel(str(Path(entry[0]).parent), "muted")
            self._recent_rows.addWidget(holder(row(link, folder, shares=[0, 1])))
        self._recent_section.setVisible(bool(entries))

    def _list_recoveries(self) -> None:
        clear(self._recoveries)
        for path in unfinished_checkpoints():
            with suppress(OSError):
                when = datetime.fromtimestamp(path.stat().st_mtime)
                text = Label(f"A training was cut short on {when.day} {when:%B at %H:%M}.")
                carry_on = button("Carry on", partial(self._recover, path), "primary")
                discard = button("Discard", partial(self._discard, path))
                self._recoveries.addWidget(frame("notice", row(text, STRETCH, carry_on, discard, margin=10)))

    def _recover(self, path: Path) -> None:
        self._workspace.opening.open([path], self._workspace.training.carry_on)

    def _discard(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._list_recoveries()


def _section(title: str, content: QLayout) -> QVBoxLayout:
    return column(Label(title, "heading"), content)
