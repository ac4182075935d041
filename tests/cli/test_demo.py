import os
import subprocess
import sys

import pytest


@pytest.fixture
def no_display(monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("elsewhere there is always a display")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


def test_with_no_display_the_demo_answers_and_draws_beside_an_older_picture(cli, no_display, tmp_path):
    (tmp_path / "w2vgui-demo.png").write_text("mine")
    outcome = cli("demo")
    assert outcome.code == 0
    assert "king - man + woman queen" in " ".join(outcome.out.split())
    assert (tmp_path / "w2vgui-demo-2.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "w2vgui-demo.png").read_text() == "mine"


def test_the_window_says_why_it_cannot_open(cli, no_display):
    assert "no display" in cli().err
    assert "Did you mean the command train?" in cli("trian").err


def test_the_real_program_exits_cleanly_when_closed_during_training(tmp_path, sample_snapshot):
    script = """
import sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox
from w2vgui.cli.main import main
from w2vgui.qt import app
from w2vgui.qt.widgets import dialogs

def open_and_close_later(open_window=app.open_window):
    window = open_window()
    window.workspace.snapshot_changed.connect(
        lambda: window.workspace.snapshot and window.workspace.snapshot.status.step > 2 and window.close()
    )
    return window

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
dialogs.ask_to_save = lambda *_: print("asked") or QMessageBox.StandardButton.Discard
app.open_window = open_and_close_later
raise SystemExit(main(["demo"]))
"""
    private = {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path], env=os.environ | private, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "asked\n")
    assert "Traceback" not in done.stderr
