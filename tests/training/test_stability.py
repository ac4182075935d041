"""Odd text and odd settings must train well, and a bad rate must be named."""

import numpy as np
import pytest

from w2vgui.training.defaults import choose_settings
from w2vgui.training.losses import Losses
from w2vgui.training.rate_check import rate_warning
from w2vgui.training.trainer import Diverged, train, train_to_end

BURSTS = {
    "table": [["zero"] * 400],
    "rows": [["zero"] * 20] * 200,
    "refrain": [["yes", "no", "maybe"] * 1000],
}


@pytest.fixture(scope="module")
def prose():
    """Ten topics, whose words are as unequal in frequency as a language's, among words that all share."""
    random = np.random.default_rng(0)
    chances = 1 / np.arange(1, 61)
    return [
        [
            f"{i % 10 if random.random() < 0.6 else 'x'}-{word}"
            for word in random.choice(60, 20, p=chances / chances.sum())
        ]
        for i in range(1500)
    ]


def trained(tokens, **choices):
    return train_to_end(tokens, choose_settings(tokens, **{"blend": 1, "epochs": 8} | choices))


def share_in_topic(snapshot):
    embedding = snapshot.embedding
    words = [f"{topic}-{rank}" for topic in range(10) for rank in range(20)]
    return np.mean([near[0] == word[0] for word in words for near, _ in embedding.neighbours(word, 5)])


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("model", ["skipgram", "cbow"])
@pytest.mark.parametrize("rule", ["word2vec", "lecture"])
def test_a_burst_of_repeats_harms_nothing(tokens_of, prose, rule, model, threads):
    choices = {"rule": rule, "model": model, "threads": threads}
    clean = trained(tokens_of(prose), **choices)
    assert share_in_topic(clean) > 0.9
    for burst in BURSTS.values():
        snapshot = trained(tokens_of(prose[:150] + burst + prose[150:]), **choices)
        assert share_in_topic(snapshot) > share_in_topic(clean) - 0.02
        assert snapshot.curve.loss.max() < 1.1 * snapshot.curve.loss[0]


@pytest.mark.parametrize(
    "choices",
    [
        {"negative": 100, "epochs": 3},
        {"negative": 100, "model": "cbow"},
        {"window": 100, "sample": 0, "epochs": 3},
        {"window": 100, "sample": 0, "model": "cbow"},
        {"dim": 8},
        {"dim": 1024, "epochs": 4},
    ],
    ids=str,
)
def test_far_settings_learn_at_the_automatic_rate(tokens_of, prose, choices):
    assert share_in_topic(trained(tokens_of(prose), **choices)) > 0.9


@pytest.mark.parametrize(
    "choices", [{}, {"model": "cbow"}, {"rule": "lecture"}, {"negative": 20, "epochs": 3}], ids=str
)
def test_a_rate_that_gives_junk_is_named(tokens_of, prose, choices):
    tokens, warned = tokens_of(prose), {}
    for lr in (1e-6, 1e-3, 0.06, 0.3, 1, 10):
        try:
            snapshot = trained(tokens, lr=lr, **choices)
        except Diverged:
            warned[lr] = True
        else:
            warned[lr] = "--lr" in (rate_warning(tokens, snapshot) or "")
            assert warned[lr] or share_in_topic(snapshot) > 0.8
    assert (warned[1e-6], warned[0.06], warned[10]) == (True, False, True)


def test_no_snapshot_of_a_runaway_holds_an_overflow(tokens_of, prose):
    tokens = tokens_of(prose)
    with pytest.raises(Diverged):
        for snapshot in train(tokens, choose_settings(tokens, blend=1, lr=1), lambda status: True):
            assert np.isfinite(snapshot.embedding.unit).all()


@pytest.mark.parametrize(("elsewhere", "diverged"), [(2.0, False), (20.0, True), (np.nan, True)])
def test_a_high_loss_is_a_runaway_only_if_it_is_high_all_over_the_text(elsewhere, diverged):
    losses = Losses(200, 5.0, None)
    losses.add(np.array([1e6, 1e6, 1e4]))
    assert losses.has_diverged(lambda: np.array([elsewhere, 0, 1])) == diverged
