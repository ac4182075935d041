"""The window's workspace, the commands and Python give the same results."""

import json

import numpy as np
import pytest

import w2vgui
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.evidence import Evidence
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.files.reporting import start_report
from w2vgui.workspace.findings import Findings

CHOICES = {"dim": 8, "epochs": 2, "window": 2, "seed": 3}
FLAGS = [f"--{name}={value}" for name, value in CHOICES.items()]


@pytest.fixture
def trained(workspace, settle, short_story, tmp_path, monkeypatch):
    """The workspace, trained and saved as window.w2v."""
    monkeypatch.chdir(tmp_path)
    workspace.open([short_story])
    settle(workspace)
    workspace.set_choices(CHOICES)
    workspace.training.set_speed(FULL_SPEED)
    workspace.training.start()
    settle(workspace)
    workspace.saving.save(tmp_path / "window.w2v")
    settle(workspace)
    yield workspace
    assert workspace.messages == []


def test_training(trained, cli, short_story):
    cli("train", short_story, "-o", "command.w2v", *FLAGS)
    for model in (w2vgui.load("command.w2v"), w2vgui.train(short_story, **CHOICES)):
        assert model.snapshot.settings == trained.snapshot.settings
        assert np.array_equal(model.vectors, trained.latest.vectors)


def test_the_report(trained, settle, cli, tmp_path):
    start_report(trained, tmp_path / "window.html", ["king"], with_passages=True)
    settle(trained)
    cli("report", "window.w2v", "-o", "command.html", "-q", "king", "--runs", 0, "--passages")
    w2vgui.save_report(w2vgui.load("window.w2v"), "python.html", "king", runs=0, passages=True)
    window, command, python = (
        (tmp_path / f"{name}.html").read_bytes() for name in ("window", "command", "python")
    )
    assert window == command == python


def test_evidence(trained, settle, cli):
    evidence, model = trained.part(Evidence), w2vgui.load("window.w2v")
    trained.selection.select("king")
    settle(trained)

    def shown(view):
        evidence.show(view)
        evidence.pick_other("queen")
        settle(trained)
        return evidence.finding

    def printed(*arguments):
        return json.loads(cli(*arguments, "--json").out)

    lines = shown("passages").lines
    assert lines == w2vgui.passages(model, "king", 30)
    assert [line.after for line in lines] == [
        row["after"] for row in printed("passages", "window.w2v", "king", "-n", 30)["results"]
    ]
    shared = [(each.word, each.score) for each in shown("why").contexts]
    assert shared
    assert shared == [(each.word, each.score) for each in w2vgui.why(model, "king", "queen", 15).contexts]
    assert shared == [
        (each["word"], each["score"])
        for each in printed("why", "window.w2v", "king", "queen", "-n", 15)["contexts"]
    ]
    predicted = shown("predicted")
    assert predicted == w2vgui.predicted_contexts(model, "king", 15)
    assert [each._asdict() for each in predicted] == printed("why", "window.w2v", "king", "-n", 15)


@pytest.mark.parametrize("kind", ["corpora", "models"])
def test_comparison(trained, settle, cli, short_story, tmp_path, kind):
    other = tmp_path / "other.txt"
    other.write_text(short_story.read_text().replace("king eats", "fish eats"))
    paths, read, choices, flags = [short_story, other], w2vgui.read_corpus, CHOICES, FLAGS
    if kind == "models":
        w2vgui.train(other, **CHOICES).save("other.w2v")
        paths, read, choices, flags = ["window.w2v", "other.w2v"], w2vgui.load, {}, []
    findings = trained.part(Findings)
    findings.compare_with(paths[1:])
    settle(trained)
    assert findings.shown.tables == w2vgui.compare(*map(read, paths), **choices).finding.tables
    assert findings.shown.rows == json.loads(cli("compare", *paths, *flags, "--json").out)


def test_stability(trained, settle, cli):
    check = trained.part(StabilityCheck)
    check.start(2)
    settle(trained)
    rows = check.result.neighbours("king")
    assert rows == w2vgui.stability(w2vgui.load("window.w2v"), 2).neighbours("king")
    printed = json.loads(cli("stability", "window.w2v", "--word", "king", "--runs", 2, "--json").out)
    assert [(row.word, row.low) for row in rows] == [(row["neighbour"], row["low"]) for row in printed]


def test_a_sweep(trained, settle, cli, short_story):
    runs = trained.part(Runs)
    runs.sweep({"negative": [2, 3]})
    settle(trained)
    losses = {run.settings.negative: run.measure("loss") for run in runs.runs[1:]}
    table = w2vgui.sweep(w2vgui.read_corpus(short_story), {"negative": [2, 3]}, **CHOICES)
    printed = json.loads(cli("sweep", short_story, "--set", "negative=2,3", *FLAGS, "--json").out)
    for records in (table.records(), printed):
        assert {row["negative"]: row["loss"] for row in records} == losses
