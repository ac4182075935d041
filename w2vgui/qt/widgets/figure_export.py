"""Asks where a figure should go, then draws and saves it off the window's thread."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from w2vgui.core.progress import Progress
from w2vgui.qt.widgets.dialogs import ask_save_path
from w2vgui.report.kinds import FIGURES
from w2vgui.workspace.workspace import Workspace


def export_figure(
    parent: QWidget,
    workspace: Workspace,
    name: str,
    draw: Callable[[], Any],
    other_inputs: Iterable[Path] = (),
) -> None:
    """`draw` returns a matplotlib figure. It should import matplotlib itself, which is slow."""
    inputs = [*workspace.inputs, *other_inputs]
    if not (path := ask_save_path(parent, "Save the figure", name, FIGURES, inputs)):
        return

    def work(progress: Progress) -> None:
        from w2vgui.report.figures import save_figure

        save_figure(draw(), path, inputs)

    workspace.saving.write(path, work)
