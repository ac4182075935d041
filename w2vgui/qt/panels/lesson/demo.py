"""What all the live demos share: an example, controls that edit it, and buttons that run it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QWidget,
)

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import Setting, describe
from w2vgui.lesson.notation import number, read_points, read_vector, write_points
from w2vgui.qt.widgets.controls import STRETCH, button, column, holder, row, timer
from w2vgui.qt.widgets.inputs import line_edit, picker, refill
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.workspace.lesson import LessonTraining
from w2vgui.workspace.workspace import Workspace

Example = TypeVar("Example")


class Editors:
    def __init__(
        self, example_type: type, edit: Callable[..., None], complain: Callable[[str], None]
    ) -> None:
        self._settings, self._edit, self._complain = describe(example_type), edit, complain
        self._shows: dict[str, Callable[[Any], object]] = {}
        self.widgets: dict[str, Any] = {}

    def show(self, example: object) -> None:
        for name, show in self._shows.items():
            with QSignalBlocker(self.widgets[name]):
                show(getattr(example, name))

    def lines(self, name: str, height: int = 4) -> QWidget:
        box = _Lines(height)
        box.textChanged.connect(lambda: self._edit(**{name: box.toPlainText()}))
        self._bind(name, box, lambda text: None if text == box.toPlainText() else box.setPlainText(text))
        return holder(column(Label(self._settings[name].label, "muted"), box, spacing=2))

    def line(self, name: str) -> QWidget:
        field = QLineEdit()
        field.textChanged.connect(lambda text: self._edit(**{name: text}))
        return self._labelled(name, field, lambda text: None if text == field.text() else field.setText(text))

    def slider(self, name: str, values: Sequence[float] = ()) -> QWidget:
        """It moves through `values`, or else the setting's whole range. Any value in range can be typed."""
        setting, slider = self._settings[name], _Slider(Qt.Orientation.Horizontal)
        typed = line_edit(f"{setting.label}, typed", tip=f"Type {setting.allowed}, and press Enter.")
        typed.editingFinished.connect(lambda: self._take_typed(setting, typed))
        typed.returnPressed.connect(slider.setFocus)  # or the box would keep a presentation's keys
        stops = list(values) or _stops(setting)
        slider.setRange(0, len(stops) - 1)
        slider.valueChanged.connect(lambda i: self._edit(**{name: stops[i]}))

        def show(value: float) -> None:
            slider.setValue(min(range(len(stops)), key=lambda i: abs(stops[i] - value)))
            typed.setText(number(value))
            # A box that changed its width would move the slider under the pointer.
            widest = max((number(stop) for stop in (value, *stops[:2], *stops[-2:])), key=len)
            typed.setFixedWidth(typed.fontMetrics().horizontalAdvance("0" * max(len(widest), 2)) + 22)

        self._bind(name, slider, show)
        return holder(row(Label(setting.label), typed, slider))

    def _take_typed(self, setting: Setting, box: QLineEdit) -> None:
        if not box.isModified():
            return
        try:
            (value,) = read_vector(box.text(), setting.label).tolist()
            value = setting.checked(int(value) if value.is_integer() else value)
        except (W2VError, ValueError):
            self._edit()  # which puts the present value back
            self._complain(f"{setting.label} must be {setting.allowed}.")
        else:
            self._edit(**{setting.name: value})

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
        if words != [box.itemText(i) for i in range(box.count())] or chosen != box.currentText():
            refill(box, words, chosen)
        return chosen

    def _labelled(self, name: str, widget: QWidget, show: Callable[[Any], object]) -> QWidget:
        return holder(row(Label(self._bind(name, widget, show).label), widget, shares=[0, 1]))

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


class Demo(QWidget, Generic[Example]):
    """A subclass gives `build` and `draw`. An example that can't be drawn says why instead."""

    changed = Signal()

    def __init__(self, example: Example, workspace: Workspace) -> None:
        super().__init__()
        self.example, self.workspace = example, workspace
        self.problem = Label(role="error", wrap=True)
        self.editors = Editors(type(example), self.edit, self.problem.say)
        controls, results = self.build()
        self.results = holder(results)
        policy = self.results.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.results.setSizePolicy(policy)
        self.setLayout(column(controls, self.problem, self.results, spacing=8, shares=[0, 0, 1]))
        self.set_example(example)

    def build(self) -> tuple[QLayout, QLayout]:
        """The controls, and the results under them."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def edit(self, **changes: Any) -> None:
        self.set_example(replace(self.example, **changes))  # type: ignore[type-var]

    def set_example(self, example: Example) -> None:
        self.example = example
        self.editors.show(example)
        self.redraw()
        self.changed.emit()

    def redraw(self) -> None:
        try:
            self.draw()
        except W2VError as error:
            self.problem.say(str(error))
            self.results.hide()
        else:
            self.problem.say("")
            self.results.show()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            # Later, once the tables and labels inside have the new font too.
            QTimer.singleShot(0, self, lambda: self.set_example(self.example))

    def move_point(self, index: int, x: float, y: float) -> None:
        """For an example that has `points`."""
        points = read_points(self.example.points)  # type: ignore[attr-defined]
        points[index] = x, y
        self.edit(points=write_points(points))


def readout(role: str = "") -> Label:
    """Computed lines, which a student may want to copy."""
    label = Label(role=role, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    return label


class Player(QPushButton):
    def __init__(
        self,
        verb: str,
        step: Callable[[], bool],
        milliseconds: int,
        before: Callable[[], None] = lambda: None,
    ) -> None:
        """`step` says whether there are more."""
        super().__init__(verb)
        self.setProperty("role", "primary")
        self._verb, self._step, self._before = verb, step, before
        self._timer = timer(self, milliseconds, self._tick)
        self.clicked.connect(self._toggle)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def stop(self) -> None:
        self._timer.stop()
        self.setText(self._verb)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _toggle(self) -> None:
        if self.is_playing:
            self.stop()
        else:
            self._before()
            self.setText("Pause")
            self._timer.start()

    def _tick(self) -> None:
        if not self._step():
            self.stop()


class TrainButton(QWidget):
    def __init__(self, verb: str, training: LessonTraining, start: Callable[[], None]) -> None:
        super().__init__()
        self._verb, self._training = verb, training
        self.button = button(verb, lambda: training.cancel() if training.running else start(), "primary")
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress of the training")
        self.setLayout(row(self.button, self._bar, STRETCH))
        training.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        training = self._training
        self.button.setText("Cancel" if training.running else self._verb)
        self._bar.setVisible(training.running)
        self._bar.setMaximum(100 if any(training.runs) else 0)  # busy while it reads and compiles
        self._bar.setValue(round(100 * training.share))
