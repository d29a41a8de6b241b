"""The library's functions, composed into whole training runs, agree with scikit-learn."""

from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlsuhak.descent import descend
from mlsuhak.history import Stop
from mlsuhak.logistic import logistic_gradient, logistic_loss
from mlsuhak.regression import mse_gradient, mse_loss
from mlsuhak.scaling import standardize
from mlsuhak.splitting import split
from mlsuhak.stopping import EarlyStopping


def load_sets(loader):
    """Return the raw training set, and the standardized training and validation sets."""
    x, y = loader(return_X_y=True)
    train, valid = split(len(x), (0.7, 0.3))
    standardized = [(standardize(x[rows], x[train]), y[rows]) for rows in (train, valid)]
    return (x[train], y[train]), *standardized


def fit_reference(model, raw):
    """Fit from the raw rows, so that the scaling is compared too."""
    make_pipeline(StandardScaler(), model).fit(*raw)
    return np.append(model.intercept_, model.coef_)


def test_batch_descent_matches_linear_regression():
    raw, train, _ = load_sets(load_diabetes)
    options = {"rate": 0.1, "momentum": 0.9, "epochs": 10_000, "tolerance": 1e-8}
    run = descend(mse_loss, mse_gradient, np.zeros(11), train, **options)
    assert run.reason is Stop.CONVERGED
    assert run.theta == pytest.approx(fit_reference(LinearRegression(), raw), abs=1e-5)


def test_stochastic_descent_matches_sgd_regressor():
    raw, train, _ = load_sets(load_diabetes)
    options = {"rate": 0.001, "epochs": 5, "batch_size": 1, "shuffle": False}
    run = descend(mse_loss, mse_gradient, np.zeros(11), train, **options)
    model = SGDRegressor(
        penalty=None, tol=None, shuffle=False, learning_rate="constant", eta0=0.002, max_iter=5
    )
    assert run.theta == pytest.approx(fit_reference(model, raw), abs=1e-9)


def test_descent_matches_logistic_regression():
    raw, train, _ = load_sets(load_breast_cancer)
    alpha = 1 / len(train[1])  # scikit-learn's C = 1.
    loss, gradient = partial(logistic_loss, alpha=alpha), partial(logistic_gradient, alpha=alpha)
    options = {"rate": 0.5, "momentum": 0.9, "epochs": 10_000, "tolerance": 1e-8}
    run = descend(loss, gradient, np.zeros(31), train, **options)
    assert run.reason is Stop.CONVERGED
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    assert run.theta == pytest.approx(fit_reference(model, raw), abs=1e-5)


def test_early_stopping_keeps_the_best_validation_epoch():
    _, train, (x, y) = load_sets(load_diabetes)
    train = [part[:30] for part in train]  # Few enough samples to overfit.
    rule = EarlyStopping(mse_loss, (x, y), patience=20)
    run = descend(mse_loss, mse_gradient, np.zeros(11), train, rate=0.1, epochs=10_000, stop=rule)
    losses = [mean_squared_error(y, theta[0] + x @ theta[1:]) for theta in run.thetas]
    assert run.reason is Stop.EARLY
    assert np.array_equal(rule.theta, run.thetas[np.argmin(losses)])
    assert rule.epoch == run.epoch - 20
