"""The pages of docs/, read in a window of their own with no network."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QByteArray, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from w2vgui.core.resources import DOCS
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.controls import STRETCH, button, column, row
from w2vgui.qt.widgets.dialogs import Dialog
from w2vgui.qt.widgets.inputs import line_edit

_FIRST = (
    "tour install glossary window lesson maths corpora settings blend timeline map queries evidence findings "
    "experiments evaluation files commands"
)
_PICTURE_WIDTH = 640


def pages() -> dict[Path, str]:
    """Each page with its title, a newcomer's pages first."""
    paths = dict.fromkeys([*(DOCS / f"{name}.md" for name in _FIRST.split()), *sorted(DOCS.glob("*.md"))])
    return {path: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths}


def as_html(markdown: str) -> str:
    """Each heading gets the anchor that links to it use, which Qt's own reading of Markdown lacks."""
    parser = MarkdownIt("js-default")
    tokens = parser.parse(markdown)
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", tokens[at + 1].content.lower()).replace(" ", "-"))
    return parser.renderer.render(tokens, parser.options, {}).replace("\n</code></pre>", "</code></pre>")


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page of the manual")
        self.document().setDocumentMargin(18)
        self.anchorClicked.connect(self.follow)
        theme.changed.connect(self._style)
        self._style()

    def follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.setSource(self.source().resolved(link), QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> QByteArray | QImage:
        path = DOCS / QUrl(name).fileName()
        if path.suffix == ".md":
            return QByteArray(f'<meta charset="utf-8">{as_html(path.read_text("utf-8"))}'.encode())
        ratio = self.devicePixelRatioF()
        smoothly = Qt.TransformationMode.SmoothTransformation
        picture = QImage(str(path)).scaledToWidth(round(_PICTURE_WIDTH * ratio), smoothly)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _style(self) -> None:
        colours = theme.colours
        self.document().setDefaultStyleSheet(
            f"a {{ color: {colours.accent} }}"
            "table { border-collapse: collapse; margin: 8px 0 }"
            f"pre {{ white-space: pre-wrap; background: {colours.window} }} th {{ text-align: left }}"
            f"td, th {{ border: 1px solid {colours.border}; padding: 5px }}"
        )
        if not self.source().isEmpty():
            self.reload()


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "w2vgui manual", 980, 620)
        self.page, self.contents, titles = Page(), QListWidget(), pages()
        self._names = [path.name for path in titles]
        self.contents.setAccessibleName("Contents")
        self.contents.ensurePolished()  # or the rows are measured without the style's padding
        self.contents.addItems(list(titles.values()))
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.contents.currentRowChanged.connect(self._choose)
        self.back = button("Back", self.page.backward)
        self.back.setEnabled(False)
        self.page.backwardAvailable.connect(self.back.setEnabled)
        self.page.sourceChanged.connect(self._mark)
        self.search = line_edit("Find in this page", "Find in this page")
        self.search.returnPressed.connect(self._find)
        reading = column(row(self.back, STRETCH, self.search), self.page)
        self.setLayout(row(self.contents, reading, margin=10, spacing=10))

    def show_page(self, name: str) -> None:
        self.page.follow(QUrl.fromLocalFile(DOCS / name))
        self.page.setFocus()
        self.show()
        self.raise_()

    def _choose(self, index: int) -> None:
        self.page.follow(QUrl.fromLocalFile(DOCS / self._names[index]))

    def _mark(self, source: QUrl) -> None:
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(self._names.index(source.fileName()))

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
            self.page.find(self.search.text())
