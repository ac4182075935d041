import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.core.errors import W2VError
from w2vgui.training import engine
from w2vgui.training.defaults import choose_settings, settings_to_continue
from w2vgui.training.text import hold_out
from w2vgui.training.trainer import Diverged, train, train_to_end


def trained(tokens, **choices):
    return train_to_end(tokens, choose_settings(tokens, **{"blend": 1} | choices))


def share_in_topic(snapshot):
    embedding = snapshot.embedding
    words = embedding.vocabulary.words
    return np.mean([near[0] == word[0] for word in words for near, _ in embedding.neighbours(word, 5)])


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"model": "cbow"},
        {"rule": "lecture"},
        {"rule": "lecture", "model": "cbow"},
        {"noise": "uniform", "model": "cbow"},
        {"subwords": True},
        {"threads": 8},
        {"threads": 32},
        {"window": 25},
    ],
    ids=str,
)
def test_every_kind_of_training_finds_the_topics(topics, choices):
    snapshot = trained(topics, **{"epochs": 8} | choices)
    assert share_in_topic(snapshot) > 0.97
    assert snapshot.curve.loss[-10:].mean() < 0.9 * snapshot.curve.loss[0]


@pytest.mark.parametrize(("rule", "terms"), [("word2vec", 6), ("lecture", 2)])
def test_an_untrained_model_has_a_loss_of_ln_2_for_each_term(topics, rule, terms):
    first = next(train(topics, choose_settings(topics, blend=1, rule=rule), lambda status: True))
    assert first.curve.loss == pytest.approx([terms * np.log(2)], abs=1e-3)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_seed_gives_the_same_vectors_however_the_run_goes(topics, threads, monkeypatch):
    settings = choose_settings(topics, blend=1, threads=threads, epochs=3)
    plain = train_to_end(topics, settings)
    watched = list(train(topics, settings, lambda status: True))
    assert len(watched) > 100
    assert settings_to_continue(topics, watched[70]) == settings
    resumed = train_to_end(topics, settings, start=watched[70])
    others = [watched[-1], resumed]
    for cores in (1, 5):
        monkeypatch.setattr(engine, "available_cores", lambda cores=cores: cores)
        others.append(train_to_end(topics, settings))
    for other in others:
        assert np.array_equal(plain.inputs, other.inputs)
        assert np.array_equal(plain.outputs, other.outputs)
        assert np.array_equal(plain.curve.loss, other.curve.loss)
    assert not resumed.status.continued
    assert not np.array_equal(plain.inputs, train_to_end(topics, replace(settings, seed=2)).inputs)


def test_held_out_words_are_never_trained(tokens_of):
    tokens = tokens_of(np.arange(30_000).reshape(-1, 100))
    settings = choose_settings(tokens, blend=1, min_count=1, sample=0, epochs=2, dim=4, held_out=0.1)
    first, last = train(tokens, settings, lambda status: status.step == 0)
    unmoved = np.flatnonzero((first.inputs == last.inputs).all(axis=1))
    assert last.status.held_out_words == 3000
    assert set(hold_out(tokens, 0.1)[1].ids) == set(unmoved)


@pytest.mark.parametrize(
    ("words", "share", "held"), [(5000, 0.01, 0), (40_000, 0.01, 400), (40_000, 0, 0), (10**6, 0.2, 50_000)]
)
def test_how_much_is_held_out(tokens_of, words, share, held):
    tokens = tokens_of([[0, 1]])
    tokens = replace(tokens, ids=np.zeros(words, np.int32), passage_starts=np.array([0, words]))
    assert len(hold_out(tokens, share)[1].ids) == held


def test_overfitting_shows_in_the_held_out_loss(tokens_of):
    noise = tokens_of(np.random.default_rng(0).integers(2000, size=(1000, 25)))
    curve = trained(noise, epochs=30, dim=50, held_out=0.05).curve
    assert curve.held_out[-1] > np.nanmin(curve.held_out) + 0.3 > curve.loss[-1] + 0.6


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("model", ["skipgram", "cbow"])
@pytest.mark.parametrize("sample", [None, 0])
@pytest.mark.parametrize("words", [["a"], ["a", "b", "c"]])
def test_a_tiny_vocabulary_trains(tokens_of, words, sample, model, threads):
    snapshot = trained(tokens_of([words * 3000]), sample=sample, model=model, threads=threads)
    assert np.isfinite(snapshot.embedding.vectors).all()
    assert snapshot.curve.loss[-20:].mean() < 3.2


def test_a_run_that_runs_away_stops_with_good_vectors(topics):
    with pytest.raises(Diverged, match=r"learning rate \(--lr\) of 5") as caught:
        trained(topics, lr=5, window=25)
    good = caught.value.snapshot
    assert np.isfinite(good.embedding.vectors).all()
    assert good.curve.loss[-1] < 4.3


def test_training_further_keeps_old_words_and_adds_new_ones(topics, tokens_of):
    before = trained(topics, epochs=8)
    random = np.random.default_rng(1)
    more = tokens_of([[f"{i % 5}-{word}" for word in random.integers(22, size=12)] for i in range(1500)])
    settings = settings_to_continue(more, before)
    after = train_to_end(more, settings, start=before)
    assert settings.lr < before.settings.lr
    assert after.status.continued
    assert len(after.vocabulary) == 210
    assert (np.diff(after.vocabulary.counts) <= 0).all()
    assert after.vocabulary.count("0-3") == topics.vocabulary.count("0-3") + more.vocabulary.count("0-3")
    assert share_in_topic(after) > 0.97
    old, new = (snapshot.inputs[snapshot.vocabulary.index["9-3"]] for snapshot in (before, after))
    assert np.array_equal(old, new)
    with pytest.raises(W2VError, match="dimensions"):
        settings_to_continue(more, before, dim=7)


def test_subwords_answer_for_an_unseen_word(topics):
    embedding = trained(topics, subwords=True, epochs=8).embedding
    assert {word[0] for word, _ in embedding.neighbours("3-177", 5)} == {"3"}


def test_a_text_with_no_pairs_is_refused(tokens_of):
    with pytest.raises(W2VError, match="Nothing was learnt"):
        trained(tokens_of([["a"], ["b"]] * 20))
    with pytest.raises(W2VError, match=r"minimum count of 9.*occurs 1 time\..*--min-count"):
        trained(tokens_of([["a", "b"]]), min_count=9)


def test_without_a_folder_to_cache_in_a_kernel_still_runs(tmp_path):
    (tmp_path / "file").touch()
    code = "import numpy as np; from w2vgui.training.kernel.rng import alias_table; alias_table(np.ones(1))"
    blocked = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "file")}
    assert subprocess.run([sys.executable, "-c", code], env=blocked).returncode == 0


def test_text_that_contradicts_the_model_is_no_runaway(topics, tokens_of):
    before = trained(topics, epochs=30, negative=1)
    crossed = tokens_of([[f"{topic}-{i % 20}" for topic in range(10)] for i in range(3000)])
    after = train_to_end(crossed, settings_to_continue(crossed, before), start=before)
    assert after.curve.loss[0] > 1.5 * 2 * np.log(2) > after.curve.loss[-1]


@given(
    st.lists(st.lists(st.integers(0, 30), max_size=40), max_size=8),
    st.fixed_dictionaries(
        {"dim": st.integers(1, 40), "epochs": st.integers(1, 3), "lr": st.sampled_from([1e-6, 0.05, 1, 10])},
        optional={
            "model": st.just("cbow"),
            "noise": st.just("uniform"),
            "window": st.integers(1, 100),
            "negative": st.integers(1, 100),
            "sample": st.sampled_from([0, 1e-9, 1]),
            "threads": st.integers(1, 40),
            "subwords": st.booleans(),
            "shrink_window": st.booleans(),
            "zero_outputs": st.booleans(),
        },
    ),
)
def test_any_settings_give_finite_vectors_or_a_message(tokens_of, passages, choices):
    try:
        snapshot = trained(tokens_of([[0, 1], *passages]), **choices)
    except Diverged as error:
        assert choices["lr"] >= 1
        snapshot = error.snapshot
    except W2VError as error:
        assert "Nothing was learnt" in str(error)
        return
    assert np.isfinite(snapshot.embedding.unit).all()
    assert np.isfinite(snapshot.curve.loss).all()
