"""Every feature on one text: in the window, by command and from Python, beside its peer.

A command's time includes starting Python and reading its files. The window's runs from the action to the
result, with the longest stall meanwhile. The speed-up is Python's. A large text is trained for one epoch.
"""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import figure, main, timed
from feature_list import Bench, Feature, features
from PySide6.QtCore import QSettings
from window import Driver

import w2vgui
from w2vgui.corpus.scanning import COMPILED_FROM_BYTES
from w2vgui.workspace.base.training_worker import FULL_SPEED

TITLES = ("Feature", "Window", "Longest stall", "Command", "Python", "Peer", "Speed-up")


@dataclass(frozen=True)
class Line:
    texts: list[str]

    def cells(self) -> list[str]:
        return self.texts + [""] * (len(TITLES) - len(self.texts))


def rows(args):
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        driver = Driver()
        driver.workspace.training.set_speed(FULL_SPEED)
        warm_up(driver, Path(folder))
        for feature in features(Bench(args.corpus, Path(folder), driver.workspace), not args.quick):
            try:
                yield measured(feature, driver, with_peer=not args.quick)
            except w2vgui.W2VError as error:
                yield Line([feature.name, f"refused: {error}"])
        driver.window.shut_down()


def warm_up(driver: Driver, folder: Path) -> None:
    """Compiling and importing belong to no feature."""
    (folder / "long.txt").write_bytes(b"a few words\n" * (COMPILED_FROM_BYTES // 10))
    w2vgui.read_corpus(folder / "long.txt")
    model = w2vgui.train("sample:grammar", epochs=1)
    w2vgui.save_map(model, folder / "map.png")
    model.export(folder / "sample.txt")
    driver.run(lambda: driver.workspace.open([folder / "sample.txt"]))


def measured(feature: Feature, driver: Driver, with_peer: bool) -> Line:
    python, _ = timed(feature.python)
    command = window = stall = peer = ratio = ""
    if feature.command:
        words = [sys.executable, "-m", "w2vgui", *map(str, feature.command)]
        seconds, _ = timed(
            subprocess.run, words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
        command = duration(seconds)
    if feature.window:
        seconds, longest = timed(
            driver.run, feature.window, feature.until or (lambda: not driver.workspace.jobs.titled)
        )
        window, stall = duration(seconds), f"{longest:.0f} ms"
        driver.run(lambda: None)  # so that no background work is left for the next feature
    if feature.peer and with_peer:
        seconds = feature.peer()
        peer, ratio = f"{feature.peer_name} {duration(seconds)}", f"{seconds / python:.1f}×"
    return Line([feature.name, window, stall, command, duration(python), peer, ratio])


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def configure(parser) -> None:
    parser.add_argument("--quick", action="store_true", help="leave out the peers and the experiments")


if __name__ == "__main__":
    main(rows, configure, TITLES)
