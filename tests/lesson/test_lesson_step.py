import json
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import w2vgui
from w2vgui.core.errors import W2VError

HOMEWORK = ["step", "--v", "1,0", "--u", "0.5,0.5", "--noise", "0,1", "--noise", "-1,0", "--lr", "0.1"]


@pytest.mark.parametrize(
    ("flags", "rule", "loss", "gradient", "new_v"),
    [
        ([], "lecture", 0.977281, [-0.323241, 0.061230], [1.032324, -0.006123]),
        (["--rule", "word2vec"], "word2vec", 1.480486, [-0.457712, 0.311230], [1.045771, -0.031123]),
    ],
)
def test_the_command_gives_the_values_worked_by_hand(cli, flags, rule, loss, gradient, new_v):
    result = json.loads(cli(*HOMEWORK, *flags, "--json").out)
    assert result["rule"] == rule
    assert [result["loss"], *result["gradient"], *result["new_v"]] == approx(
        [loss, *gradient, *new_v], abs=1e-6
    )
    text = cli(*HOMEWORK, *flags).out
    assert f"{rule} rule" in text and str(loss) in text and "σ(0.5) = 0.622459" in text


def test_u_and_the_noise_move_by_the_old_v():
    result = w2vgui.step([1, 0], "(0.5, 1/2)", "0 1; −1 0").as_json()
    assert result["new_u"] == approx([0.5 + 0.1 * 0.377541, 0.5])
    assert np.array(result["new_noise"]) == approx(np.array([[-0.025, 1], [-1 - 0.05 * 0.268941, 0]]))


def plain_loss(v, u, noise, share):
    def chance(other):
        return 1 / (1 + math.exp(-sum(a * b for a, b in zip(v, other, strict=True))))

    return -math.log(chance(u)) - share * sum(math.log(1 - chance(n)) for n in noise)


@given(
    st.lists(st.lists(st.floats(-2, 2), min_size=3, max_size=3), min_size=3, max_size=7),
    st.sampled_from(["lecture", "word2vec"]),
)
def test_the_gradient_is_the_slope_of_the_loss(rows, rule):
    v, u, *noise = np.array(rows)
    share = 1 / len(noise) if rule == "lecture" else 1
    worked = w2vgui.step(v, u, noise, rule=rule)
    rises = [
        plain_loss(v + h, u, noise, share) - plain_loss(v - h, u, noise, share) for h in 1e-4 * np.eye(3)
    ]
    assert worked.loss == approx(plain_loss(v, u, noise, share)) == worked.loss_terms.sum()
    assert worked.gradient == approx(np.array(rises) / 2e-4, abs=1e-5)
    assert worked.weights @ worked.outputs == approx(worked.gradient)


def test_huge_dot_products_stay_finite():
    assert w2vgui.step([1000], [-1000], [[1000]]).loss == approx(2e6)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--v", "1,0,2"], "as many numbers"),
        (["--v", "one"], "must be numbers"),
        (["--v", "nan,0"], "between"),
        (["--u", "1/0,1"], "must be numbers"),
        (["--noise", ""], "Noise vector 3"),
        (["--lr", "-1"], "0 or more"),
        (["--rule", "mine"], "word2vec or lecture"),
    ],
)
def test_bad_numbers_get_one_message(cli, flags, cause):
    outcome = cli(*HOMEWORK, *flags)
    assert (outcome.code, outcome.out) == (1, "") and cause in outcome.err


@pytest.mark.parametrize("noise", [[0, 1], [["a", "b"]], [None]])
def test_python_gets_the_same_kind_of_error(noise):
    with pytest.raises(W2VError, match="Noise vector 1"):
        w2vgui.step([1, 0], [0, 1], noise)


def test_step_and_quiz_load_nothing_heavy():
    code = (
        "import sys, w2vgui; w2vgui.step([1], [1]); w2vgui.quiz();"
        "assert not {'numba', 'PySide6', 'sklearn', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "text",
    [
        "1 / 2, –1",
        "v = [0.5, -1]^T",
        "new v = (½, − 1)ᵀ",
        "∂L/∂v ≈ [.5; —1]'",
        "v₁=[1/2 -2 / 2]^{T}",
        "5e-1 -1",
    ],
)
def test_a_vector_is_read_as_students_write_it(text):
    assert w2vgui.step(text, "0, 0").v.tolist() == [0.5, -1]


@pytest.mark.parametrize("text", ["1 - 2", "1/", "1½", "2^3", "v =", "1 = 2", "2 x"])
def test_what_is_unclear_is_refused(text):
    with pytest.raises(W2VError, match="v must be"):
        w2vgui.step(text, text)


def test_named_noise_vectors():
    worked = w2vgui.step("1 0", "0 1", "n1 = [0; 1]^T, n₂ = [–1; 0]^T", lr="η = 1 / 10")
    assert worked.outputs[1:].tolist() == [[0, 1], [-1, 0]] and worked.lr == 0.1


@pytest.mark.parametrize(
    ("of", "answer", "comment"),
    [
        ("new-v", "v = [1.032, –0.006]^T", "Correct"),
        ("new-v", "1.03, -0.01", "Correct"),
        ("new-v", "0.968, 0.006", "sign is wrong"),
        ("new-v", "1.046, -0.031", "forgot the 1/k"),
        ("new-v", "1.323, -0.061", "forgot the rate"),
        ("new-v", "1.045, 0.006", "σ for 1 − σ"),
        ("new-v", "1.019, 0.019", "left out the noise"),
        ("new-v", "0.538, 0.5", "That is the new u"),
        ("new-v", "3, 4", "no usual slip"),
        ("new-u", "0.5378, 0.5", "Correct"),
        ("new-u", "0.5390, 0.4998", "used the new v"),
        ("gradient", "0.323, -0.061", "sign is wrong"),
        ("gradient", "-0.323, 0.061", "Correct"),
        ("loss", "0.978", "Correct"),
        ("loss", "0.424", "base 10"),
        ("loss", "0.9665", "used the new v"),
    ],
)
def test_an_answer_is_marked_and_its_slip_named(cli, of, answer, comment):
    result = json.loads(cli(*HOMEWORK, "--answer", answer, "--of", of, "--json").out)
    assert comment in result["comment"] and result["correct"] == (comment == "Correct")
    assert result["comment"] in cli(*HOMEWORK, "--answer", answer, "--of", of).out


@given(
    st.lists(st.lists(st.floats(-3, 3), min_size=2, max_size=2), min_size=2, max_size=5),
    st.floats(0, 1),
    st.integers(2, 6),
)
def test_a_right_answer_is_never_called_a_slip(rows, rate, places):
    worked = w2vgui.step(rows[0], rows[1], rows[2:], rate)
    for of in ("new-v", "gradient", "loss", "new-u"):
        right = np.round(worked.as_json()[of.replace("-", "_")], places)
        assert worked.mark(right, of).correct
