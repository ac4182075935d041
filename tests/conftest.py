import os
import random
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent, QSettings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Compiled kernels and font lists stay in the checkout, for child processes too.
CACHE = Path(__file__).parent.parent / ".test_cache"
os.environ.setdefault("NUMBA_CACHE_DIR", str(CACHE / "numba"))
os.environ["MPLCONFIGDIR"] = str(CACHE / "matplotlib")
os.environ["XDG_CACHE_HOME"] = str(CACHE)
if sys.platform == "win32":
    # Offscreen, Qt asks Windows for no fonts, and takes the first in this folder.
    import matplotlib

    (CACHE / "fonts").mkdir(parents=True, exist_ok=True)
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        if not (CACHE / "fonts" / name).exists():
            shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", name), CACHE / "fonts")
    os.environ["QT_QPA_FONTDIR"] = str(CACHE / "fonts")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [line.split("\t") for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs `w2vgui ARGUMENTS...` in this process."""
    from w2vgui.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def sample_corpus():
    from w2vgui.corpus.reading import read_corpus

    return read_corpus("sample:grammar")


@pytest.fixture(scope="session")
def sample_snapshot(sample_corpus):
    from w2vgui.training.defaults import choose_settings
    from w2vgui.training.trainer import train_to_end

    tokens = sample_corpus.tokens
    return train_to_end(tokens, choose_settings(tokens, blend=1, threads=1))


@pytest.fixture(autouse=True)
def private_user_folders(tmp_path_factory, monkeypatch):
    """Keeps checkpoints, downloads and preferences out of the user's own folders."""
    folder = tmp_path_factory.mktemp("user")
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # for child processes
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)
    QCoreApplication.setOrganizationName("w2vgui")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    return folder


@pytest.fixture
def workspace():
    """`workspace.messages` collects what the user would be told."""
    from w2vgui.workspace.workspace import Workspace

    made = Workspace()
    made.messages = []
    made.told.connect(lambda message: made.messages.append(message))
    yield made
    made.close()


@pytest.fixture
def trained_workspace(workspace, sample_corpus, sample_snapshot):
    workspace.show_model(sample_snapshot, sample_corpus)
    return workspace


@pytest.fixture
def settle():
    """`settle(workspace)` polls until no job is left; `settle(workspace, condition)` until that holds."""

    def wait(workspace, until=None, seconds=240):
        deadline = time.monotonic() + seconds
        while True:
            workspace.poll()
            if until() if until else workspace.jobs.idle:
                return
            assert time.monotonic() < deadline, "the workspace never settled"
            time.sleep(0.003)

    return wait


@pytest.fixture
def window(qtbot, workspace):
    """The real window, on the same workspace as `workspace` and `trained_workspace`."""
    from w2vgui.qt.theme import theme
    from w2vgui.qt.window import MainWindow

    # With no event loop running, the windows of earlier tests would linger and tick.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme.apply("light")
    made = MainWindow(workspace)
    qtbot.addWidget(made, before_close_func=lambda _: made.shut_down())
    made.showNormal()
    made.resize(1280, 720)
    qtbot.waitExposed(made)
    return made


@pytest.fixture
def short_story(tmp_path):
    """A file of 4,000 words that trains in an instant."""
    draw = random.Random(1).choice
    who, does, what = (
        ["king", "queen", "man", "woman"],
        ["sees", "eats", "likes"],
        ["bread", "fish", "gold", "wine"],
    )
    path = tmp_path / "story.txt"
    path.write_text("".join(f"The {draw(who)} {draw(does)} the {draw(what)}.\n\n" for _ in range(800)))
    return path
