"""Seeded sequences of whatever a user can do, with no waiting for one action to end before the next."""

import random
import threading
import time
from contextlib import suppress

import numpy as np
import pytest

from w2vgui.core.errors import W2VError
from w2vgui.maps.views.words import COLOURINGS
from w2vgui.project.loading import load_project
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.experiments.runs import Runs
from w2vgui.workspace.experiments.stability import StabilityCheck
from w2vgui.workspace.findings import Findings
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

WORDS = ["king", "queen", "dragon", "king - man + woman", "king, fish, wine", "<b>", "((", ""]


def user_actions(workspace, draw, story):
    """Each with how often it is done."""
    folder, training, selection = story.parent, workspace.training, workspace.selection
    other, empty, project, vectors = (folder / name for name in ("b.txt", "empty.txt", "p.w2v", "v.bin"))
    other.write_text("A dragon guards the gold of the king.\n\n" * 100)
    empty.touch()
    choices = [{}, {"dim": 8}, {"epochs": 1}, {"min_count": 10**6}, {"lr": 10.0}]
    return [
        (3, lambda: workspace.open([draw.choice([story, other])])),
        (2, lambda: workspace.open([draw.choice([empty, project, project, vectors])])),
        (1, lambda: workspace.opening.paste("the king and the queen " * 30)),
        (1, lambda: workspace.opening.find_corpus([draw.choice([story, other])])),
        (0.5, workspace.opening.close),
        (6, training.start),
        *((2, step) for step in (training.pause, training.resume, training.stop, training.skip_to_end)),
        (2, training.carry_on),
        (1, lambda: training.train_further_on([other])),
        (1, lambda: training.set_speed(draw.choice([1, 4, FULL_SPEED]))),
        (1, lambda: workspace.set_choices(draw.choice(choices))),
        (4, lambda: selection.select(draw.choice(WORDS))),
        *((1, step) for step in (selection.back, selection.forward)),
        (1, lambda: workspace.lists.keep(draw.choice("ab"), draw.sample(WORDS, 2))),
        (1, lambda: workspace.lists.remove("a")),
        (2, lambda: workspace.saving.save(draw.choice([project, project, folder / "no" / "p.w2v"]))),
        (1, lambda: workspace.saving.export_vectors(vectors, "word2vec-binary")),
        (1, lambda: [workspace.jobs.cancel(job.key) for job in workspace.jobs.titled]),
        *explorer_actions(workspace, draw, [other, project, vectors]),
    ]


def explorer_actions(workspace, draw, files):
    kinds = MapState, Timeline, Probes, Runs, StabilityCheck, Findings
    state, timeline, probes, runs, stability, findings = map(workspace.part, kinds)

    def pin():
        with suppress(W2VError):
            probes.pin(draw.choice(WORDS))

    return [
        (2, lambda: state.choose(method=draw.choice(["live", "pca"]), top=draw.choice([1, 12, 5000]))),
        (1, lambda: state.choose(only=draw.choice([None, tuple(draw.sample(WORDS, 3))]))),
        (1, lambda: state.colour(draw.choice(list(COLOURINGS)))),
        (1, lambda: state.pick_cluster(0)),
        (2, state.scene),
        (3, lambda: timeline.go_to(draw.choice([None, 0, 1, 5]))),
        (1, timeline.play),
        (3, pin),
        (1, lambda: probes.unpin(draw.choice(WORDS))),
        (1, lambda: runs.runs and runs.open(draw.choice(runs.runs))),
        (0.5, lambda: runs.remove(runs.runs[:1])),
        (0.5, lambda: runs.sweep({"dim": [4, 8]})),
        (0.5, lambda: stability.start(2)),
        (0.5, lambda: findings.compare_with([draw.choice(files)])),
    ]


def check(workspace):
    assert (workspace.latest is None) == (workspace.embedding is None)
    assert workspace.training.state == "idle" or workspace.jobs.running("training")
    if workspace.snapshot:
        assert workspace.latest.vocabulary is workspace.snapshot.vocabulary
        assert np.isfinite(workspace.latest.vectors).all()
    if workspace.corpus:
        assert workspace.link.fingerprint == workspace.corpus.fingerprint
    if answer := workspace.selection.answer:
        assert all(word in workspace.embedding.vocabulary for word, _ in answer.hits)


def act_at_random(workspace, story, seed, count, tick):
    draw, text = random.Random(seed), story.read_bytes()
    workspace.saving.ask = lambda then: draw.random() < 0.8 and then()
    weights, actions = zip(*user_actions(workspace, draw, story), strict=True)
    for action in draw.choices(actions, weights, k=count):
        action()
        for _ in range(draw.choice([0, 0, 1, 3, 10])):
            time.sleep(0.002)
            tick()
        check(workspace)
    workspace.training.stop()
    assert story.read_bytes() == text


@pytest.mark.parametrize("seed", range(4))
def test_on_the_workspace(workspace, settle, short_story, sample_snapshot, seed):
    threads = set(threading.enumerate())
    act_at_random(workspace, short_story, seed, 200, workspace.poll)
    workspace.training.abandon()
    settle(workspace)
    check(workspace)
    settle(workspace, lambda: set(threading.enumerate()) <= threads, seconds=30)
    if (project := short_story.with_name("p.w2v")).exists():
        assert len(load_project(project).embedding)


def test_with_every_panel_listening(window, qapp, short_story, sample_snapshot):
    for title in ("Evaluate", "Compare", "Runs"):
        window.tabs.panel(title)
    window.workspace.told.disconnect()  # hundreds of message boxes would only slow the test
    act_at_random(window.workspace, short_story, 10, 200, qapp.processEvents)
