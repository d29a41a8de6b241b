"""Statistics for estimation and testing against SciPy and scikit-learn."""

import numpy as np
from scipy import stats
from sklearn.metrics import r2_score

from mlsuhak.inference import chi_squared, r_squared, standard_error


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    sample_count, row_count = (10**6, 1000) if large else (31, 2)
    y = rng.normal(size=sample_count)
    y_hat = y + rng.normal(0, 0.5, sample_count)
    counts = rng.integers(5, 50, (row_count, row_count))
    yield "standard_error", lambda: standard_error(y), "scipy.stats.sem", lambda: stats.sem(y)
    yield (
        "r_squared",
        lambda: r_squared(y, y_hat),
        "sklearn.metrics.r2_score",
        lambda: r2_score(y, y_hat),
    )
    yield (
        "chi_squared",
        lambda: chi_squared(counts),
        "scipy.stats.chi2_contingency",
        lambda: stats.chi2_contingency(counts, correction=False).statistic,
    )
