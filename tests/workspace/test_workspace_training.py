import numpy as np
import pytest

from w2vgui.project import checkpoint
from w2vgui.training.trainer import train_to_end
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.training.summary import duration, training_summary
from w2vgui.workspace.workspace import Workspace


@pytest.fixture
def ready(workspace, settle, short_story):
    workspace.open([short_story])
    settle(workspace)
    workspace.set_choices({"threads": 1})
    return workspace


def start_and_wait(workspace, settle, step=3):
    workspace.training.start()
    settle(
        workspace, lambda: workspace.training.state == "running" and workspace.snapshot.status.step >= step
    )


def finish(workspace, settle):
    workspace.training.skip_to_end()
    settle(workspace)


def test_pacing_and_pausing_leave_the_vectors_alone(ready, settle):
    start_and_wait(ready, settle)
    ready.training.pause()
    assert ready.training.state == "paused"
    assert "paused" in training_summary(ready)
    ready.training.resume()
    ready.training.set_speed(4)
    finish(ready, settle)
    assert np.array_equal(ready.snapshot.inputs, train_to_end(ready.corpus.tokens, ready.settings).inputs)
    assert training_summary(ready).startswith("Trained in ")


def test_a_stopped_run_answers_and_can_be_carried_to_the_same_end(ready, settle):
    start_and_wait(ready, settle)
    ready.training.stop()
    settle(ready)
    ready.selection.select("king")
    assert not ready.snapshot.status.finished
    assert len(ready.selection.answer.hits) == 10
    ready.training.carry_on()
    finish(ready, settle)
    assert np.array_equal(ready.snapshot.inputs, train_to_end(ready.corpus.tokens, ready.settings).inputs)


def test_a_run_announces_itself_once_and_answers_follow_it(ready, settle):
    events = []
    ready.model_replaced.connect(lambda: events.append("replaced"))
    ready.training.finished.connect(lambda: events.append(ready.snapshot.status.finished))
    ready.selection.select("king")
    start_and_wait(ready, settle)
    early = ready.selection.answer.hits
    finish(ready, settle)
    assert events == ["replaced", True]
    assert ready.selection.answer.hits != early


def test_stopping_before_the_first_snapshot_keeps_the_old_model(trained_workspace, settle, sample_snapshot):
    trained_workspace.training.start()
    trained_workspace.training.stop()
    settle(trained_workspace)
    assert trained_workspace.snapshot is sample_snapshot


def test_training_further_on_more_text_adds_its_words(ready, settle, tmp_path):
    ready.training.set_speed(FULL_SPEED)
    ready.training.start()
    settle(ready)
    more = tmp_path / "more.txt"
    more.write_text("The dragon eats the king.\n\n" * 200)
    ready.training.train_further_on([more])
    settle(ready)
    assert {"dragon", "queen"} <= set(ready.latest.vocabulary.words)
    assert ready.messages == []


def test_divergence_names_the_rate_and_keeps_a_finite_model(workspace, settle, sample_corpus):
    workspace.show_model(None, sample_corpus)
    workspace.set_choices({"lr": 10.0, "window": 25, "threads": 1})
    workspace.training.start()
    finish(workspace, settle)
    assert "rate" in workspace.messages[0]
    assert np.isfinite(workspace.latest.vectors).all()
    assert workspace.training.state == "idle"


def test_settings_that_leave_no_words_are_explained(ready, settle):
    ready.set_choices({"min_count": 10**6})
    ready.training.start()
    settle(ready)
    assert "count" in ready.messages[0]
    assert (ready.training.state, ready.latest) == ("idle", None)


def test_a_crashed_run_is_carried_on_from_its_checkpoint(ready, settle, monkeypatch, tmp_path):
    monkeypatch.setattr(checkpoint, "INTERVAL_SECONDS", 0.0)
    start_and_wait(ready, settle)
    ready.close()
    monkeypatch.setattr(checkpoint, "INTERVAL_SECONDS", 1000.0)
    revived = Workspace()
    revived.training.set_speed(FULL_SPEED)
    revived.opening.open(checkpoint.unfinished_checkpoints(), revived.training.carry_on)
    settle(revived)
    assert np.array_equal(revived.snapshot.inputs, train_to_end(ready.corpus.tokens, ready.settings).inputs)
    assert (revived.saving.unsaved, revived.saving.path) == (True, None)
    revived.saving.save(tmp_path / "kept.w2v")
    settle(revived)
    assert checkpoint.unfinished_checkpoints() == []


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0.256, "0.26 s"), (12.34, "12.3 s"), (7, "7 s"), (119.9, "1 min 59 s"), (3720, "1 h 2 min")],
)
def test_durations(seconds, text):
    assert duration(seconds) == text


def test_the_notes_on_a_model_go_with_it(trained_workspace):
    workspace = trained_workspace
    workspace.notes = ["This model's training stopped at 8%."]
    workspace.show_model(workspace.snapshot, workspace.corpus)
    assert workspace.notes == []
