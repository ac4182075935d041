"""Names each curve and gives its value at the moment that is shown."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from w2vgui.analysis.tracks import Track
from w2vgui.core.wording import shortened
from w2vgui.qt.panels.curves.chart import pen_for
from w2vgui.qt.widgets.labels import tooltip
from w2vgui.report.curves import PARTIAL

_SWATCH = QSize(14, 10)
_MOST_ROWS = 3
_LONGEST_NAME = 44
_EXPLANATIONS = {
    "training loss": "The mean loss per pair: the true-pair part plus the noise part.",
    "held-out loss": "The same loss on text kept out of training. When it rises, the model is overfitting.",
    "true-pair part": "The cost of doubting pairs that do occur in the text.",
    "noise part": "The cost of believing pairs made with random words.",
}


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
            item.setIcon(self._swatch(track, colours[track]))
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

    def _swatch(self, track: Track, colour_number: int) -> QIcon:
        pixmap = QPixmap(_SWATCH * 2)
        pixmap.fill(Qt.GlobalColor.transparent)
        pen = pen_for(track, colour_number)
        pen.setWidth(3 * pen.width())
        with QPainter(pixmap) as painter:
            painter.setPen(pen)
            painter.drawLine(0, _SWATCH.height(), pixmap.width(), _SWATCH.height())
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
