import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.training.reference import update


@pytest.mark.parametrize(
    ("noise_weight", "loss", "gradient", "new_v"),
    [
        (0.5, 0.977281, (-0.323241, 0.061230), (1.032324, -0.006123)),
        (1.0, 1.480486, (-0.457712, 0.311230), (1.045771, -0.031123)),
    ],
)
def test_the_worked_example(noise_weight, loss, gradient, new_v):
    step = update(np.array([[1, 0]]), np.array([[0.5, 0.5], [0, 1], [-1, 0]]), 0.1, noise_weight)
    assert step.loss == pytest.approx(loss, abs=1e-6)
    assert step.input_gradient[0] == pytest.approx(gradient, abs=1e-6)
    assert step.new_inputs[0] == pytest.approx(new_v, abs=1e-6)


@given(st.integers(0, 999), st.integers(1, 4), st.integers(0, 6), st.integers(1, 5), st.floats(0.1, 1))
def test_gradients_match_finite_differences(seed, batch, k, dim, weight):
    rows = np.random.default_rng(seed).normal(size=(batch + 1 + k, dim))
    step = update(rows[:batch], rows[batch:], 0.1, weight)
    gradient = np.vstack([step.input_gradient, step.output_gradient])
    for at in np.ndindex(rows.shape):
        nudge = np.zeros_like(rows)
        nudge[at] = 1e-6
        up, down = (update(r[:batch], r[batch:], 0.1, weight).loss for r in (rows + nudge, rows - nudge))
        assert gradient[at] == pytest.approx((up - down) / 2e-6, abs=1e-6)


def test_a_pair_past_the_cut_moves_only_if_it_is_wrong():
    step = update(np.array([[3.0, 0]]), np.array([[2.0, 1], [0, 1], [-2, 1]]), 0.1, cut=6)
    assert step.output_gradient.tolist() == [[0, 0], [1.5, 0], [0, 0]]
    assert step.input_gradient.tolist() == [[0, 0.5]]
    wrong = update(np.array([[3.0, 0]]), np.array([[-20.0, 1], [20, 1]]), 0.1, cut=6)
    assert wrong.output_gradient.tolist() == [[-3, 0], [3, 0]]
