"""version-1.w2v was saved by the first release. Every later one must open it, so never make it again."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest

import w2vgui
from w2vgui.core.fields import describe
from w2vgui.core.read_settings import ReadSettings
from w2vgui.core.train_settings import TrainSettings
from w2vgui.lesson.examples import load_example
from w2vgui.project.versions import ADDED_SETTINGS, saved_settings
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

PROJECT = Path(__file__).with_name("version-1.w2v")


def test_the_model_gives_the_same_answers():
    model = w2vgui.load(PROJECT)
    assert (len(model), model.snapshot.settings.dim, model.snapshot.status.finished) == (19, 8, True)
    assert model.neighbours("king", 1)[0][0] == "queen"
    assert "café" in model
    with pytest.raises(w2vgui.W2VError, match="seen only once"):
        model.neighbours("usurper")


def test_its_corpus_still_has_the_same_fingerprint_and_can_be_trained_further():
    model = w2vgui.load(PROJECT)
    assert w2vgui.train(model.corpus, start=model, epochs=1, min_count=2).words == model.words


def test_every_section_is_restored(workspace, settle):
    parts = {kind: workspace.part(kind) for kind in (MapState, Timeline, Probes, Runs, Evaluation)}
    workspace.open([PROJECT])
    settle(workspace, lambda: workspace.jobs.idle and parts[MapState].words)
    assert workspace.messages == []
    assert workspace.lists.named == {"Royals": ["king", "queen"]}
    assert parts[Probes].pinned == ["king, queen"]
    assert len(parts[Timeline].moments) > 3
    assert parts[Evaluation].track.values == [1.0]
    assert [run.settings.seed for run in parts[Runs].runs] == [2, 1]
    assert parts[MapState].points.shape == (19, 2)


def test_every_later_setting_has_its_first_meaning(monkeypatch):
    with zipfile.ZipFile(PROJECT) as archive:
        manifest = json.loads(archive.read("project.json"))
    for kind, saved in (
        (TrainSettings, manifest["settings"]),
        (ReadSettings, manifest["corpus"]["settings"]),
    ):
        assert describe(kind).keys() - saved.keys() == ADDED_SETTINGS[kind].keys()
    monkeypatch.setitem(ADDED_SETTINGS[ReadSettings], "placeholders", False)
    assert not saved_settings(ReadSettings, {}).placeholders
    assert saved_settings(ReadSettings, {"placeholders": True}).placeholders


def test_an_example_of_each_lesson_page_opens_whole():
    paths = list(PROJECT.with_name("version-1-lessons").glob("*.w2vlesson"))
    assert len(paths) == 13
    for path in paths:
        opened = json.loads(json.dumps(asdict(load_example(path))))
        assert json.loads(path.read_bytes())["values"].items() <= opened.items()
