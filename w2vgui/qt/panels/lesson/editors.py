"""The controls of a figure, each bound to one setting of its example."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QWidget,
)

from w2vgui.core.fields import Setting, describe
from w2vgui.lesson.notation import number
from w2vgui.qt.widgets.controls import column, holder, picker, row
from w2vgui.qt.widgets.labels import Label, tooltip


class Editors:
    def __init__(self, example_type: type, edit: Callable[..., None]) -> None:
        self._settings, self._edit = describe(example_type), edit
        self._shows: dict[str, Callable[[Any], object]] = {}
        self.widgets: dict[str, Any] = {}

    def show(self, example: object) -> None:
        for name, show in self._shows.items():
            self.widgets[name].blockSignals(True)
            show(getattr(example, name))
            self.widgets[name].blockSignals(False)

    def lines(self, name: str, height: int = 4) -> QWidget:
        box = _Lines(height)
        box.textChanged.connect(lambda: self._edit(**{name: box.toPlainText()}))
        setting = self._bind(
            name, box, lambda text: None if text == box.toPlainText() else box.setPlainText(text)
        )
        return holder(column(Label(setting.label, "muted"), box, spacing=2))

    def line(self, name: str) -> QWidget:
        field = QLineEdit()
        field.textChanged.connect(lambda text: self._edit(**{name: text}))
        return self._labelled(name, field, lambda text: None if text == field.text() else field.setText(text))

    def slider(self, name: str, values: Sequence[float] = ()) -> QWidget:
        """It moves through `values`, or else the setting's whole range."""
        setting, slider, shown = self._settings[name], _Slider(Qt.Orientation.Horizontal), Label()
        stops = list(values) or _stops(setting)
        slider.setRange(0, len(stops) - 1)
        slider.valueChanged.connect(lambda i: self._edit(**{name: stops[i]}))

        def show(value: float) -> None:
            slider.setValue(min(range(len(stops)), key=lambda i: abs(stops[i] - value)))
            shown.setText(f"{setting.label} = {number(value)}")
            # A label that changed its width would move the slider under the pointer.
            widest = max((number(stop) for stop in (value, *stops[:2], *stops[-2:])), key=len)
            shown.setFixedWidth(shown.fontMetrics().horizontalAdvance(f"{setting.label} = {widest}  "))

        self._bind(name, slider, show)
        return holder(row(shown, slider))

    def spinner(self, name: str) -> QWidget:
        setting, box = self._settings[name], QSpinBox()
        box.setRange(int(setting.low or 0), int(setting.high or 0))
        box.valueChanged.connect(lambda value: self._edit(**{name: value}))
        return self._labelled(name, box, box.setValue)

    def check(self, name: str) -> QWidget:
        box = QCheckBox(self._settings[name].label)
        box.toggled.connect(lambda on: self._edit(**{name: on}))
        self._bind(name, box, box.setChecked)
        return box

    def choice(self, name: str) -> QWidget:
        """Among the setting's own choices, or those given to `offer`."""
        box = picker(self._settings[name].label, 6)
        box.addItems(self._settings[name].choices)
        box.currentTextChanged.connect(lambda text: self._edit(**{name: text}))
        return self._labelled(name, box, box.setCurrentText)

    def offer(self, name: str, words: list[str], wanted: str, otherwise: int = 0) -> str:
        """Fills a choice, and returns the word that it now shows."""
        box, chosen = self.widgets[name], wanted if wanted in words else words[otherwise]
        box.blockSignals(True)
        if words != [box.itemText(i) for i in range(box.count())]:
            box.clear()
            box.addItems(words)
        box.setCurrentText(chosen)
        box.blockSignals(False)
        return chosen

    def _labelled(self, name: str, widget: QWidget, show: Callable[[Any], object]) -> QWidget:
        layout = row(Label(self._bind(name, widget, show).label), widget)
        layout.setStretch(1, 1)
        return holder(layout)

    def _bind(self, name: str, widget: QWidget, show: Callable[[Any], object]) -> Setting:
        setting = self._settings[name]
        widget.setAccessibleName(setting.label)
        widget.setToolTip(tooltip(setting.help))
        self.widgets[name], self._shows[name] = widget, show
        return setting


def _stops(setting: Setting) -> list[float]:
    low, high = setting.low or 0, setting.high or 0
    per_unit = 1 if setting.kind is int else 100 if high - low < 2 else 10
    return [setting.kind(i / per_unit) for i in range(round(low * per_unit), round(high * per_unit) + 1)]


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change the example


class _Lines(QPlainTextEdit):
    def __init__(self, lines: int) -> None:
        super().__init__()
        self._lines = lines
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(200, self._lines * (self.fontMetrics().lineSpacing() + 1) + 14)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height())
