"""What the views of the Map tab share."""

from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.maps.export import Picture
from w2vgui.maps.viewport import Viewport
from w2vgui.qt.widgets.controls import ContentOrEmpty, EmptyState, column, holder, row
from w2vgui.qt.widgets.labels import ElidedLabel, tooltip
from w2vgui.qt.widgets.scene.plot import ScenePlot
from w2vgui.vectors.lookup import times
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.map.worker import Detail
from w2vgui.workspace.workspace import Workspace


class View(QWidget):
    """The panel puts `controls` above it and `caption` below. It works only while it is visible."""

    NAME = ""  # of its picture, in menus and file names
    plot: Any

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.state = workspace, workspace.part(MapState)
        self.caption = ElidedLabel(role="muted")
        self.picture: Picture | None = None

    @property
    def viewport(self) -> Viewport | None:
        """The part that the user has moved to, if any."""
        return self.plot.box.aim if isinstance(self.plot, ScenePlot) else None

    def refresh(self) -> None:
        if not self.isVisible():
            return
        if self.workspace.embedding is None:
            self.show_nothing("Nothing to draw yet", "Press Train, and watch the words find their places.")
        else:
            self._refresh()

    def show_nothing(self, title: str, advice: str = "") -> None:
        self.picture = None
        self.body.show_empty(title, advice)
        self.caption.setText("")

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh(self) -> None:
        raise NotImplementedError

    def _arrange(self, content: QWidget, *controls: QWidget) -> None:
        self.controls, self.body = holder(row(*controls)), ContentOrEmpty(content, EmptyState())
        self.rows = column(self.body, spacing=0)
        self.setLayout(self.rows)

    def _scene_plot(self, name: str) -> ScenePlot:
        plot = ScenePlot(name, lambda _, word: self._describe(word))
        plot.share = lambda: self.state.worker.share
        plot.point_clicked.connect(lambda _, word: self.workspace.selection.select_word(word))
        return plot

    def _describe(self, word: str) -> str:
        embedding = self.workspace.embedding
        if embedding is None or word not in embedding.vocabulary:
            return ""
        vocabulary = embedding.vocabulary
        if vocabulary.has_counts:
            return f"seen {times(vocabulary.count(word))}"
        return f"word {vocabulary.index[word] + 1:,} of the file"


class DetailView(View):
    """A view of a few words, which is worked out on a thread."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.detail = Detail(workspace, self.NAME, self._receive)
        workspace.embedding_changed.connect(self.refresh)

    def show_nothing(self, title: str, advice: str = "") -> None:
        self.detail.cancel()
        super().show_nothing(title, advice)

    def _show(self, picture: Any) -> str:
        """Draws it, and returns its caption."""
        self.plot.show_scene(picture.scene)
        return picture.scene.caption

    def _receive(self, picture: Picture | W2VError) -> None:
        if isinstance(picture, W2VError):
            super().show_nothing(f"The {self.NAME} can’t be drawn", str(picture))
        else:
            self.picture = picture
            self.body.show_content()
            self.caption.setText(self._show(picture))


def chooser(name: str, choices: dict[Any, str], tip: str = "") -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(tooltip(tip or name))
    for value, text in choices.items():
        box.addItem(text, value)
    return box
