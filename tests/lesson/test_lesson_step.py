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
