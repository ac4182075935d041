"""Does what each chapter's “Try it” says, and checks what its text promises."""

from dataclasses import replace
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from pytest import approx

from w2vgui.corpus.reading import read_corpus
from w2vgui.lesson import logistic, regression
from w2vgui.lesson.bayes import BayesExample, judge
from w2vgui.lesson.company import CompanyExample, overlap, pairs_of
from w2vgui.lesson.geometry import Comparison, DotExample
from w2vgui.lesson.movement import MovementExample, parallelogram
from w2vgui.lesson.notation import read_sentences
from w2vgui.lesson.prediction import PredictionExample, loss, predictions, product, whole_text
from w2vgui.lesson.real import real_step
from w2vgui.lesson.rules import RulesExample, analogy_score, both_settings
from w2vgui.lesson.toy import GROWTH_STEPS, MAX_STEPS, Growth, GrowthExample, StepExample, StepRecord, ToyRun
from w2vgui.training.defaults import choose_settings
from w2vgui.training.reference import sigmoid
from w2vgui.training.sampling import keep_chances
from w2vgui.training.trainer import train, train_to_end


def cosines_to_cats(words, vectors):
    """That of dogs, and the greatest of the others."""
    cats = vectors[words.index("cats")]
    cosines = {word: Comparison(cats, v).cosine for word, v in zip(words, vectors, strict=True)}
    del cosines["cats"]
    return cosines.pop("dogs"), max(cosines.values())


def test_1_soup_shares_more_with_stew_than_with_bus():
    def shared(other, window=CompanyExample.window, added=""):
        sentences = read_sentences(f"{CompanyExample().text}\n{added}")
        return len(overlap(sentences, window, "soup", other).shared)

    assert (shared("stew"), shared("bus"), shared("bus", window=3)) == (3, 0, 1)
    assert shared("stew", added="they ate thick soup with rice") == 5


def test_2_order_is_nothing_and_only_one_word_gets_the_mail_through():
    def odds(words):
        return judge(BayesExample(mail=" ".join(words))).odds

    words = BayesExample().mail.split()
    assert odds(words) > 1 and all(odds(order) == approx(odds(words)) for order in permutations(words))
    assert [word for word in words if odds(each for each in words if each != word) <= 1] == ["money"]
    assert max(judge(BayesExample()).factors, key=lambda factor: factor.ratio).word == "money"


def test_3_the_games_share_their_counts_and_only_the_product_underflows():
    example = PredictionExample()
    sentences = read_sentences(example.text)
    for position in range(len(sentences[0])):
        cbow, skipgram = predictions(sentences, example.window, position)
        assert [term.count for term in cbow] == [term.count for term in skipgram]
        assert [term.total for term in cbow] != [term.total for term in skipgram]
    terms = whole_text(sentences, example.window)
    assert product(terms) > 0 == product(terms) ** 20 and loss(terms * 20) == approx(20 * loss(terms))


def test_4_descent_lands_sgd_wobbles_and_a_rate_of_1_overshoots():
    points, rate = regression.RegressionExample().xy, regression.RegressionExample().rate
    best = regression.best_line(points)
    assert regression.descend(points, rate, 100, stochastic=False)[-1] == approx(best, abs=5e-4)
    misses = np.linalg.norm(regression.descend(points, rate, 100, stochastic=True)[-30:] - best, axis=1)
    assert misses.mean() > 0.03 and misses.max() < 0.4
    losses = regression.squared_error(points, regression.descend(points, 1, 100, stochastic=False))
    assert losses[-1] > 100 * losses[0]


def test_5_doubling_u_doubles_the_product_and_not_the_cosine():
    v, u = DotExample().xy
    before, doubled, turned = (Comparison(v, np.array(tip)) for tip in (u, (1, 2), (-0.5, 2)))
    assert (doubled.dot, doubled.cosine) == approx((2 * before.dot, before.cosine)) and before.dot > 0
    assert (turned.dot, turned.degrees) == approx((0, 90))


def test_6_fit_is_least_and_gets_steeper_without_the_lucky_student():
    example = logistic.LogisticExample()
    best = logistic.fit(example.xy)
    others = np.random.default_rng(1).normal(best, 1, (100, 2))
    least = logistic.cross_entropy(example.xy, *best)
    assert all(least < logistic.cross_entropy(example.xy, *other) for other in [*others, (1, -1)])
    dragged = replace(example, points=example.points.replace("2,1;", "2,0;"))
    assert logistic.fit(dragged.xy)[0] > 1.5 * best[0]


def test_6_the_numbers_and_slopes_in_the_text():
    assert (*-np.log([0.9, 0.1]), sigmoid(3 * 0.917 - 2.75)) == approx((0.11, 2.30, 0.5), abs=0.005)
    logits, h = np.linspace(-6, 6, 25), 1e-6
    slopes = np.array([logistic.log_sigmoid_slope(z) for z in logits])
    assert slopes == approx((np.log(sigmoid(logits + h)) - np.log(sigmoid(logits))) / h, abs=1e-5)
    assert (np.diff(slopes) < 0).all() and round(slopes[-1], 3) > 0


@pytest.mark.parametrize(("seed", "steps"), [(GrowthExample().seed, GROWTH_STEPS), (1, 10_000), (2, 10_000)])
def test_7_vectors_grow_alike_without_noise_and_settle_apart_with_it(seed, steps):
    growth, late = Growth(GrowthExample(seed=seed)), {}
    for noise in (False, True):
        while growth.runs[noise].steps < steps:
            growth.advance(noise)
        late[noise] = np.array([length for step, length in growth.curves[noise] if step > 4000])
    alone, noisy = growth.runs[False], growth.runs[True]
    assert (np.diff(late[False]) > 0).all() and late[False][-1] > late[False][0] + 0.15
    assert alone.mean_chance > 0.9 and cosines_to_cats(alone.words, alone.inputs)[1] > 0.8
    early, later = np.array_split(late[True], 2)
    assert later.mean() == approx(early.mean(), abs=0.1) and noisy.mean_chance < 0.5
    dogs, others = cosines_to_cats(noisy.words, noisy.inputs)
    assert dogs > 0.9 and others < 0.5


def test_8_cats_and_dogs_start_apart_and_never_meet():
    example = StepExample()
    run = ToyRun(example)
    assert cosines_to_cats(run.words, run.inputs)[0] < -0.5
    assert not any({"cats", "dogs"} <= set(sentence) for sentence in read_sentences(example.text))


@pytest.mark.parametrize("seed", [StepExample().seed, *range(8)])
def test_8_cats_end_nearest_to_dogs(seed):
    record = StepRecord(StepExample(seed=seed))
    dogs, others = cosines_to_cats(record.run.words, record.at(MAX_STEPS - 1)[1])
    assert dogs > max(0.9, others)


def test_8_the_recipe_on_paper_gives_one_after_for_each_word():
    example = StepExample()
    run, drawn_twice = ToyRun(example), 0
    for _ in range(40):
        v, u = (dict(zip(run.words, table.copy(), strict=True)) for table in (run.inputs, run.outputs))
        step = run.advance()
        centre, (real, *noise) = v[step.centre], step.outputs
        assert (step.centre, real) in pairs_of(read_sentences(example.text), example.window)
        weights = [(real, 1 - sigmoid(u[real] @ centre))]
        weights += [(word, -sigmoid(u[word] @ centre) / example.k) for word in noise]
        assert step.worked.new_v == approx(centre + example.rate * sum(w * u[word] for word, w in weights))
        for word, weight in weights:
            u[word] = u[word] + example.rate * weight * centre
        assert step.new_outputs == approx(np.array([u[word] for word in step.outputs]))
        assert run.outputs == approx(np.array(list(u.values())))
        drawn_twice += real in noise
    assert drawn_twice


@pytest.fixture(scope="module")
def score_of(sample_corpus):
    @cache
    def score(switched, seed, one_epoch):
        switches = {name: name in switched for name in RulesExample().switched}
        example = RulesExample(**switches, one_epoch=one_epoch)
        settings = both_settings(sample_corpus.tokens, example, {"seed": seed})[1]
        return analogy_score(train_to_end(sample_corpus.tokens, settings).embedding)

    return score


def test_9_both_rules_solve_the_sample(score_of):
    assert score_of((), 1, False) > 0.88 and score_of(tuple(RulesExample().switched), 1, False) > 0.88


@pytest.mark.parametrize("seed", [1, 2])
def test_9_in_one_epoch_only_dropping_1_over_k_helps(score_of, seed):
    gains = {
        name: score_of((name,), seed, True) - score_of((), seed, True) for name in RulesExample().switched
    }
    assert [name for name, gain in gains.items() if gain > 0] == ["average_noise"]
    assert gains["average_noise"] > 0.04 and max(gains["sample"], gains["shrink_window"]) < -0.04
    assert score_of(tuple(gains), seed, True) < score_of((), seed, True) - 0.2


def test_9_thinning_and_the_shrinking_window_skip_most_pairs(sample_corpus):
    settings = both_settings(sample_corpus.tokens, RulesExample(), {})[1]
    counts, window = sample_corpus.vocabulary.counts, settings.window
    words_kept = np.average(keep_chances(counts, settings.sample), weights=counts)
    reach_kept = np.mean(range(1, window + 1)) / window
    assert words_kept * reach_kept < 0.5


def test_9_on_the_speeches_the_word2vec_rule_solves_twice_as_many():
    tokens = read_corpus("sample:speeches").tokens
    lecture, word2vec = (
        analogy_score(train_to_end(tokens, settings).embedding)
        for settings in both_settings(tokens, RulesExample(), {})
    )
    assert word2vec >= 2 * lecture > 0


@pytest.fixture(scope="module", params=[1, 2])
def first_and_last(request, sample_corpus):
    settings = choose_settings(sample_corpus.tokens, blend=1, threads=1, seed=request.param)
    snapshots = train(sample_corpus.tokens, settings, wanted=lambda status: status.step == 0)
    first, *_, last = snapshots
    assert first.status.step == 0
    return first, last


@pytest.mark.parametrize(
    ("words", "cosine"), [("man king woman queen", 0.8), ("france paris italy rome", 0.4)]
)
def test_10_the_parallelogram_forms_only_with_training(first_and_last, words, cosine):
    first, last = (snapshot.embedding for snapshot in first_and_last)
    example = MovementExample(*words.split()[:3])
    before, after = parallelogram(first, example, latest=last), parallelogram(last, example)
    assert before.words == after.words == words.split()
    assert before.agreement < 0.3 and after.agreement > cosine

    def miss(shape):
        return np.linalg.norm(shape.points[3] - shape.corner)

    assert 0 < miss(after) < miss(before) / 2


def test_on_real_data_most_noise_words_stop_pushing(first_and_last, sample_corpus):
    def typical_chance(snapshot):
        steps = (real_step(snapshot, sample_corpus.tokens, "king", pair).step for pair in range(1, 11))
        return np.median([step.worked.update.chances[0, 1:] for step in steps])

    first, last = map(typical_chance, first_and_last)
    assert first == approx(0.5) and last < 0.1


def test_8_the_table_shows_one_after_for_a_word_drawn_twice(window):
    demo = window.tabs.go_to("Lesson").go_to("step")
    while "both changes" not in demo.view.story.text() and demo.forward.isEnabled():
        demo.forward.click()
    _, *outputs = demo.view.table.rows
    assert len(outputs) == 3 and len({row[-1] for row in outputs}) == 2


def test_9_the_table_keeps_each_result_until_the_corpus_changes(window, workspace, settle, short_story):
    demo = window.tabs.go_to("Lesson").go_to("rules")
    workspace.show_model(None, read_corpus(short_story))
    for switched in ("sample", "average_noise", "sample"):
        demo.edit(**{name: name == switched for name in RulesExample().switched}, one_epoch=True)
        demo.train.button.click()
        settle(workspace)
    names = [row[0] for row in demo.trials.rows]
    assert names == ["Lecture rule", "Lecture rule + Thinning", "Lecture rule + No 1/k"]
    workspace.show_model(None, read_corpus(short_story))
    assert not demo.trials.rows
