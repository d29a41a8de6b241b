from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import expit, log_expit
from sklearn import metrics

from mlsuhak.descent import descend
from mlsuhak.history import Stop
from mlsuhak.logistic import log_loss, logistic_gradient, logistic_loss, sigmoid


def test_reference_values_at_score_two():
    assert sigmoid(2) == pytest.approx(0.880797, abs=5e-7)
    for y, expected in [(1, 0.126928), (0, 2.126928)]:
        assert log_loss([y], sigmoid([2])) == pytest.approx(expected, abs=5e-7)
        assert logistic_loss([0, 1], [2], [y]) == pytest.approx(expected, abs=5e-7)


@given(st.floats(-1e4, 1e4))
def test_tails_keep_their_relative_precision(z):
    close = partial(pytest.approx, rel=1e-12, abs=1e-300)
    assert sigmoid(z) == close(expit(z))
    assert logistic_loss([0, 1], [z], [1]) == close(-log_expit(z))
    assert logistic_loss([0, 1], [z], [0]) == close(-log_expit(-z))


def test_finite_at_a_score_of_a_thousand():
    z = [-1000, 1000]
    assert sigmoid(z).tolist() == [0, 1]
    assert logistic_loss([0, 1], z, [0, 1]) == 0
    assert logistic_loss([0, 1], z, [1, 0]) == 1000
    assert logistic_gradient([0, 1], z, [1, 0]).tolist() == [0, 1000]


def test_log_loss_of_certain_prediction_is_zero_or_infinite():
    assert str(log_loss([1, 0], [1, 0])) == "0.0"
    assert log_loss([1, 0], [0, 0]) == np.inf


@given(st.integers(1, 30), st.integers(1, 4), st.sampled_from([0, 0.3]), st.integers(0, 1000))
def test_agrees_with_scikit_learn_and_a_numerical_gradient(n, d, alpha, seed):
    rng = np.random.default_rng(seed)
    theta, x, y = rng.normal(size=d + 1), rng.normal(size=(n, d)), rng.integers(2, size=n)
    p = expit(theta[0] + x @ theta[1:])
    expected = metrics.log_loss(y, p, labels=[0, 1])
    assert log_loss(y, p) == pytest.approx(expected)
    loss = partial(logistic_loss, x=x, y=y, alpha=alpha)
    assert loss(theta) == pytest.approx(expected + alpha / 2 * np.sum(theta[1:] ** 2))
    numerical = approx_fprime(theta, loss, 1e-7)
    assert logistic_gradient(theta, x, y, alpha=alpha) == pytest.approx(numerical, abs=1e-5)


@pytest.mark.parametrize("batch_size", [None, 1])
def test_descent_reports_an_overflow_as_divergence(batch_size):
    x = np.random.default_rng(0).normal(size=(400, 3)) * 1e3
    loss, gradient = partial(logistic_loss, alpha=1), partial(logistic_gradient, alpha=1)
    data = (x, x[:, 0] > 0)
    run = descend(loss, gradient, np.zeros(4), data, rate=20, epochs=500, batch_size=batch_size)
    assert run.reason is Stop.DIVERGED


@pytest.mark.parametrize("form", [list, pd.Series, pd.DataFrame, lambda v: np.array(v)[:, None]])
def test_every_container_gives_the_same_result(form):
    assert log_loss(form([True, False]), [0.5, 0.75]) == pytest.approx(1.5 * np.log(2))
    assert log_loss([1, 0], form([0.5, 0.75])) == pytest.approx(1.5 * np.log(2))
    assert logistic_gradient(form([0, 0]), form([1, 3]), form([0, 1])).tolist() == [0, -0.5]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sigmoid([0, np.nan]), "NaN"),
        (lambda: log_loss([-1, 1], [0.5, 0.5]), "0이나 1이어야 하는데 -1"),
        (lambda: log_loss([0.9, 0.2], [1, 0]), "0이나 1이어야 하는데 0.9"),
        (lambda: log_loss([0, 1], [0.5, 2]), "1 이하여야 하는데 2"),
        (lambda: log_loss([0, 1], [-0.5, 1]), "1 이하여야 하는데 -0.5"),
        (lambda: log_loss([0, 1], [0.5]), "길이가 서로 다릅니다"),
        (lambda: logistic_loss([0, 1], [1, 2], [1]), "길이가 서로 다릅니다"),
        (lambda: logistic_loss([0], [1], [1]), "절편까지 2개"),
        (lambda: logistic_gradient([0, 1], [1], [1], alpha=-1), "alpha: 0 이상"),
    ],
)
def test_invalid_input_error_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(("score", "label"), [(50, 1), (-50, 0)])
def test_gradient_keeps_relative_precision_near_certainty(score, label):
    expected = -np.sign(score) * np.exp(-50) * np.array([1, 2])
    np.testing.assert_allclose(logistic_gradient([score, 0], [2], [label]), expected, rtol=1e-12)
