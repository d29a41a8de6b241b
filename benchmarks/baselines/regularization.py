"""Ridge regression against scikit-learn."""

import numpy as np
from sklearn.linear_model import Ridge

from mlsuhak.regularization import ridge


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    n, d = (10**5, 10) if large else (31, 1)
    x = rng.normal(size=(n, d))
    y = 3 + x.sum(axis=1) + rng.normal(size=n)

    def fit_baseline():
        model = Ridge(alpha=n).fit(x, y)
        return np.r_[model.intercept_, model.coef_]

    yield "ridge", lambda: ridge(x, y, 1), "sklearn.linear_model.Ridge", fit_baseline
