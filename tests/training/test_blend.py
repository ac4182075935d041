import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from w2vgui.project.loading import load_project
from w2vgui.project.project import Project
from w2vgui.project.saving import save_project
from w2vgui.training import defaults
from w2vgui.training.defaults import choose_settings, settings_to_continue
from w2vgui.training.merging import merged
from w2vgui.training.trainer import Diverged, train, train_to_end
from w2vgui.vectors.embedding import unit_rows

QUICK = {"blend": 4, "epochs": 3, "dim": 64, "whiten": 0.3}


@pytest.fixture(scope="module")
def blend(topics):
    return train_to_end(topics, choose_settings(topics, **QUICK))


def same_tables(first, second):
    return np.array_equal(first.inputs, second.inputs) and np.array_equal(first.outputs, second.outputs)


def test_runs_have_their_own_seeds_and_windows_unless_one_is_set(topics):
    def runs(**choices):
        settings = choose_settings(topics, blend=4, **choices)
        return [settings.of_run(number) for number in range(4)]

    assert len({run.seed for seed in (1, 2) for run in runs(seed=seed)}) == 8
    assert len({run.window for run in runs()}) == 4
    assert {run.window for run in runs(window=5)} == {5}
    plain = choose_settings(topics, blend=1)
    assert (plain.decay, plain.vary_window, plain.of_run(0)) == (0, False, plain)


@pytest.mark.parametrize("runs", [None, 1])
def test_defaults_give_the_same_vectors_on_any_number_of_cores(topics, monkeypatch, runs):
    text = topics.take(np.tile(np.arange(topics.passage_count), 4)).recounted()  # enough for several workers
    models = []
    for cores in (1, 5):
        monkeypatch.setattr("os.sched_getaffinity", lambda _, cores=cores: range(cores), raising=False)
        assert defaults.available_cores() == cores
        with threadpool_limits(min(cores, 2)):
            models.append(train_to_end(text, choose_settings(text, blend=runs, epochs=1)))
    assert models[0].settings == models[1].settings
    assert same_tables(*models)


def test_the_tables_keep_the_mean_logit_of_the_runs(topics, blend):
    runs = [train_to_end(topics, blend.settings.of_run(number)) for number in range(4)]
    mean = np.mean([run.inputs @ run.outputs.T for run in runs], axis=0)
    assert blend.inputs.shape == blend.outputs.shape == (200, 64)
    assert np.abs(blend.inputs @ blend.outputs.T - mean).max() < 0.01 * np.abs(mean).max()


def test_a_run_that_joins_does_not_turn_the_blend(topics, blend):
    run = train_to_end(topics, replace(blend.settings.of_run(1), seed=77))
    after = merged(blend, 4, run).embedding.unit
    assert np.einsum("wd,wd->w", after, blend.embedding.unit).min() > 0.9


def test_a_blend_leaves_less_to_the_seed(topics):
    def gap(runs):
        models = (train_to_end(topics, choose_settings(topics, blend=runs, epochs=5, seed=s)) for s in (1, 2))
        first, second = (model.embedding.unit @ model.embedding.unit.T for model in models)
        return np.abs(first - second).mean()

    assert gap(6) < 0.6 * gap(1)


@pytest.mark.parametrize("subwords", [False, True])
def test_a_blend_that_is_stopped_and_saved_carries_on_to_the_same_vectors(topics, tmp_path, subwords):
    settings = choose_settings(topics, subwords=subwords, **QUICK)
    stops = {}
    for whole in train(topics, settings, lambda status: status.step > 50 and status.joined not in stops):
        stops[whole.status.joined] = whole
    assert list(stops) == [0, 1, 2, 3, 4]
    assert whole.status.words == pytest.approx(4 * 3 * len(topics), rel=0.01)
    for joined in (0, 1, 3):
        save_project(Project.trained(stops[joined], None), path := tmp_path / f"{joined}.w2v")
        stopped = load_project(path).snapshot
        assert settings_to_continue(topics, stopped) == settings
        resumed = train_to_end(topics, settings, start=stopped)
        if subwords and not joined:  # a word's own row is found again by a subtraction, which rounds
            assert np.allclose(*(each.inputs @ each.outputs.T for each in (resumed, whole)), atol=0.01)
        else:
            assert same_tables(resumed, whole)
    if subwords:
        unseen = unit_rows(whole.embedding.vector("3-19x"))
        assert whole.vocabulary.words[np.argmax(whole.embedding.unit @ unseen)].startswith("3-")


def test_a_blend_is_trained_further_as_one_run_that_starts_from_what_it_knew(topics, blend):
    further = train_to_end(topics, settings_to_continue(topics, blend, epochs=1), start=blend)
    assert (further.settings.blend, further.settings.dim, further.status.continued) == (1, 64, True)
    assert further.curve.loss[0] == pytest.approx(blend.curve.loss[-20:].mean(), rel=0.1)


def test_no_run_outlives_a_blend_that_is_dropped_or_runs_away(topics):
    moments = train(topics, choose_settings(topics, blend=4, epochs=500), lambda status: status.step == 3)
    next(moments)
    moments.close()
    with pytest.raises(Diverged) as caught:
        train_to_end(topics, choose_settings(topics, lr=5, **QUICK))
    assert caught.value.snapshot.inputs.shape == (200, 64)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("blend")]


def test_python_exits_while_a_blend_is_held_half_way():
    script = """
import w2vgui
from w2vgui.training import defaults, trainer
tokens = w2vgui.read_texts(["a b c d e f " * 500]).tokens
moments = trainer.train(tokens, defaults.choose_settings(tokens, epochs=999), lambda status: status.step == 3)
next(moments)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=600)


def test_decay_shortens_the_vectors(topics):
    plain, decayed = (
        train_to_end(topics, choose_settings(topics, blend=1, epochs=3, decay=d)) for d in (0, 5)
    )
    assert np.linalg.norm(decayed.inputs) < 0.95 * np.linalg.norm(plain.inputs)


@pytest.mark.parametrize("rule", ["word2vec", "lecture"])
def test_the_defaults_stop_near_the_least_held_out_loss(tokens_of, rule):
    """Thousands of rare words, whose company is mostly chance, are easy to learn by heart."""
    random = np.random.default_rng(0)
    chances = 1 / np.arange(1, 301)
    draws = random.choice(300, (2000, 12), p=chances / chances.sum())
    tokens = tokens_of([[f"{i % 10}-{word}" for word in passage] for i, passage in enumerate(draws)])
    first_run = choose_settings(tokens, rule=rule, held_out=0.1).of_run(0)
    held_out = train_to_end(tokens, first_run).curve.held_out
    assert held_out[-1] < 1.03 * np.nanmin(held_out)
