"""The map of all the drawn words."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox

from w2vgui.maps.export import Map
from w2vgui.maps.layout.methods import DEFAULT_WORDS, METHODS
from w2vgui.maps.views.words import COLOURINGS
from w2vgui.qt.panels.map.region import RegionCard
from w2vgui.qt.panels.map.view import View, chooser
from w2vgui.qt.widgets.controls import STRETCH, button, column, frame, holder, row
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.workspace.workspace import Workspace

_TOPS = (200, 500, 1_000, 2_000, DEFAULT_WORDS, 10_000, 20_000, 50_000)
_TRUST = (
    "A flat map can’t hold all that the vectors know. This is how many of a word’s 10 nearest neighbours "
    "are also its 10 nearest on the map. The sizes of clusters, and the gaps between them, mean little."
)


class MapView(View):
    NAME = "map"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        state = self.state
        self.plot = self._scene_plot("Map of the words")
        self.plot.box.can_lasso = True
        self.plot.add_tool("target", "Go to the marked words", "F", self.plot.show_marked)
        select_all = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText)
        self.lasso = self.plot.add_tool(
            "lasso", "Lasso a region", f"Shift and drag; {select_all} takes all in view", self._arm_lasso
        )
        self.lasso.setCheckable(True)
        self.method = chooser("Layout", METHODS, "How the vectors are flattened")
        self.top = chooser(
            "Words drawn", {top: f"Top {top:,}" for top in _TOPS}, "How many frequent words to draw"
        )
        self.colour = chooser("Colour by", {key: f"By {text.lower()}" for key, text in COLOURINGS.items()})
        self.region = RegionCard(workspace, state)
        self._alone = Label()
        self.back = button("Back to all words", lambda: state.choose(only=None), "link")
        self._notice = frame("notice", row(self._alone, STRETCH, self.back, margin=4))
        content = holder(row(column(self._notice, self.plot, spacing=4), self.region, spacing=0))
        self._arrange(content, self.method, self.top, self.colour)
        self.caption.setToolTip(tooltip(_TRUST))
        self._is_new_query = False
        self._choice = state.choice

        self.method.activated.connect(lambda: state.choose(method=self.method.currentData()))
        self.top.activated.connect(lambda: state.choose(top=self.top.currentData(), only=None))
        self.colour.activated.connect(lambda: state.colour(self.colour.currentData()))
        self.plot.words_lassoed.connect(self._pick)
        self.plot.group_clicked.connect(state.pick_cluster)
        state.changed.connect(self.refresh)
        workspace.selection.changed.connect(self._note_query)
        workspace.model_replaced.connect(self._start_afresh)

    def refresh(self) -> None:
        _set(self.method, self.state.choice.method)
        _set(self.top, self.state.choice.top)
        _set(self.colour, self.state.colour_by)
        super().refresh()

    def _refresh(self) -> None:
        state, scene = self.state, self.state.scene()
        if state.worker.problem:
            self.show_nothing("The map can’t be drawn", f"{state.worker.problem} Try fewer words.")
            return
        if scene is None:
            first_time = "The first time, its code is compiled for this computer, which takes a few seconds."
            self.show_nothing("Laying out the words…", "" if state.worker.ready else first_time)
            return
        self.picture = Map(scene)
        self.body.show_content()
        self.region.refresh()
        self._notice.setVisible(bool(state.choice.only))
        self._alone.setText(f" {len(state.choice.only or ()):,} words, laid out alone")
        self.caption.setText(f"{scene.caption} {self._remark()}".strip())
        self.plot.show_scene(scene)
        if self._choice != state.choice:
            self._choice = state.choice
            self.plot.box.show_all()
        if self._is_new_query and self.workspace.selection.answer:
            self._is_new_query = False
            if scene.arrows:
                self.plot.box.frame_arrows()
            else:
                self.plot.box.reveal([i for i, role in scene.marks.items() if role in ("chosen", "answer")])

    def _remark(self) -> str:
        state, workspace = self.state, self.workspace
        if state.frame and state.frame.method == "live" and state.choice.method == "tsne":
            is_over = workspace.moment is None and workspace.training.is_idle
            return "t-SNE is on its way." if is_over else "t-SNE is only for the end of training."
        if state.colour_by == "similarity" and workspace.selection.answer is None:
            return "Click a word to colour by it."
        if state.colour_by == "lists" and not workspace.lists.named:
            return "Lasso a region to make a list."
        return ""

    def _note_query(self) -> None:
        self._is_new_query = True

    def _arm_lasso(self) -> None:
        self.plot.box.is_lasso_armed = self.lasso.isChecked()

    def _pick(self, words: list[str]) -> None:
        self.lasso.setChecked(False)
        self._arm_lasso()
        self.state.pick(words)

    def _start_afresh(self) -> None:
        self.picture = None
        self.plot.show_scene(None)


def _set(box: QComboBox, value: object) -> None:
    if not box.view().isVisible():  # the user is choosing
        box.setCurrentIndex(box.findData(value))
