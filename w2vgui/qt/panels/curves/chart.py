"""The curves of one measure, and the legend that gives their values at the moment that is shown."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from w2vgui.analysis.probes import MEASURES, Track
from w2vgui.core.wording import shortened
from w2vgui.qt.theme import theme
from w2vgui.qt.widgets.labels import tooltip
from w2vgui.qt.widgets.plot import Plot
from w2vgui.report.curves import LOSS_PARTS, PARTIAL
from w2vgui.workspace.training.moments import count_joined

_MOST_POINTS = 600  # more than the chart has pixels
_SWATCH = QSize(14, 10)
_MOST_ROWS = 3
_MOST_TICKS = 5
_LONGEST_NAME = 44
_EXPLANATIONS = {
    "training loss": "The mean loss per pair: the true-pair part plus the noise part.",
    "held-out loss": "The same loss on text kept out of training. When it rises, the model is overfitting.",
    "true-pair part": "The cost of doubting pairs that do occur in the text.",
    "noise part": "The cost of believing pairs made with random words.",
}


def pen_for(track: Track, colour_number: int) -> QPen:
    is_part = track.measure == "loss" and track.name in LOSS_PARTS
    return pg.mkPen(theme.colours.category(colour_number), width=1 if is_part else 2)


class EpochAxis(pg.AxisItem):
    """Its ticks say what they count, since a title would take a third of the curves' height."""

    def __init__(self) -> None:
        super().__init__("bottom")

    def count_runs(self, last_epoch: float, epochs: int) -> None:
        """Past the first run of a blend, it counts the runs that have joined, as the timeline does."""
        joined = count_joined(last_epoch, epochs)
        runs = range(1, joined + 1, joined // _MOST_TICKS + 1)
        ticks = [(run * epochs, "run 1" if run == 1 else str(run)) for run in runs]
        self.setTicks([ticks, []] if joined > 1 else None)

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        first = min((value for value in values if value > 0), default=None)
        return [f"epoch {value:g}" if value == first else f"{value:g}" for value in values]


class Chart(Plot):
    epoch_chosen = Signal(float)

    def __init__(self, measure: str) -> None:
        epochs = EpochAxis()
        super().__init__(
            f"{MEASURES[measure]} by epoch", "", measure.capitalize(), axisItems={"bottom": epochs}
        )
        self._epochs = epochs
        self.setToolTip(self.accessibleName())
        self._is_rank = measure == "rank"
        # For each track: the stretch found among the timeline's words, and the rest.
        self._lines: list[pg.PlotCurveItem] = []
        self._ends = pg.ScatterPlotItem(size=6, pen=None)
        self._mark = pg.InfiniteLine()
        self.addItem(self._mark, ignoreBounds=True)
        self.addItem(self._ends)
        self.mark(None)
        self.setMouseEnabled(False, False)
        self.setMinimumSize(110, 64)
        self.plotItem.getAxis("bottom").setStyle(maxTickLevel=1, maxTextLevel=0)
        self.plotItem.getAxis("left").setStyle(maxTickLevel=1, maxTextLevel=1)
        self.plotItem.invertY(self._is_rank)

    def draw(
        self, tracks: Sequence[Track], colours: Mapping[Track, int], last_epoch: float, epochs: int
    ) -> None:
        self._epochs.count_runs(last_epoch, epochs)
        while len(self._lines) < 2 * len(tracks):
            self._lines.append(pg.PlotCurveItem(antialias=True))
            self.addItem(self._lines[-1])
        while len(self._lines) > 2 * len(tracks):
            self.removeItem(self._lines.pop())
        points = [self._points(track) for track in tracks]
        for i, (track, (x, y)) in enumerate(zip(tracks, points, strict=True)):
            solid, dotted = pen_for(track, colours[track]), pen_for(track, colours[track])
            dotted.setStyle(Qt.PenStyle.DotLine)
            _set(self._lines[2 * i], x[: track.partial + 1], y[: track.partial + 1], dotted)
            _set(self._lines[2 * i + 1], x[track.partial :], y[track.partial :], solid)
        brushes = [theme.colours.category(colours[track]) for track in tracks]
        self._ends.setData([x[-1] for x, _ in points], [y[-1] for _, y in points], brush=brushes)
        self._fit(np.concatenate([y for _, y in points]), last_epoch)

    def mark(self, epoch: float | None) -> None:
        self._mark.setVisible(epoch is not None)
        self._mark.setPen(theme.colours.text)
        self._mark.setPos(epoch or 0.0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            place = self.plotItem.vb.mapSceneToView(self.mapToScene(event.position().toPoint()))
            self.epoch_chosen.emit(place.x())

    mouseMoveEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene never saw the press."""

    def _points(self, track: Track) -> tuple[np.ndarray, np.ndarray]:
        values = np.array(track.values, float)
        return np.array(track.epochs), np.log10(np.maximum(values, 1)) if self._is_rank else values

    def _fit(self, values: np.ndarray, last_epoch: float) -> None:
        low, high = float(values.min()), float(values.max())
        if self._is_rank:
            low, high = 0.0, max(high, 1.0)
            self.number_by_powers_of_ten("left", range(int(high) + 1))
        margin = max(0.06 * (high - low), 0.01)
        # The loss's first fall is so steep that it would hide behind the axis, and the last tick needs room.
        epochs = -0.015 * last_epoch, 1.07 * last_epoch
        self.setRange(xRange=epochs, yRange=(low - margin, high + margin), padding=0)


def _set(line: pg.PlotCurveItem, x: np.ndarray, y: np.ndarray, pen: QPen) -> None:
    shown = np.linspace(0, len(x) - 1, min(len(x), _MOST_POINTS)).round().astype(int)
    line.setData(x[shown], y[shown], pen=pen)


class Legend(QListWidget):
    chosen = Signal(object)  # a Track
    removal_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._tracks: Sequence[Track] = ()
        self.setAccessibleName("Curves and their values")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setIconSize(_SWATCH)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            "QListWidget { background: transparent; border: none; } ::item { padding: 1px 4px; }"
        )
        self.itemClicked.connect(self._choose)

    def show_tracks(self, tracks: Sequence[Track], colours: Mapping[Track, int], epoch: float) -> None:
        self._tracks = tracks
        while self.count() > len(tracks):
            self.takeItem(self.count() - 1)
        while self.count() < len(tracks):
            self.addItem(QListWidgetItem())
        for row, track in enumerate(tracks):
            item = self.item(row)
            name = shortened(track.name, _LONGEST_NAME)
            item.setText(f"{name}  {_value(track, epoch)}")
            item.setIcon(_swatch(pen_for(track, colours[track])))
            item.setToolTip(tooltip(_explanation(track)))
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_asked.emit(self._tracks[self.currentRow()])
        elif self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self._tracks[self.row(item)])

    def _fit(self) -> None:
        if self.count():
            self.doItemsLayout()
            first, last = self.visualItemRect(self.item(0)), self.visualItemRect(self.item(self.count() - 1))
            self.setFixedHeight(min(last.bottom() - first.top() + 1, _MOST_ROWS * first.height()) + 2)


def _swatch(pen: QPen) -> QIcon:
    pixmap = QPixmap(2 * _SWATCH.width(), 3 * pen.width())  # shown at half this size
    pixmap.fill(pen.color())
    return QIcon(pixmap)


def _value(track: Track, epoch: float) -> str:
    value = track.at(epoch)
    if value is None:
        return "–"
    return f"rank {value:,.0f}" if track.measure == "rank" else f"{value:.3f}"


def _explanation(track: Track) -> str:
    if track.measure == "loss":
        return _EXPLANATIONS[track.name]
    dotted = f" The dotted stretch was found {PARTIAL}." if track.partial else ""
    missing = "" if track.values else " The model lacks the words for it."
    return f"{track.name}: {track.measure}.{dotted}{missing} The Delete key removes it."
