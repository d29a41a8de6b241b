"""mlsuhak.descent against a bare NumPy loop and scikit-learn.

Per-sample SGD is reported, not contested: SGDRegressor's loop is compiled, and ours calls a
Python function for every sample.
"""

import numpy as np
from sklearn.linear_model import SGDRegressor

from mlsuhak.descent import descend
from mlsuhak.regression import mse_gradient, mse_loss

RATE = 0.001


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(10_000, 100) if large else (31, 1))
    y = x.sum(axis=1) + rng.normal(size=len(x))
    start = np.zeros(x.shape[1] + 1)
    epochs, passes = (10, 1) if large else (100, 5)

    def run_descent(**options):
        return descend(mse_loss, mse_gradient, start, (x, y), rate=RATE, **options)

    def run_numpy_loop():
        theta, losses = start, []
        for _ in range(epochs + 1):
            error = theta[0] + x @ theta[1:] - y
            losses.append(np.mean(error**2))
            theta = theta - RATE * 2 * np.append(error.mean(), error @ x / len(y))
        return losses

    def fit_sgd_regressor():
        # scikit-learn halves the squared error, so its rate is twice ours.
        model = SGDRegressor(
            penalty=None,
            learning_rate="constant",
            eta0=2 * RATE,
            max_iter=passes,
            tol=None,
            shuffle=False,
        ).fit(x, y)
        return np.append(model.intercept_, model.coef_)

    yield (
        "descend (batch)",
        lambda: run_descent(epochs=epochs).losses,
        "NumPy loop, unchecked",
        run_numpy_loop,
    )
    yield (
        "descend (one sample a step)",
        lambda: run_descent(epochs=passes, batch_size=1, shuffle=False).theta,
        "sklearn.linear_model.SGDRegressor",
        fit_sgd_regressor,
    )
