"""Every feature on one text: in the window, by command and from Python, beside its peer.

A command's time includes starting Python and reading its files. The window's runs from the action to the
result, and its longest stall is watched until all work has ended. Each is timed at its first use in the
process. A large text is trained for one epoch, and has no slow peers; a huge one has no experiments,
and its later features use the standard run's model in place of the default one.
A feature that has taken longer than the limit is not timed in its remaining ways.
"""

import json
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from common import Line, duration, main, timed
from feature_list import Bench, Feature, features
from PySide6.QtCore import QSettings
from window import Driver, after

import w2vgui
from w2vgui.api.compiling import compile_ahead
from w2vgui.workspace.base.training_worker import FULL_SPEED

WAYS = ("window", "python", "command", "peer")
COLUMNS = ("window", "stall", "command", "python", "peer")
TITLES = ("Feature", "Window", "Longest stall", "Command", "Python", "Peer", "Note")
PATIENCE = 300  # seconds, for one step


def rows(args):
    compile_ahead()
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        driver = Driver()
        driver.workspace.training.set_speed(FULL_SPEED)
        bench = Bench(args.corpus, Path(folder), driver.window)
        driver.run(lambda: None)
        for feature in features(bench):
            if args.only and not feature.is_needed and not any(part in feature.name for part in args.only):
                continue
            row = {"size": args.size, "feature": feature.name, "problem": ""} | dict.fromkeys(COLUMNS)
            note = measure(feature, driver, row, args.limit)
            if args.rows:
                with args.rows.open("a") as file:
                    print(json.dumps(row), file=file)
            yield Line([feature.name, *(duration(row[column]) for column in COLUMNS), note])
        driver.window.shut_down()


def measure(feature: Feature, driver: Driver, row: dict, limit: float) -> str:
    """Fills the row and returns a note. A way that fails costs only its own cell."""
    note = feature.peer_name if feature.peer else ""
    for way in WAYS:
        spent = sum(row[each] or 0 for each in WAYS)
        if not (work := getattr(feature, way)) or (spent > limit and not feature.is_needed):
            continue
        try:
            if way == "window":
                row[way], row["stall"] = in_window(feature, driver)
            else:
                row[way] = (
                    by_command(work) if way == "command" else work() if way == "peer" else timed(work)[0]
                )
        except w2vgui.W2VError as error:
            row["problem"], note = row["problem"] or "refused", f"{way} refused: {error}"
        except Exception as error:
            traceback.print_exc()
            row["problem"], note = "FAILED", f"{way} FAILED: {error!r}"
    return note


def in_window(feature: Feature, driver: Driver) -> tuple[float, float]:
    told, is_late, jobs = [], after(PATIENCE), driver.workspace.jobs
    has_ended = feature.until or (lambda: jobs.idle)
    driver.workspace.told.connect(listener := lambda message: told.append(message))
    stall = driver.run(feature.window, lambda: told or is_late() or has_ended())
    seconds = driver.seconds
    stall = max(stall, driver.run(lambda: None, lambda: is_late() or jobs.idle))
    driver.workspace.told.disconnect(listener)
    if is_late():
        raise TimeoutError(feature.name)
    if told:
        raise w2vgui.W2VError(told[0])
    return seconds, stall / 1000


def by_command(words: list[object]) -> float:
    command = [sys.executable, *([] if words[0] == "-c" else ["-m", "w2vgui"]), *map(str, words)]
    seconds, done = timed(subprocess.run, command, capture_output=True, timeout=PATIENCE)
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip()
        raise (w2vgui.W2VError if done.returncode == 1 and "Traceback" not in message else OSError)(message)
    return seconds


def configure(parser) -> None:
    parser.add_argument(
        "--only", nargs="+", metavar="TEXT", help="the features whose names hold one of these"
    )
    parser.add_argument(
        "--limit", type=float, default=20, help="seconds after which a feature is not repeated"
    )
    parser.add_argument("--rows", type=Path, help="a file to which each row is added, as a line of JSON")
    parser.add_argument("--size", default="", help="the text's name in that file")


if __name__ == "__main__":
    main(rows, configure, TITLES)
