"""The real window: start-up, stalls, clicks, the cost of watching, and memory. It needs a display."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import psutil
from common import Row, main, timed
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

from w2vgui.qt.app import open_window
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.experiments.runs import Runs

_CLICKS = 16
_QUIET_SECONDS = 0.04  # in which the workspace is polled, and may start another job
START = """
from w2vgui.cli.main import main
from w2vgui.qt import app
import os

def show_and_leave(open_window=app.open_window):
    open_window().grab()
    os._exit(0)

app.open_window = show_and_leave
main([])
"""


class Driver:
    """Runs the event loop, and notes the longest time for which a 2 ms timer could not fire."""

    def __init__(self):
        self.window = open_window()
        self.workspace = self.window.workspace
        self.workspace.saving.ask = lambda then: then()
        self.workspace.told.connect(lambda message: print(message, file=sys.stderr))

    def run(self, begin, until=None, meanwhile=None, tick_ms=2):
        """The longest stall in ms, from `begin()` until the condition holds or no job is left.

        It leaves in `seconds` how long that took.
        """
        loop, ticks = QEventLoop(), [time.perf_counter()]
        self.seconds, errors = None, []
        timer = QTimer(interval=tick_ms, timerType=Qt.TimerType.PreciseTimer)

        def tick():
            ticks.append(time.perf_counter())
            if meanwhile:
                meanwhile()
            has_ended = until() if until else self.workspace.jobs.idle
            self.seconds = (self.seconds or ticks[-1] - ticks[0]) if has_ended else None
            if has_ended and ticks[-1] - ticks[0] > self.seconds + _QUIET_SECONDS:
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        with patch("sys.excepthook", lambda _, error, trace: (errors.append(error), loop.quit())):
            begin()
            loop.exec()
        timer.stop()
        if errors:
            raise errors[0]
        return 1000 * max(later - earlier for earlier, later in pairwise(ticks))

    def train(self, meanwhile=None, tick_ms=2):
        training = self.workspace.training
        return self.run(training.start, lambda: training.is_idle, meanwhile, tick_ms)

    def click(self, rank):
        """The ms from choosing a word to the window repainted with its answer."""
        words = self.workspace.embedding.vocabulary.words
        started = time.perf_counter()
        self.workspace.selection.select_word(words[rank % len(words)])
        self.window.query.repaint()
        self.window.tabs.map.repaint()
        return 1000 * (time.perf_counter() - started)


def rows(args):
    starts = [timed(subprocess.run, [sys.executable, "-c", START], check=True)[0] for _ in range(3)]
    yield Row("Start to a painted window", statistics.median(starts), note="median of 3")
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        driver = Driver()
        driver.workspace.training.set_speed(FULL_SPEED)
        yield stall("opening the corpus", driver.run(lambda: driver.workspace.open([args.corpus])))
        yield from training_rows(driver)
        yield from job_rows(driver, Path(folder))
        yield memory_row(driver, args.trainings)
        driver.window.shut_down()


def after(seconds):
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() > deadline


def stall(during, ms):
    return Row(f"Longest stall: {during}", ms, "ms")


def training_rows(driver):
    workspace, clicks = driver.workspace, []
    next_click = 0.0

    def click_now_and_then():
        nonlocal next_click
        if workspace.training.is_running and time.perf_counter() > next_click:
            clicks.append(driver.click(100 + 37 * len(clicks)))
            next_click = time.perf_counter() + 0.5
            if len(clicks) == _CLICKS:
                workspace.training.stop()

    yield stall("training, with clicks", driver.train(click_now_and_then))
    if clicks:
        yield Row(
            "Click while training", statistics.median(clicks), "ms", note=f"slowest {max(clicks):.0f} ms"
        )
    driver.run(workspace.selection.clear)
    from w2vgui.training.trainer import train_to_end

    alone, _ = timed(train_to_end, workspace.corpus.tokens, workspace.settings)
    frames = []
    workspace.snapshot_changed.connect(lambda: frames.append(None))
    driver.train(tick_ms=50)  # a fast timer would itself take from the trainer
    watched = driver.seconds
    note = f"{watched:.2f} s with {len(frames)} snapshots, against {alone:.2f} s unwatched"
    if alone < 2:
        note += "; too short a run to judge by"
    yield Row("Training speed lost to watching", 100 * (1 - alone / watched), "%", note=note)
    yield stall("settling the map", driver.run(lambda: None))
    later = []
    for rank in range(200, 210):
        driver.run(lambda rank=rank: later.append(driver.click(rank)))
    yield Row("Click after training", statistics.median(later), "ms", note=f"slowest {max(later):.0f} ms")


def job_rows(driver, folder):
    from w2vgui.workspace.experiments.stability import StabilityCheck

    workspace, tabs = driver.workspace, driver.window.tabs
    project, vectors = folder / "model.w2v", folder / "vectors.txt"
    for index in (*range(1, tabs.count()), 0):
        ms = driver.run(lambda i=index: tabs.setCurrentIndex(i), after(1.5))  # some fill in by stages
        yield stall(f"opening the {tabs.tabText(index)} tab", ms)
    check = workspace.part(StabilityCheck)
    yield stall("a stability check's first 4 s", driver.run(check.start, after(4)))
    check.cancel()
    for name, begin in {
        "saving": lambda: workspace.saving.save(project),
        "exporting vectors": lambda: workspace.saving.export_vectors(vectors, "word2vec-text"),
        "opening a project": lambda: workspace.open([project]),
        "opening vectors": lambda: workspace.open([vectors]),
    }.items():
        yield stall(name, driver.run(begin))


def memory_row(driver, trainings):
    driver.run(lambda: driver.workspace.open(["sample:grammar"]))
    driver.workspace.set_choices({"epochs": 1})
    runs, sizes = driver.workspace.part(Runs), []
    for _ in range(trainings):
        driver.train()
        runs.remove(runs.runs[:-1])  # the list keeps each model on purpose
        gc.collect()
        sizes.append(psutil.Process(os.getpid()).memory_info().rss / 1e6)
    warm = sizes[len(sizes) // 10]
    note = f"on the sample; {warm:.0f} MB after the first tenth; old runs removed"
    return Row(f"Memory gained over {trainings} trainings", sizes[-1] - warm, "MB", note=note)


if __name__ == "__main__":
    main(rows, lambda parser: parser.add_argument("--trainings", type=int, default=50))
