"""How good the map is while a corpus trains in the real window, and what watching costs.

It needs a display.
"""

import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from common import Row, main, timed
from PySide6.QtCore import QSettings
from window import Driver

import w2vgui
from w2vgui.maps.layout.live import lay_out
from w2vgui.maps.layout.neighbours import share_kept
from w2vgui.training.defaults import choose_settings
from w2vgui.training.trainer import train_to_end
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.map.state import MapState

_TICK_MS = 100
_JUDGED = 7  # snapshots, each of which needs a settled layout
_SAMPLE = 1000


def rows(args):
    choices = {name: getattr(args, name) for name in ("blend", "epochs") if getattr(args, name)}
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        driver = Driver()
        workspace, state = driver.workspace, driver.workspace.part(MapState)
        driver.run(lambda: workspace.open([str(args.corpus)]))
        workspace.set_choices(choices)
        workspace.training.set_speed(1 if args.paced else FULL_SPEED)
        warm = w2vgui.read_corpus("sample:grammar").tokens
        train_to_end(warm, choose_settings(warm, blend=1, epochs=1))
        driver.run(lambda: None, lambda: state.worker.ready)
        watched, looks = timed(watch, driver, args.frames)
        yield Row("Training, watched", watched)
        if not args.paced:
            alone = args.alone or timed(train_to_end, workspace.corpus.tokens, workspace.settings)[0]
            yield Row(
                "Training speed lost to watching", 100 * (1 - alone / watched), "%", note=f"{alone=:.2f}"
            )
        yield from quality([look for look in looks if 0.1 <= look["share"] < 1])
        driver.window.shut_down()


def watch(driver, folder):
    """What was on the screen at each tick. With a folder, the window is also saved at some."""
    workspace, looks = driver.workspace, []
    state, due = workspace.part(MapState), [0.02, 0.05, 0.1, 0.13, 0.2, 0.35, 0.6, 0.9]
    plot = driver.window.tabs.map.view.plot

    def look():
        if not (state.frame and plot.box.shown and workspace.training.is_running):
            return
        share, frame = workspace.training.status.first_run_share, state.frame
        looks.append(
            {
                "share": share,
                "unit": frame.drawn.unit,
                "aim": frame.points,
                "shown": plot.box.points,
                "named": bool(plot.box.shown.colouring.names),
                "is_latest": frame.drawn.embedding is workspace.latest,
            }
        )
        if folder and due and share >= due[0]:
            driver.window.grab().save(str(folder / f"{100 * due.pop(0):03.0f}.png"))

    driver.train(look, _TICK_MS)
    if folder:
        driver.run(lambda: None)
        end = time.perf_counter() + 1.5
        driver.run(lambda: None, lambda: time.perf_counter() > end)
        driver.window.grab().save(str(folder / "100.png"))
    return looks


def quality(looks):
    units = list({id(look["unit"]): look["unit"] for look in looks}.values())
    # More of the early snapshots, which are the hardest.
    chosen = {round((len(units) - 1) * (i / (_JUDGED - 1)) ** 2) for i in range(_JUDGED)}
    ratios = {"aim": [], "shown": []}
    for unit in (units[i] for i in sorted(chosen)):
        settled = share_kept(unit, lay_out(unit), sample=_SAMPLE)
        for kind, found in ratios.items():
            places = [look[kind] for look in looks if look["unit"] is unit][::2]
            kept = {id(each): each for each in places}
            kept = {key: share_kept(unit, each, sample=_SAMPLE) for key, each in kept.items()}
            found += [100 * kept[id(each)] / settled for each in places]
    for kind, name in (("aim", "the frame"), ("shown", "the dots as they glide to it")):
        found = ratios[kind]
        note = f"median; lowest {min(found):.0f}%; {np.mean(np.array(found) >= 80):.0%} of looks reach 80%"
        yield Row(f"Share kept, of a settled layout's: {name}", statistics.median(found), "%", note=note)
    for key, name in (("named", "has names"), ("is_latest", "is of the latest snapshot")):
        yield Row(f"Looks at which the map {name}", 100 * np.mean([look[key] for look in looks]), "%")
    pairs = [(first["shown"], second["shown"]) for first, second in pairwise(looks)]
    moves = [np.linalg.norm(second - first, axis=1).mean() for first, second in pairs]
    yield Row(f"Longest mean move in {_TICK_MS} ms", max(moves), "spreads", note=f"{len(units)} snapshots")
    yield Row("Flips", sum(np.linalg.det(first.T @ second) <= 0 for first, second in pairs), "")


def configure(parser):
    parser.add_argument("--blend", type=int)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--alone", type=float, help="the seconds of an unwatched run, if they are known")
    parser.add_argument("--paced", action="store_true", help="at the window's usual speed, not at full speed")
    parser.add_argument("--frames", type=Path, help="a folder for pictures, whose saving spoils the timing")


if __name__ == "__main__":
    main(rows, configure)
