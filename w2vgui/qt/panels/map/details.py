"""The views of a few words: along axes, as a graph and as a heat map."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QScrollArea

from w2vgui.analysis.word_list import note_on_missing
from w2vgui.api.concepts import axis_warnings
from w2vgui.maps.views.axes import AxesPlot, example_axes, plot_along
from w2vgui.maps.views.graph import Graph, neighbour_graph
from w2vgui.maps.views.heat import HeatMap, heat_map
from w2vgui.qt.panels.map.heat_plot import HeatPlot
from w2vgui.qt.panels.map.view import DetailView
from w2vgui.qt.panels.map.word_source import WordSource
from w2vgui.qt.widgets.controls import button, row
from w2vgui.qt.widgets.labels import Label
from w2vgui.vectors.parser import quoted
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.frozen import FrozenModel
from w2vgui.workspace.workspace import Workspace

_AXES_JOB = "checking the axes"


class AxesView(DetailView):
    NAME = "plot along axes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._check = workspace.part(StabilityCheck)
        self.plot = self._scene_plot("Words along the axes")
        self.across, self.up = _axis_box("Axis across", "she - he"), _axis_box("Axis up", "optional")
        self.source = WordSource(workspace, automatic="The words farthest out")
        tip = "Trains again on halves of the text, to show how far each word moves"
        self.intervals = button("Add intervals", self._check.start, tip=tip)
        self._arrange(self.plot, self.source, self.intervals)
        fields = row(Label("Across"), self.across, Label("Up"), self.up, self.source.typed, margin=6)
        fields.setStretchFactor(self.source.typed, 2)
        self.warning = Label(role="warning", wrap=True)
        self.warning.setContentsMargins(8, 0, 8, 4)
        self.warning.hide()
        self.rows.insertWidget(0, self.warning)
        self.rows.insertLayout(0, fields)
        for box in (self.across, self.up):
            box.editingFinished.connect(self._use_typed_axes)
        self.source.changed.connect(self._replot)
        self._check.changed.connect(self.refresh)
        workspace.selection.answered.connect(self._follow_options)
        self._min_count = 0

    def _follow_options(self) -> None:
        if self._min_count != self.workspace.selection.options.min_count:
            self.refresh()

    def _use_typed_axes(self) -> None:
        if self.across.isModified() or self.up.isModified():
            self.state.set_axes(self.across.text(), self.up.text())
            self.across.setModified(False)
            self.up.setModified(False)
        self._replot()

    def _replot(self) -> None:
        self.plot.box.show_all()
        self.refresh()

    def _refresh(self) -> None:
        workspace, stability = self.workspace, self._check.result
        embedding, boxes = workspace.embedding, (self.across, self.up)
        assert embedding is not None and workspace.latest is not None
        chosen = self.state.axes or example_axes(workspace.latest)
        if not any(box.isModified() for box in boxes):
            for box, axis in zip(boxes, chosen, strict=True):
                if box.text() != axis:  # or each frame of a training would move the cursor
                    box.setText(axis)
        can_check = bool(workspace.corpus and workspace.snapshot) and workspace.training.is_idle
        self.intervals.setEnabled(can_check and not stability and not self._check.running)
        axes, words = [text for axis in chosen if (text := axis.strip())], self.source.words
        self._check_axes(axes)
        if not axes:
            self.show_nothing(
                "Name an axis", "Type a difference of words above, such as she - he, and press Enter."
            )
        elif not words and self.source.key != "automatic":
            self.show_nothing("No words to plot", self.source.advice)
        else:
            intervals = stability.axis_intervals if stability and workspace.moment is None else None
            self._min_count = workspace.selection.options.min_count
            self.detail.request(partial(plot_along, embedding, words, axes, intervals, self._min_count))

    def _check_axes(self, axes: list[str]) -> None:
        """Only for a finished model, since it reads the whole text."""
        workspace = self.workspace
        if workspace.training.is_idle and workspace.moment is None:
            work = partial(axis_warnings, FrozenModel(workspace), axes)
            workspace.jobs.start(_AXES_JOB, None, work, self._warn, lambda _: self._warn([]))
        else:
            workspace.jobs.cancel(_AXES_JOB)
            self._warn([])

    def _warn(self, warnings: list[str]) -> None:
        self.warning.say("\n".join(warnings))

    def _show(self, picture: AxesPlot) -> str:
        return f"{super()._show(picture)} {note_on_missing(picture.missing)}"

    def _describe(self, word: str) -> str:
        plot = self.picture
        if not (isinstance(plot, AxesPlot) and word in plot.words):
            return ""
        values = ", ".join(f"{value:+.2f}" for value in plot.values[plot.words.index(word)])
        return f"{values} · {super()._describe(word)}"


class GraphView(DetailView):
    NAME = "neighbour graph"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = self._scene_plot("Graph of the neighbours")
        self._arrange(self.plot)
        workspace.selection.answered.connect(self.refresh)
        workspace.selection.changed.connect(self.plot.box.show_all)

    def _refresh(self) -> None:
        answer, embedding = self.workspace.selection.answer, self.workspace.embedding
        if answer is None or embedding is None:
            self.show_nothing(
                "Choose a word", "Click one on the map or type one as the query, to see its circle."
            )
            return
        word = (
            answer.hits[0][0] if answer.kind in ("analogy", "expression") and answer.hits else answer.words[0]
        )
        previous = self.picture if isinstance(self.picture, Graph) else None
        options = self.workspace.selection.options
        self.detail.request(
            partial(
                neighbour_graph,
                embedding,
                word,
                previous,
                within=options.within,
                min_count=options.min_count,
                rank=options.rank,
            )
        )


class HeatView(DetailView):
    NAME = "heat map"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot, self.source = HeatPlot(), WordSource(workspace)
        self.grouped = QCheckBox("Group similar words")
        self.grouped.setChecked(True)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(self.plot)
        self._arrange(area, self.source, self.grouped)
        self.rows.insertLayout(0, row(self.source.typed, margin=6))
        self.source.changed.connect(self.refresh)
        self.grouped.toggled.connect(self.refresh)
        self.plot.pair_clicked.connect(self._ask_about)

    def _refresh(self) -> None:
        embedding, words = self.workspace.embedding, self.source.words
        if embedding is None or not words:
            self.show_nothing("No words to compare", self.source.advice)
        else:
            self.detail.request(partial(heat_map, embedding, words, self.grouped.isChecked()))

    def _show(self, picture: HeatMap) -> str:
        self.plot.show_heat(picture)
        return f"{picture.caption} {note_on_missing(picture.missing)}"

    def _ask_about(self, a: str, b: str) -> None:
        if self.source.key == "answer":  # the new query would take the words away
            self.source.hold()
        self.workspace.selection.select(quoted(a) if a == b else f"{quoted(a)}, {quoted(b)}")


DETAIL_VIEWS = {"Axes": AxesView, "Graph": GraphView, "Heat map": HeatView}


def _axis_box(name: str, hint: str) -> QLineEdit:
    box = QLineEdit(placeholderText=hint)
    box.setAccessibleName(name)
    return box
