"""A save replaces nothing that was meant to be kept, and takes nothing from the project before."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import w2vgui
from w2vgui.analysis.evaluation import built_in
from w2vgui.project.loading import load_project
from w2vgui.qt.widgets import dialogs
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

FULL = Path(__file__).parents[1] / "project" / "version-1.w2v"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FULL, tmp_path / "mine.w2v"))


def change_elsewhere(path):
    other = w2vgui.load(path)
    other.project.sections["lists"] = {"theirs": ["king"]}
    other.save(path)
    return path.read_bytes()


def test_python_refuses_to_save_over_anothers_changes(path, tmp_path):
    model = w2vgui.load(path)
    os.utime(path, (0, 0))  # a new date alone is no change
    model.save(path)
    model.save(path)
    model.save(tmp_path / "copy.w2v")
    for target in (path, tmp_path / "copy.w2v"):
        theirs = change_elsewhere(target)
        with pytest.raises(w2vgui.W2VError, match="changed by another program"):
            model.save(target)
        assert target.read_bytes() == theirs
    path.write_text("no longer a project")
    with pytest.raises(w2vgui.W2VError):
        model.save(path)
    path.unlink()
    model.save(path)


def test_a_project_loaded_without_its_sections_is_not_saved_over_them(path):
    with pytest.raises(w2vgui.W2VError, match=r"timeline.*would be lost"):
        w2vgui.load(path, with_sections=False).save(path)


@pytest.mark.parametrize("button", ["Cancel", "Replace", "Save As…"])
def test_the_window_asks_before_it_saves_over_anothers_changes(
    window, workspace, settle, path, monkeypatch, button
):
    def answer(*_):
        box = QApplication.activeModalWidget()
        next(each for each in box.buttons() if each.text().replace("&", "") == button).click()

    ask, copy, went_on = dialogs.ask_about_conflict, path.with_name("copy.w2v"), []
    monkeypatch.setattr(dialogs, "ask_about_conflict", lambda *a: QTimer.singleShot(0, answer) or ask(*a))
    monkeypatch.setattr(dialogs, "ask_save_path", lambda *_, **__: copy)
    workspace.open([path])
    settle(workspace, lambda: workspace.latest)
    workspace.lists.keep("ours", ["queen"])
    theirs = change_elsewhere(path)
    window.commands.save(lambda: went_on.append(True))
    settle(workspace, lambda: not workspace.saving.is_writing)
    assert (path.read_bytes() == theirs, copy.exists()) == (button != "Replace", button == "Save As…")
    assert workspace.saving.unsaved == (not went_on) == (button == "Cancel")
    assert not workspace.messages


def test_saving_twice_in_quick_succession_is_no_conflict(workspace, settle, path):
    workspace.open([path])
    settle(workspace)
    for name in "abc":
        workspace.lists.keep(name, ["king"])
        workspace.saving.save(path)
    settle(workspace)
    assert not workspace.messages and "c" in load_project(path).sections["lists"]


def test_the_next_model_does_not_take_the_name_of_one_that_was_saved_first(
    workspace, settle, short_story, tmp_path, monkeypatch
):
    monkeypatch.setattr("w2vgui.workspace.base.training._WORTH_ASKING", 0)
    workspace.training.set_speed(FULL_SPEED)
    workspace.opening.open([short_story], workspace.training.start)
    settle(workspace)
    first = workspace.snapshot
    workspace.saving.ask = lambda then: workspace.saving.save(tmp_path / "keep.w2v", then)
    workspace.training.start()
    settle(workspace)
    assert (tmp_path / "keep.w2v").exists() and workspace.snapshot is not first
    assert workspace.saving.path is None and workspace.saving.unsaved


def test_nothing_of_one_project_is_saved_into_the_next(workspace, settle, path, tmp_path):
    kinds = (MapState, Timeline, Probes, Runs, Evaluation)
    state, *_, evaluation = [workspace.part(kind) for kind in kinds]
    w2vgui.load(path, with_sections=False).save(tmp_path / "bare.w2v")
    workspace.open([path])
    settle(workspace)
    state.choose(method="pca", top=10)
    state.colour("lists")
    state.set_axes("king", "queen")
    evaluation.follow(built_in()[0])
    workspace.open([tmp_path / "bare.w2v"])
    settle(workspace)
    sections = workspace.as_project().sections
    assert list(sections) == ["map"] and evaluation.followed is None
    saved = sections["map"]
    assert (saved.choice.method, saved.choice.top) == ("live", 5000)
    assert (saved.colour, saved.axes) == ("cluster", None)


def test_lists_stay_for_another_corpus_but_not_after_closing(workspace, settle, path, short_story):
    for source in (path, short_story):
        workspace.open([source])
        settle(workspace)
    assert list(workspace.lists.named) == ["Royals"]
    workspace.opening.close()
    assert workspace.lists.named == {}


def test_a_timeline_that_was_never_shown_is_not_saved_with_another_model(
    workspace, settle, path, sample_snapshot, sample_corpus
):
    workspace.open([path])
    settle(workspace)
    workspace.show_model(sample_snapshot, sample_corpus)
    assert workspace.as_project().sections.keys() == {"lists", "runs"}
