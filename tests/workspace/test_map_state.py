"""The map as a training runs, is replayed, saved and opened."""

from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from w2vgui.core import throttle
from w2vgui.maps.frames import Drawn, Frame
from w2vgui.project.loading import load_project
from w2vgui.project.saving import save_project
from w2vgui.project.sections import MAP
from w2vgui.training.defaults import choose_settings
from w2vgui.training.trainer import train
from w2vgui.workspace.base.training import Training
from w2vgui.workspace.map import worker as map_worker
from w2vgui.workspace.map.state import MapState
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

TOP = 500


@pytest.fixture(scope="module")
def snapshots(sample_corpus):
    settings = choose_settings(sample_corpus.tokens, threads=1, epochs=2, dim=24, blend=1)
    return list(train(sample_corpus.tokens, settings, lambda status: status.step % (status.steps // 10) == 0))


@pytest.fixture
def state(workspace):
    made = workspace.part(MapState)
    made.choose(top=TOP)
    return made


@pytest.fixture
def watch(workspace, state, snapshots, sample_corpus, settle):
    """Shows snapshots as a paused training would, and returns every frame."""

    def run(shown=snapshots):
        frames = []
        state.changed.connect(lambda: state.frame and frames.append(state.frame))
        workspace.training.state = "paused"
        workspace.replace_model(shown[0], sample_corpus)
        for snapshot in shown:
            workspace.show_snapshot(snapshot)
            settle(workspace)
        workspace.training.state = "idle"
        return frames

    return run


def moves(frames):
    return np.linalg.norm(np.diff([frame.points for frame in frames], axis=0), axis=2).mean(axis=1)


def test_the_map_drifts_into_shape_without_a_jump(watch):
    frames = watch()
    assert moves(frames).max() < 0.26
    assert frames[0].kept < 0.2 and frames[-1].kept > 0.5 and frames[-1].settled


def test_from_a_tenth_of_the_way_it_is_nearly_as_good_as_a_settled_map(watch, snapshots):
    frames = {frame.drawn.embedding: frame for frame in watch()}
    assert not any(frames[snapshots[0].embedding].clusters.central)
    for snapshot in snapshots[1:]:
        frame = frames[snapshot.embedding]
        assert frame.kept > 0.8 * Frame.made(frame.drawn, "live").kept and all(frame.clusters.central)


def test_skipping_to_the_end_gives_as_good_a_map(watch, snapshots):
    frames = watch([snapshots[0], snapshots[-1]])
    assert moves(frames).max() < 0.26 and frames[-1].kept > 0.5


def test_pca_never_flips(state, watch):
    state.choose(method="pca")
    frames = watch()
    for before, after in pairwise(frames):
        assert np.linalg.eigvalsh(before.points.T @ after.points).min() >= 0


def test_a_replay_shows_each_moment_as_it_was(workspace, state, watch, snapshots):
    frames = watch()
    workspace.part(Timeline).go_to(3)
    then = [frame for frame in frames if frame.drawn.embedding is snapshots[3].embedding]
    assert min(np.abs(state.points - frame.points).max() for frame in then) < 0.005
    assert np.abs(state.points - frames[0].points).max() > 0.5
    final = [frame for frame in frames if frame.drawn.embedding is snapshots[-1].embedding][-1]
    workspace.part(Timeline).go_to(None)
    assert state.frame is final


def test_a_moment_that_was_never_drawn_is_laid_out(workspace, state, watch, settle):
    watch()
    state.choose(top=200)
    settle(workspace)
    final = state.frame
    workspace.part(Timeline).go_to(0)
    settle(workspace)
    assert state.frame.drawn.embedding is workspace.embedding and state.frame.kept < final.kept - 0.15


def test_a_pinned_word_leaves_a_trail_up_to_the_moment(workspace, state, watch, snapshots):
    watch()
    workspace.part(Probes).pin("king")
    row = state.words.index("king")
    assert len(state.scene().trails[row]) == len(snapshots) - 1
    workspace.part(Timeline).go_to(4)
    assert len(state.scene().trails[row]) == 4


@pytest.mark.parametrize("recipe", [{"method": "pca"}, {"top": 400}])
def test_trails_outlast_a_change_of_map(workspace, state, watch, snapshots, settle, recipe):
    watch()
    workspace.part(Probes).pin("king")
    state.choose(**recipe)
    settle(workspace)
    state.scene()
    settle(workspace)
    row = state.words.index("king")
    gaps = np.linalg.norm(state.scene().trails[row] - state.points[row], axis=1)
    assert len(gaps) == len(snapshots) - 1 and gaps[-1] < min(0.5, gaps[0])


def test_axes_are_saved_with_their_own_project(trained_workspace, state):
    state.set_axes("queen - king", "")
    project = trained_workspace.as_project()
    trained_workspace.show_model(None, None)
    assert state.axes is None
    trained_workspace.show_project(project)
    assert state.axes == ["queen - king", ""]


def test_the_map_and_its_past_are_saved(workspace, state, watch, settle, tmp_path):
    watch()
    state.colour("frequency")
    points = state.points
    workspace.part(Timeline).go_to(2)
    past = state.points
    save_project(workspace.as_project(), tmp_path / "a.w2v")
    workspace.show_model(None, None)
    state.choose(top=200, method="pca")
    project = load_project(tmp_path / "a.w2v")
    workspace.show_project(project)
    settle(workspace)
    assert np.array_equal(state.points, points) and state.colour_by == "frequency"
    workspace.part(Timeline).go_to(2)
    assert np.array_equal(state.points, past)
    assert np.array_equal(
        MAP.content(project.sections).settled_frame(Drawn.of(project.embedding, TOP), "live").points, points
    )
    assert MAP.content(project.sections).settled_frame(Drawn.of(project.embedding, TOP), "pca") is None


@pytest.mark.parametrize(
    "damage",
    [
        {"points0": np.full((TOP, 2), np.nan)},
        {"points0": np.zeros((3, 2))},
        {"clusters0": np.full((2, TOP), 99)},
    ],
)
def test_a_damaged_map_is_laid_out_again(trained_workspace, state, settle, damage, tmp_path):
    workspace = trained_workspace
    settle(workspace)
    project = workspace.as_project()
    section = MAP.encode(project.sections["map"])
    section.arrays.update(damage)
    save_project(replace(project, sections={"map": section}), tmp_path / "m.w2v")
    workspace.show_project(load_project(tmp_path / "m.w2v"))
    settle(workspace)
    assert "damaged" in workspace.messages[0] and state.frame.kept > 0.5


def test_tsne_runs_as_a_job_that_can_be_cancelled(trained_workspace, state, settle):
    settle(trained_workspace)
    live = state.frame
    state.choose(method="tsne")
    assert [job.title for job in trained_workspace.jobs.titled] == ["Running t-SNE"]
    trained_workspace.jobs.cancel(map_worker.JOB)
    assert state.choice.method == "live" and state.frame is live
    state.choose(method="tsne", only=tuple(state.words[:40]))
    settle(trained_workspace)
    assert (state.frame.method, len(state.words)) == ("tsne", 40)


def test_work_rests_while_a_training_runs_flat_out(workspace, state, settle, monkeypatch):
    now, worker = [0.0], state.worker
    monkeypatch.setattr(map_worker, "time", SimpleNamespace(thread_time=iter([0, 0.1]).__next__))
    monkeypatch.setattr(Training, "is_flat_out", True)
    worker._throttle = throttle.Throttle(clock=lambda: now[0])
    workspace.training.state = "running"
    worker.start(None, lambda _: None, lambda _: None, lambda: None)
    settle(workspace)
    now[0] = 0.9
    assert not worker.is_rested
    now[0] = 1.1
    assert worker.is_rested
    workspace.training.state = "idle"


def test_a_running_map_ends_its_move_before_it_rests(workspace, state, watch, snapshots, settle, monkeypatch):
    watch(snapshots[:1])
    workspace.training.state = "running"
    workspace.show_snapshot(snapshots[3])
    state.worker._throttle.reset()
    state.poll()
    monkeypatch.setattr(map_worker.MapWorker, "is_rested", False)
    workspace.show_snapshot(snapshots[4])
    settle(workspace)
    assert state.frame.settled and state.frame.drawn.embedding is snapshots[3].embedding
    workspace.training.state = "idle"
