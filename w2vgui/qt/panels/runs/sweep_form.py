"""The grid of a sweep, and the machines that do the training."""

import math

from PySide6.QtWidgets import QComboBox, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.fields import describe
from w2vgui.core.train_settings import TrainSettings
from w2vgui.experiments.sweep import parse_grid
from w2vgui.qt.widgets.controls import button, column, holder, row
from w2vgui.qt.widgets.inputs import line_edit
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.workspace.experiments.machines import Machines
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.workspace import Workspace

_SETTINGS = {name: each for name, each in describe(TrainSettings).items() if name != "threads"}
_SUGGESTED = {
    "dim": "25, 50, 100",
    "window": "2, 5",
    "negative": "2, 5, 15",
    "sample": "0.001, 0.0001",
    "min_count": "3, 10",
    "epochs": "5, 15, 30",
    "lr": "0.025, 0.05, 0.1",
    "seed": "1, 2, 3",
    "held_out": "0.01, 0.05",
    "output_share": "0, 0.5, 1",
}
_CLUSTER_TIP = (
    "Empty for this computer. With the address of a Dask scheduler, sweeps, stability checks "
    "and comparisons train on its workers, which are sent the corpus."
)


class SweepForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._runs = workspace, workspace.part(Runs)
        self.lines: list[_Line] = []
        self._lines = column(spacing=4)
        self.add = button("Add a setting", self._add_line, "link")
        self.start = button("Sweep", self._start, "primary", "Other settings are those that Train would use.")
        self.stop = button("Stop", self._runs.cancel)
        self.problem = Label(role="error", wrap=True)
        machines = workspace.part(Machines)
        example = "this computer, or tcp://host:8786"
        self.scheduler = line_edit("Dask scheduler", example, machines.scheduler or "", _CLUSTER_TIP)
        self.scheduler.textChanged.connect(machines.use)
        bottom = row(self.add, Label("  Run on", "muted"), self.scheduler, self.start, self.stop)
        self.setLayout(column(holder(self._lines), self.problem, bottom, spacing=4))
        self._runs.changed.connect(self._check)
        workspace.corpus_changed.connect(self._check)
        for _ in range(2):
            self._add_line()

    def grid(self) -> dict[str, list[object]]:
        return parse_grid(
            f"{line.setting.currentData()}={line.values.text()}" for line in self.lines if line.is_used
        )

    def _add_line(self) -> None:
        used = {line.setting.currentData() for line in self.lines}
        line = _Line(next(name for name in (*_SUGGESTED, *_SETTINGS) if name not in used))
        line.values.textChanged.connect(self._check)
        line.remove.clicked.connect(lambda: self._remove_line(line))
        self.lines.append(line)
        self._lines.addWidget(line)
        self._check()

    def _remove_line(self, line: "_Line") -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._check()

    def _check(self) -> None:
        try:
            grid, problem = self.grid(), ""
        except W2VError as error:
            grid, problem = {}, str(error)
        count = math.prod(len(set(values)) for values in grid.values()) if grid else 0
        self.problem.say(problem)
        self.start.setText(f"Sweep {count:,} runs" if count > 1 else "Sweep")
        self.start.setEnabled(bool(count) and self._workspace.corpus is not None)
        self.start.setVisible(not self._runs.sweeping)
        self.stop.setVisible(self._runs.sweeping)
        self.add.setEnabled(len(self.lines) < len(_SETTINGS))

    def _start(self) -> None:
        self._runs.sweep(self.grid())


class _Line(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setting, self.values = QComboBox(), line_edit("Values to try", "values, with commas between")
        self.setting.setAccessibleName("Setting to sweep")
        for each in _SETTINGS.values():
            self.setting.addItem(each.label, each.name)
        self.setting.setCurrentIndex(self.setting.findData(name))
        self.setting.currentIndexChanged.connect(self._suggest)
        self.remove = button("Remove", self.values.clear, "link")
        self.setLayout(row(self.setting, self.values, self.remove))
        self._suggest()

    @property
    def is_used(self) -> bool:
        return bool(self.values.text().strip(", "))

    def _suggest(self) -> None:
        setting = _SETTINGS[self.setting.currentData()]
        self.values.clear()  # so that the form hears of it even if the text is the same
        self.values.setText(_SUGGESTED.get(setting.name) or ", ".join(setting.choices or ("yes", "no")))
        self.setToolTip(tooltip(setting.help))
