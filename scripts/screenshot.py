"""Trains on the generated sample in the real window, and writes the README's picture.

    python scripts/screenshot.py [-o docs/screenshot.png] [--theme dark]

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
QUERY = "king - man + woman"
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
    """Does what a user would: train, ask, and check the answer's stability."""
    workspace = window.workspace
    workspace.opening.open(["sample:grammar"], workspace.training.start)
    wait(lambda: workspace.latest)
    workspace.selection.select(QUERY)
    wait(lambda: workspace.training.is_idle and workspace.jobs.idle)
    window.query.answers.stability.click()
    wait(lambda: window.query.answers.verdict.text() and workspace.jobs.idle)
    pause(3)  # for the map to come to rest


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the README's picture.")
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
        picture = window.grab()
        window.shut_down()
        window.workspace.saving.discard_checkpoint()
    if not picture.save(str(args.output), quality=0):  # for a PNG, the smallest file
        sys.exit(f"Can't write {args.output}.")
    print(f"Wrote {args.output} ({args.output.stat().st_size / 1000:.0f} kB)")


if __name__ == "__main__":
    main()
