"""Check my work: a step on a student's own numbers."""

from PySide6.QtWidgets import QLayout

from w2vgui.lesson.worked import OwnStep
from w2vgui.qt.panels.lesson.figure import Figure, readout, stretched
from w2vgui.qt.panels.lesson.step_view import StepView
from w2vgui.qt.widgets.controls import column, row
from w2vgui.qt.widgets.fold import Fold


class CheckFigure(Figure[OwnStep]):
    def build(self) -> tuple[QLayout, QLayout]:
        editors = self.editors
        self.view, self.moves = StepView(places=6), readout()
        self._fold = Fold("How u and the noise vectors move", self.moves)
        controls = column(
            stretched(row(*map(editors.line, ("v", "u", "lr")), spacing=12), 2, 2, 1),
            stretched(
                row(editors.line("noise"), editors.choice("rule"), editors.check("v_only"), spacing=12), 1
            ),
        )
        return controls, stretched(column(self.view, self._fold), 1)

    def draw(self) -> None:
        worked = self.example.worked()
        self.view.show_numbers(worked, v_only=self.example.v_only)
        self.moves.setText("\n".join(worked.working(most=8)["New u and noise vectors"]))
        self._fold.setVisible(not self.example.v_only)
