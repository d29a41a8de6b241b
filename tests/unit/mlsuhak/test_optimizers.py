"""RMSProp and Adam, against the closed forms of their moving averages."""

import numpy as np
import pandas as pd
import pytest

from mlsuhak.optimizers import Adam, RMSProp

GRADIENTS = np.random.default_rng(0).normal(size=(6, 2, 3))
each_optimizer = pytest.mark.parametrize("optimizer_class", [Adam, RMSProp])


def compute_last_step(optimizer):
    return [optimizer.step(np.zeros((2, 3)), gradient) for gradient in GRADIENTS][-1]


def compute_weighted_mean(values, beta):
    return np.average(values, axis=0, weights=beta ** np.arange(len(values))[::-1])


def test_adam_uses_normalized_weighted_means():
    m, v = compute_weighted_mean(GRADIENTS, 0.8), compute_weighted_mean(GRADIENTS**2, 0.95)
    actual = compute_last_step(Adam(0.1, 0.8, 0.95, 0.01))
    np.testing.assert_allclose(actual, -0.1 * m / (np.sqrt(v) + 0.01))


def test_rmsprop_has_no_bias_correction():
    v = compute_weighted_mean(GRADIENTS**2, 0.8) * (1 - 0.8 ** len(GRADIENTS))
    actual = compute_last_step(RMSProp(0.1, 0.8, 0.01))
    np.testing.assert_allclose(actual, -0.1 * GRADIENTS[-1] / (np.sqrt(v) + 0.01))


@each_optimizer
def test_gradient_is_aligned_by_label(optimizer_class):
    theta, gradient = pd.Series({"a": 0, "b": 0}), pd.Series({"b": 1, "a": 0})
    a, b = optimizer_class(0.1).step(theta, gradient)
    assert b < a == 0


@each_optimizer
@pytest.mark.parametrize(
    ("theta", "gradient", "message"),
    [
        ([0, 0], [1], "^gradient: theta와 같은 모양"),
        ([0], [1], "^theta: 앞 스텝과 같은 모양"),
        ([0, 0], [1, np.nan], "^gradient: NaN"),
        ([0, 0], [1, 1e200], "^gradient: 절댓값이"),
    ],
)
def test_rejected_step_leaves_state_unchanged(optimizer_class, theta, gradient, message):
    optimizer, control = optimizer_class(0.1), optimizer_class(0.1)
    optimizer.step([0, 0], [1, 2])
    control.step([0, 0], [1, 2])
    with pytest.raises(ValueError, match=message):
        optimizer.step(theta, gradient)
    np.testing.assert_array_equal(optimizer.step([0, 0], [3, 1]), control.step([0, 0], [3, 1]))


@each_optimizer
@pytest.mark.parametrize(("arguments", "message"), [((0,), "^rate: "), ((0.1, 1), "^beta")])
def test_invalid_hyperparameter_is_rejected(optimizer_class, arguments, message):
    with pytest.raises(ValueError, match=message):
        optimizer_class(*arguments)
