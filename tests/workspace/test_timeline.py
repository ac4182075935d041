from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.analysis.evaluation import built_in, evaluate
from w2vgui.core.errors import W2VError
from w2vgui.project.loading import load_project
from w2vgui.project.saving import save_project
from w2vgui.training.trainer import train
from w2vgui.vectors.query import ask
from w2vgui.vectors.ranking import discounted
from w2vgui.workspace.training import timeline as timeline_module
from w2vgui.workspace.training.evaluation import Evaluation
from w2vgui.workspace.training.moments import Moment, sampled, thinned
from w2vgui.workspace.training.probes import Probes
from w2vgui.workspace.training.timeline import Timeline

ANALOGY = "king - man + woman"
DRAWN = 200


@pytest.fixture(scope="module")
def frames(sample_corpus, sample_snapshot):
    settings = replace(sample_snapshot.settings, output_share=0.5, centre=True)
    return list(train(sample_corpus.tokens, settings, lambda status: status.step % (status.steps // 8) == 0))


@pytest.fixture
def watch(workspace, frames, sample_corpus, settle):
    """Shows the frames as a training would, calling `first` at the start. Returns the live answers."""

    def run(first=lambda: None):
        workspace.part(Probes)
        workspace.show_model(frames[0], sample_corpus)
        first()
        answers = []
        for frame in frames:
            workspace.show_snapshot(frame)
            settle(workspace)
            answers.append(workspace.selection.answer)
        return answers

    return run


@pytest.fixture
def few_words(workspace, monkeypatch):
    """The timeline of a model that is too large to keep whole."""
    monkeypatch.setattr(timeline_module, "_ENOUGH_MOMENTS", 10**9)
    workspace.part(Timeline).draw(np.arange(DRAWN))


def unit(frame, word):
    vector = frame.embedding.vectors[frame.vocabulary.index[word]].astype(float)
    return vector / np.linalg.norm(vector)


def rank_of_queen(frame):
    direction = unit(frame, "king") - unit(frame, "man") + unit(frame, "woman")
    others = [word for word in frame.vocabulary.words if word not in ("king", "man", "woman")]
    cosines = np.array([unit(frame, word) @ direction for word in others]) / np.linalg.norm(direction)
    merits = discounted(cosines, np.array([frame.vocabulary.count(word) for word in others]))
    return 1 + np.count_nonzero(merits > merits[others.index("queen")])


def test_a_moment_holds_the_vectors_that_were_shown(workspace, watch, frames, few_words):
    watch()
    timeline = workspace.part(Timeline)
    for index, frame in enumerate(frames[:-1]):
        timeline.go_to(index)
        assert (workspace.moment, len(workspace.embedding)) == (frame.status.step, DRAWN)
        np.testing.assert_allclose(workspace.embedding.vectors, frame.embedding.vectors[:DRAWN], 1e-3, 1e-7)
    timeline.go_to(len(frames) - 1)
    assert workspace.moment is None
    assert workspace.embedding is frames[-1].embedding


def test_going_back_gives_the_answer_that_was_on_show(workspace, watch, frames, few_words):
    rare = frames[0].vocabulary.words[-1]
    answers = watch(lambda: workspace.selection.select_word(rare))
    for index, live in enumerate(answers[:-1]):
        workspace.part(Timeline).go_to(index)
        again = workspace.selection.answer
        assert dict(again.hits) == pytest.approx(dict(live.hits), abs=2e-3)
        assert "timeline holds only" in again.notes[0]
    assert f"of {len(frames[0].vocabulary):,} words" in workspace.part(Timeline).note


def test_a_word_that_was_not_kept_is_not_called_absent(workspace, watch, frames, few_words):
    watch()
    workspace.part(Timeline).go_to(1)
    with pytest.raises(W2VError, match="timeline didn't keep"):
        ask(workspace.embedding, frames[0].vocabulary.words[-1])
    with pytest.raises(W2VError, match="does not occur"):
        ask(workspace.embedding, "zzzz")


def test_a_small_model_is_kept_whole(workspace, watch):
    watch(lambda: workspace.selection.select("king"))
    workspace.part(Timeline).go_to(2)
    assert len(workspace.embedding) == len(workspace.latest)
    assert not workspace.part(Timeline).note
    assert not workspace.embedding.caveat


def test_the_timeline_fits_its_budget(workspace, watch, frames, few_words, monkeypatch):
    budget = 4 * DRAWN * (2 * frames[0].settings.dim + 4)
    monkeypatch.setattr(timeline_module, "BUDGET", budget)
    watch()
    moments = workspace.part(Timeline).moments
    assert sum(moment.ids.nbytes + moment.vectors.nbytes for moment in moments) <= budget
    assert (moments[0].step, moments[0].vectors.dtype) == (0, np.float16)
    assert len(moments) >= 3


@given(st.integers(30, 200), st.integers(5, 25))
def test_thinning_leaves_the_moments_spread_out(count, room):
    kept = []
    for step in range(count):
        kept = thinned(
            [*kept, Moment(step, 0.0, np.zeros(1, np.int32), np.zeros((1, 2), np.float16))], 8 * room
        )
    steps = [moment.step for moment in kept]
    assert (steps[0], steps[-1], len(steps)) == (0, count - 1, room)
    assert max(np.diff(steps)) <= 3 * count / (room - 1)


def test_a_replay_visits_each_moment_and_ends_at_the_latest(workspace, watch, frames, settle, monkeypatch):
    monkeypatch.setattr(timeline_module, "REPLAY_SECONDS", 0)
    watch()
    timeline, seen = workspace.part(Timeline), []
    workspace.embedding_changed.connect(lambda: seen.append(workspace.moment))
    timeline.play()
    settle(workspace, lambda: not timeline.playing)
    assert seen == [*(frame.status.step for frame in frames[:-1]), None]


def test_live_probes_are_measured_among_all_words(workspace, watch, frames, few_words):
    probes = workspace.part(Probes)
    watch(lambda: [probes.pin(text) for text in ("king, queen", f"{ANALOGY} = queen", "king")])
    pair, analogy, word = probes.tracks.values()
    assert pair.values == pytest.approx([unit(f, "king") @ unit(f, "queen") for f in frames], abs=1e-5)
    assert (analogy.values, analogy.partial) == ([rank_of_queen(frame) for frame in frames], 0)
    assert word.values[-1] == pytest.approx(frames[-1].embedding.neighbours("king")[0][1])
    assert probes.words == ["king", "queen", "man", "woman"]


def test_a_late_probe_is_worked_out_from_the_timeline(workspace, watch, frames, settle):
    watch()
    probes = workspace.part(Probes)
    probes.pin("man : king :: woman : queen")
    settle(workspace)
    (track,) = probes.tracks.values()
    assert track.values == pytest.approx([rank_of_queen(frame) for frame in frames], abs=3)
    assert (track.epochs, track.partial) == (sorted(track.epochs), 0)


def test_a_late_probe_marks_values_found_among_few_words(workspace, watch, frames, few_words, settle):
    watch()
    workspace.part(Probes).pin(frames[0].vocabulary.words[5])
    settle(workspace)
    (track,) = workspace.part(Probes).tracks.values()
    assert track.partial == len(frames) - 1 == len(track.values) - 1


@pytest.mark.parametrize("text", ["zzzz", "king, queen, man", "king = king", "king = zzzz", "", "king -"])
def test_what_cannot_be_a_probe_is_refused(trained_workspace, text):
    with pytest.raises(W2VError):
        trained_workspace.part(Probes).pin(text)
    assert not trained_workspace.part(Probes).pinned


def test_a_benchmark_is_followed(workspace, watch, frames):
    evaluation, benchmark = workspace.part(Evaluation), built_in()[0]
    evaluation.follow(benchmark)
    watch()
    assert evaluation.track.values == [evaluate(frame.embedding, benchmark).score for frame in frames]
    assert evaluation.track.values[0] < evaluation.track.values[-1]


def test_the_timeline_and_curves_are_saved_with_the_project(workspace, watch, few_words, settle, tmp_path):
    timeline, probes, evaluation = (workspace.part(kind) for kind in (Timeline, Probes, Evaluation))
    evaluation.follow(built_in()[0])
    watch(lambda: probes.pin(f"{ANALOGY} = queen"))

    def state():
        timeline.go_to(3)
        tracks = [vars(track) for track in (*probes.tracks.values(), evaluation.track)]
        return ask(workspace.embedding, ANALOGY), [*probes.tracks], tracks, len(timeline.moments)

    before = state()
    save_project(workspace.as_project(), tmp_path / "m.w2v")
    workspace.show_model(None, None)
    assert not timeline.moments
    assert not probes.pinned
    workspace.show_project(load_project(tmp_path / "m.w2v"))
    settle(workspace)
    assert state() == before
    assert not workspace.messages


def test_a_damaged_timeline_is_left_out(workspace, watch, tmp_path):
    watch()
    project = workspace.as_project()
    project.sections["timeline"][1].ids[:] += 10**6
    save_project(project, tmp_path / "m.w2v")
    workspace.show_project(load_project(tmp_path / "m.w2v"))
    assert "damaged" in workspace.messages[0]
    assert not workspace.part(Timeline).past


def test_pins_are_followed_through_the_next_training(trained_workspace, settle):
    workspace, probes = trained_workspace, trained_workspace.part(Probes)
    probes.pin("king, queen")
    workspace.training.start()
    settle(workspace, lambda: len(workspace.part(Timeline).past) >= 3)
    workspace.training.skip_to_end()
    settle(workspace)
    (track,) = probes.tracks.values()
    assert track.epochs[0] < 1
    assert track.epochs[-1] == workspace.snapshot.settings.epochs * workspace.snapshot.settings.blend
    assert track.values[-1] == pytest.approx(workspace.latest.similarity("king", "queen"))


def test_a_sample_of_the_moments_keeps_both_ends_and_favours_the_start():
    assert sampled(list(range(21)), 5) == [0, 2, 6, 12, 20]
    assert sampled(list(range(4)), 5) == [0, 1, 2, 3]
