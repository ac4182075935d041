from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.lesson import logistic, regression
from w2vgui.lesson.bayes import BayesExample, judge
from w2vgui.lesson.company import overlap, pairs_of
from w2vgui.lesson.geometry import Comparison, plane_through
from w2vgui.lesson.movement import MovementExample, parallelogram
from w2vgui.lesson.notation import read_sentences
from w2vgui.lesson.prediction import loss, predictions, product
from w2vgui.lesson.real import real_step
from w2vgui.lesson.rules import RulesExample, both_settings
from w2vgui.lesson.toy import GrowthExample, StepExample, StepRecord, ToyRun
from w2vgui.training.defaults import choose_settings
from w2vgui.vectors.embedding import Embedding


def test_pairs_stop_at_the_end_of_a_sentence():
    pairs = pairs_of(read_sentences("A b, c.\n\nd e"), 1)
    assert ["".join(pair) for pair in pairs] == ["ab", "ba", "bc", "cb", "de", "ed"]


def test_coffee_and_tea_also_share_is():
    text = read_sentences(
        "hot although iced coffee is a popular\nindicate that moderate coffee consumption is benign\n"
        "consumed as iced tea sweet tea is\nnational average of tea consumption in Ireland"
    )
    assert set(overlap(text, 3, "coffee", "tea").shared) == {"iced", "is", "consumption"}


def test_naive_bayes_by_hand():
    # Three words in all. Spam holds 3 and ham 2, so the chances are in sixths and fifths.
    result = judge(BayesExample(spam="win win\ncash", ham="cash lunch", mail="win lunch zebra"))
    assert [factor.ratio for factor in result.factors] == approx([(3 / 6) / (1 / 5), (1 / 6) / (2 / 5)])
    assert (result.odds, result.spam_chance, result.unknown) == (approx(25 / 12), approx(25 / 37), ["zebra"])


def test_cbow_and_skipgram_condition_on_opposite_words():
    cbow, skipgram = predictions(read_sentences("a b c\na d"), 1, 1)
    assert [term.chance for term in cbow] == [1 / 2, 1]
    assert (product(skipgram), loss(skipgram)) == (1 / 4, approx(np.log(4)))


def test_regression_by_hand():
    points = np.array([[0.0, 1], [1, 2], [2, 5]])
    assert regression.best_line(points) == approx([2, 2 / 3])
    assert regression.parabola(points, np.array([1.0, 2, 3])) == approx([4 / 9, 1 / 9, 4 / 9])
    assert regression.descend(points, 0.3, 1, stochastic=False)[1] == approx([1.2, 0.8])
    assert regression.descend(points, 0.3, 300, stochastic=False)[-1] == approx([2, 2 / 3])
    one_point_steps = [[0, 0.3], [0.6, 0.6], [3, 1.5]]
    assert regression.descend(points, 0.3, 1, stochastic=True)[1].round(9).tolist() in one_point_steps
    assert np.isfinite(regression.descend(100 * points, 1.5, 100, stochastic=False)).all()


def test_dot_product_and_angle():
    pair = Comparison(np.array([2.0, 0]), np.array([-1.0, 1]))
    assert (pair.dot, pair.degrees, pair.shadow.tolist()) == (-2, approx(135), [-1, 0])
    assert np.isnan(Comparison(np.zeros(2), pair.u).cosine)


def test_the_plane_keeps_both_lengths_and_the_angle():
    both = np.random.default_rng(0).normal(size=(2, 9))
    flat = both @ plane_through(*both)
    assert flat @ flat.T == approx(both @ both.T)


def test_logistic_regression_by_hand():
    # A quarter pass at 0 hours and three quarters at 1, so the logits are −ln 3 and ln 3.
    points = np.array([[0, 0]] * 3 + [[0, 1], [1, 0]] + [[1, 1]] * 3, float)
    assert logistic.fit(points) == approx((2 * np.log(3), -np.log(3)), abs=0.006)
    assert logistic.cross_entropy(points, 0, 0) == approx(np.log(2))
    assert (logistic.sigmoid_slope(np.log(3)), logistic.log_sigmoid_slope(np.log(3))) == approx(
        (3 / 16, 1 / 4)
    )


@pytest.mark.parametrize("students", ["1,0; 2,1", "1,1; 2,1", "5.9,0; 6,1"])
def test_a_fit_with_no_best_stays_within_the_sliders(students):
    example = logistic.LogisticExample(points=students)
    slope, intercept = logistic.fit(example.xy)
    assert logistic.is_separable(example.xy) and replace(example, slope=slope, intercept=intercept)


def test_the_weighted_sum_is_minus_the_gradient_of_the_whole_loss():
    example = GrowthExample()
    run, pairs = ToyRun(example), pairs_of(read_sentences(example.text), example.window)
    u = dict(zip(run.words, run.outputs, strict=True))

    def whole_loss(cats):
        v = dict(zip(run.words, run.inputs, strict=True)) | {"cats": cats}
        return sum(np.log1p(np.exp(-v[word] @ u[context])) for word, context in pairs)

    cats = run.inputs[run.words.index("cats")]
    downhill = [(whole_loss(cats - h) - whole_loss(cats + h)) / 2e-6 for h in 1e-6 * np.eye(2)]
    assert sum(weight * u[word] for word, weight in run.pulls_on("cats").items()) == approx(downhill)


def test_steps_chain_and_the_noise_words_differ():
    history = StepRecord(StepExample())
    words, (first, _), (_, after) = history.run.words, history.at(0), history.at(1)
    assert after[words.index(first.centre)] == approx(first.worked.new_v)
    assert all(len(set(history.at(i)[0].outputs[1:])) == 2 for i in range(500))


def test_v_only_leaves_u_alone_and_k_fits_the_vocabulary():
    run = ToyRun(StepExample(text="a b", k=5), v_only=True)
    before = run.outputs.copy()
    assert run.advance().worked.k == 2 and (run.outputs == before).all()


def test_each_switch_changes_one_setting(sample_corpus):
    tokens, names = sample_corpus.tokens, RulesExample().switched
    lecture = choose_settings(tokens, blend=1, rule="lecture", dim=9)
    assert both_settings(tokens, RulesExample(), {"dim": 9, "model": "cbow"}) == (
        lecture,
        choose_settings(tokens, blend=1, dim=9, epochs=lecture.epochs),
    )
    for name in names:
        left, right = both_settings(tokens, RulesExample(**{each: each == name for each in names}), {})
        assert [each for each in names if getattr(left, each) != getattr(right, each)] == [name]


def test_a_perfect_parallelogram():
    words = ["man", "king", "woman", "queen", "apple"]
    vectors = np.array([[1, -1, 1], [1, 1, 1], [-1, -1, 1], [-1, 1, 1], [0, 0, -1]], np.float32)
    embedding = Embedding(Vocabulary(words, np.ones(5, int)), vectors)
    shape = parallelogram(embedding, MovementExample(a=" Man"))
    assert (shape.words, shape.query) == (words[:4], "king - man + woman")
    assert [*shape.points[3], shape.off_plane, shape.agreement] == approx([*shape.corner, 0, 1], abs=1e-6)
    with pytest.raises(W2VError, match="three different"):
        parallelogram(embedding, MovementExample(c="man"))


def test_a_real_step_uses_a_real_pair_and_changes_nothing(sample_corpus, sample_snapshot):
    snapshot, index = sample_snapshot, sample_snapshot.vocabulary.index
    before = snapshot.inputs.copy(), snapshot.outputs.copy()
    text = " ".join(sample_corpus.vocabulary.words[i] for i in sample_corpus.tokens.ids.tolist())
    for seed in range(5):
        found = real_step(snapshot, sample_corpus.tokens, "King", seed)
        step = found.step
        assert found.excerpt.replace("[king]", "king") in text and step.outputs[0] in found.excerpt.split()
        assert step.worked.update.dots[0] == approx(
            before[1][[index[word] for word in step.outputs]] @ before[0][index["king"]], abs=1e-4
        )
        assert (step.worked.rule, step.worked.k, step.worked.noise_weight) == ("word2vec", 5, 1)
    assert (snapshot.inputs == before[0]).all() and (snapshot.outputs == before[1]).all()


def test_a_real_cbow_step_averages_the_context(sample_corpus, sample_snapshot):
    snapshot = replace(sample_snapshot, settings=replace(sample_snapshot.settings, model="cbow"))
    step = real_step(snapshot, sample_corpus.tokens, "king").step
    rows = [snapshot.vocabulary.index[word] for word in step.centre.split(" + ")]
    assert step.outputs[0] == "king" and step.worked.v == approx(snapshot.inputs[rows].mean(axis=0), abs=1e-6)
