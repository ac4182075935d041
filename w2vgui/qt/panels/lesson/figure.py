"""What all the live figures share: an example, controls that edit it, and a drawing that follows it."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QLayout, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.lesson.notation import read_points, write_points
from w2vgui.qt.panels.lesson.editors import Editors
from w2vgui.qt.widgets.controls import column, holder
from w2vgui.qt.widgets.labels import Label
from w2vgui.workspace.workspace import Workspace

Example = TypeVar("Example")


class Figure(QWidget, Generic[Example]):
    """A subclass gives `build` and `draw`. An example that can't be drawn says why instead."""

    changed = Signal()

    def __init__(self, example: Example, workspace: Workspace) -> None:
        super().__init__()
        self.example, self.workspace = example, workspace
        self.editors = Editors(type(example), self.edit)
        self.problem = Label(role="error", wrap=True)
        controls, results = self.build()
        self.results = holder(results)
        policy = self.results.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.results.setSizePolicy(policy)
        layout = column(controls, self.problem, spacing=8)
        layout.addWidget(self.results, 1)
        self.setLayout(layout)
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


def stretched(layout: Any, *shares: int) -> Any:
    """The row or column, with its spare room divided so."""
    for index, share in enumerate(shares):
        layout.setStretch(index, share)
    return layout
