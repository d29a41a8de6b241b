"""mlsuhak.moments against SciPy, scikit-learn and NumPy."""

import numpy as np
from scipy import stats
from sklearn.covariance import empirical_covariance

from mlsuhak.moments import correlation, covariance, covariance_matrix, expectation, variance


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    n = 10**6 if large else 31
    x, y = rng.normal(size=(2, n))
    p = rng.dirichlet(np.ones(n))
    table = rng.normal(size=(250_000 if large else 150, 4))

    yield (
        "expectation",
        lambda: expectation(x, p),
        "numpy.average",
        lambda: np.average(x, weights=p),
    )
    yield "variance", lambda: variance(x), "numpy.var", lambda: np.var(x)
    yield "covariance", lambda: covariance(x, y), "numpy.cov", lambda: np.cov(x, y, ddof=0)[0, 1]
    yield (
        "covariance_matrix",
        lambda: covariance_matrix(table),
        "sklearn.covariance.empirical_covariance",
        lambda: empirical_covariance(table),
    )
    yield (
        "correlation",
        lambda: correlation(x, y),
        "scipy.stats.pearsonr",
        lambda: stats.pearsonr(x, y).statistic,
    )
