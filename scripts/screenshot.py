"""Follows the tour on the speeches in the real window, and writes the pictures of the README and the tour.

    python scripts/screenshot.py [-o docs/screenshot.png] [--theme dark]

The picture of the finding goes beside the first, as finding.png.
It needs no display, and leaves your own settings alone.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_SCALE_FACTOR"] = "1.25"

from PySide6.QtCore import QEventLoop, QSettings, QTimer

from w2vgui.qt.app import open_window
from w2vgui.qt.theme import theme
from w2vgui.qt.window import MainWindow

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
QUERY = "liberty"
WORD, YEAR = "security", "1933"
SIZE = 1320, 792
PATIENCE_SECONDS = 300


def wait(until: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not until():
        if time.monotonic() > deadline:
            sys.exit("The window never got as far as the picture.")
        loop = QEventLoop()
        QTimer.singleShot(50, loop.quit)
        loop.exec()


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    wait(lambda: time.monotonic() > end)


def explore(window: MainWindow) -> None:
    workspace = window.workspace
    workspace.opening.open(["sample:speeches"], workspace.training.start)
    wait(lambda: workspace.latest)
    workspace.selection.select(QUERY)
    wait(lambda: workspace.training.is_idle and workspace.jobs.idle)
    pause(3)  # for the map to come to rest


def compare(window: MainWindow) -> None:
    workspace, panel = window.workspace, window.tabs.go_to("Compare")
    wait(lambda: workspace.jobs.idle)
    panel.form.by.setCurrentText("year")
    panel.form.at.setText(YEAR)
    panel.form.words.setText(WORD)
    workspace.selection.select(WORD)
    wait(lambda: workspace.jobs.idle)
    panel.ask.click()
    wait(lambda: panel.view.verdict.text() and workspace.jobs.idle)
    pause(1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the pictures of the README and the tour.")
    parser.add_argument("-o", "--output", type=Path, default=PICTURE)
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = open_window()
        theme.apply(args.theme)
        window.showNormal()
        window.resize(*SIZE)
        window.pane_layout.reset()
        explore(window)
        pictures = {args.output: window.grab()}
        compare(window)
        pictures[args.output.with_name("finding.png")] = window.grab()
        window.shut_down()
        window.workspace.saving.discard_checkpoint()
    for path, picture in pictures.items():
        if not picture.save(str(path), quality=0):  # for a PNG, the smallest file
            sys.exit(f"Can't write {path}.")
        print(f"Wrote {path} ({path.stat().st_size / 1000:.0f} kB)")


if __name__ == "__main__":
    main()
