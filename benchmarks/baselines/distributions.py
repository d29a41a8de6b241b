"""mlsuhak.distributions against scipy.stats, which has no counterpart to gaussian_ellipse."""

from functools import partial

import numpy as np
from scipy import stats

from mlsuhak import distributions


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    n = 10**6 if large else 100
    flips = (rng.integers(0, 2, n), 0.3)
    # Drawn from the distribution, so that the probabilities compared are not all zero.
    counts = (rng.binomial(n, 0.3, n), n, 0.3)
    heights = (rng.normal(170, 6, n), 170, 6)
    points = (rng.normal(size=(n // 2, 2)), np.zeros(2), np.array([[2.0, 1.0], [1.0, 2.0]]))
    pairs = [
        ("bernoulli_pmf", "bernoulli", "pmf", flips),
        ("bernoulli_log_pmf", "bernoulli", "logpmf", flips),
        ("binomial_pmf", "binom", "pmf", counts),
        ("binomial_log_pmf", "binom", "logpmf", counts),
        ("gaussian_pdf", "norm", "pdf", heights),
        ("gaussian_log_pdf", "norm", "logpdf", heights),
        ("multivariate_gaussian_pdf", "multivariate_normal", "pdf", points),
        ("multivariate_gaussian_log_pdf", "multivariate_normal", "logpdf", points),
        ("gaussian_cdf", "norm", "cdf", heights),
    ]
    for name, family, method, args in pairs:
        ours, baseline = getattr(distributions, name), getattr(getattr(stats, family), method)
        yield name, partial(ours, *args), f"scipy.stats.{family}.{method}", partial(baseline, *args)
