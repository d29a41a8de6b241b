"""mlsuhak.regression against scikit-learn, which has no public gradient."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from mlsuhak.regression import mse, mse_gradient, mse_loss, predict


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 1_000_000 if large else 31))
    column = x[:, np.newaxis]
    model = LinearRegression().fit(column, y)
    y = y + x  # away from the fit, where the gradient would be only rounding error
    theta = np.array([model.intercept_, *model.coef_])

    def compute_gradient():
        error = theta[0] + theta[1] * x - y
        return 2 * np.array([error.mean(), (error * x).mean()])

    yield (
        "predict",
        lambda: predict(theta, x),
        "sklearn.linear_model.LinearRegression.predict",
        lambda: model.predict(column),
    )
    yield (
        "mse",
        lambda: mse(y, x),
        "sklearn.metrics.mean_squared_error",
        lambda: mean_squared_error(y, x),
    )
    yield (
        "mse_loss",
        lambda: mse_loss(theta, x, y),
        "sklearn.metrics.mean_squared_error",
        lambda: mean_squared_error(y, model.predict(column)),
    )
    yield (
        "mse_gradient",
        lambda: mse_gradient(theta, x, y),
        "NumPy formula, unchecked",
        compute_gradient,
    )
