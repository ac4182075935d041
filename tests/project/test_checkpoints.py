import os
import subprocess
import sys
import time

import platformdirs
import pytest

from w2vgui.project import checkpoint
from w2vgui.project.checkpoint import (
    Checkpointer,
    checkpoint_beside,
    new_checkpoint_path,
    unfinished_checkpoints,
)
from w2vgui.project.loading import load_project


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(checkpoint.time, "monotonic", lambda: now[0])
    return now


def test_a_checkpoint_comes_due_is_a_project_and_can_be_discarded(corpus, project, tmp_path, clock):
    keeper = Checkpointer(checkpoint_beside(tmp_path / "out.w2v"), corpus, print)
    assert not keeper.due()
    clock[0] += 31
    assert keeper.due()
    keeper.save(project.snapshot)
    assert not keeper.due()
    assert load_project(tmp_path / "out.checkpoint.w2v").snapshot.status.step == 5
    keeper.discard()
    assert not keeper.path.exists()


def test_only_abandoned_checkpoints_are_offered_newest_first(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    assert unfinished_checkpoints() == []
    ours = new_checkpoint_path()
    with subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as other:
        running, before_a_restart = (ours.with_name(f"{other.pid}-{key}.checkpoint.w2v") for key in "ab")
        for path in (ours, running, before_a_restart):
            path.touch()
        os.utime(running, (0, time.time() + 30))  # when its first would be saved
        os.utime(before_a_restart, (1000, 1000))
        assert unfinished_checkpoints() == [ours, before_a_restart]
