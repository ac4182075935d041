import pytest

from w2vgui.workspace.pace import FULL_SPEED, Pace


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
    assert seconds < 107
    assert snapshots >= 5
