"""Rank and linear systems against SciPy and scikit-learn, or NumPy where they have none."""

import numpy as np
from scipy import linalg
from sklearn.linear_model import LinearRegression

from mlsuhak.matrices import in_span, inverse, normal_equation, rank, solve


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    n, d, size = (10**5, 10, 1000) if large else (31, 2, 2)
    x, y = rng.normal(size=(n, d)), rng.normal(size=n)
    square, b = rng.normal(size=(size, size)), rng.normal(size=size)

    def fit_model():
        model = LinearRegression().fit(x, y)
        return np.append(model.intercept_, model.coef_)

    yield "rank", lambda: rank(x), "numpy.linalg.matrix_rank", lambda: np.linalg.matrix_rank(x)
    for variant, target in (("yes", x.sum(axis=1)), ("no", y)):
        yield (
            f"in_span ({variant})",
            lambda b=target: in_span(x, b),
            "scipy.linalg.lstsq",
            lambda b=target: np.allclose(x @ linalg.lstsq(x, b)[0], b),
        )
    yield "inverse", lambda: inverse(square), "scipy.linalg.inv", lambda: linalg.inv(square)
    yield "solve", lambda: solve(square, b), "scipy.linalg.solve", lambda: linalg.solve(square, b)
    yield (
        "normal_equation",
        lambda: normal_equation(x, y),
        "sklearn.linear_model.LinearRegression",
        fit_model,
    )
