from itertools import pairwise

import pytest

from w2vgui.training.snapshot import Status
from w2vgui.workspace.base.training_worker import FULL_SPEED, Pace
from w2vgui.workspace.training.summary import share_done


def watch(speed, steps, training_seconds, snapshot_seconds):
    """The length of a run and its number of snapshots, on a clock of our own."""
    now, snapshots = 0.0, 0
    pace = Pace(speed, lambda: now)
    for step in range(steps + 1):
        pace.reach(step / steps)
        if pace.wants_snapshot():
            now += snapshot_seconds
            snapshots += 1
            pace.took_snapshot()
            now += pace.seconds_to_wait()
        now += training_seconds / steps
    return now, snapshots


@pytest.mark.parametrize("steps", [150, 400, 5000])
@pytest.mark.parametrize("training_seconds", [0.01, 0.5, 5])
def test_a_short_run_takes_fifteen_seconds_and_a_hundred_snapshots(steps, training_seconds):
    seconds, snapshots = watch(1, steps, training_seconds, 0.005)
    assert seconds == pytest.approx(15, abs=0.3)
    assert 100 <= snapshots <= 400


@pytest.mark.parametrize(("speed", "expected"), [(0.25, 60), (4, 3.75)])
def test_the_speed_divides_the_time(speed, expected):
    assert watch(speed, 150, 0.3, 0.005)[0] == pytest.approx(expected, abs=0.3)


@pytest.mark.parametrize("speed", [1, FULL_SPEED])
@pytest.mark.parametrize("snapshot_seconds", [0.01, 0.1, 1])
def test_snapshots_take_little_from_a_long_run(speed, snapshot_seconds):
    seconds, snapshots = watch(speed, 1000, 100, snapshot_seconds)
    assert seconds < 106 + 3 * snapshot_seconds
    assert snapshots >= 5


def test_one_slow_snapshot_does_not_freeze_the_picture():
    now, shown = 0.0, []
    pace = Pace(FULL_SPEED, lambda: now)
    for step in range(1600):
        pace.reach(step / 1600)
        if pace.wants_snapshot():
            now += 0.4 if len(shown) in (0, 1, 10) else 0.012
            pace.took_snapshot()
            shown.append(now)
        now += 0.01
    assert shown[3] - shown[2] < 1 and max(b - a for a, b in pairwise(shown)) < 2.5


@pytest.mark.parametrize(("step_seconds", "expected"), [(0.01, False), (0.5, True)])
def test_a_paced_run_that_falls_behind_is_flat_out(step_seconds, expected):
    now = 0.0
    pace = Pace(1, lambda: now)
    for step in range(10):
        now += step_seconds
        pace.reach(step / 200)
        pace.wants_snapshot()
    assert pace.is_flat_out is expected


@pytest.mark.parametrize(("step", "seconds"), [(0, 0), (50, 7.5), (100, 15), (200, 17), (400, 21)])
def test_the_bar_of_a_slowed_blend_keeps_time(step, seconds):
    status = Status(step, 400, 0, 0, runs=4)
    assert share_done(status, 1) == pytest.approx(seconds / 21)
    assert share_done(status, FULL_SPEED) == step / 400
