"""mlsuhak.likelihood against scipy.stats."""

import numpy as np
from scipy import special, stats

from mlsuhak import likelihood


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    flips = rng.integers(2, size=10**6 if large else 5)
    yield (
        "bernoulli_log_likelihood",
        lambda: likelihood.bernoulli_log_likelihood(flips, 0.6),
        "scipy.stats.bernoulli.logpmf",
        lambda: stats.bernoulli.logpmf(flips, 0.6).sum(),
    )

    counts = rng.integers(1, 6, size=10**6 if large else 3)
    q = counts / counts.sum()
    yield (
        "categorical_log_likelihood",
        lambda: likelihood.categorical_log_likelihood(counts, q),
        "scipy.special.xlogy",
        lambda: special.xlogy(counts, q).sum(),
    )

    x = rng.normal(6.5, 0.7, size=10**6 if large else 31)
    yield (
        "gaussian_log_likelihood",
        lambda: likelihood.gaussian_log_likelihood(x, 6.5, 0.7),
        "scipy.stats.norm.logpdf",
        lambda: stats.norm.logpdf(x, 6.5, 0.7).sum(),
    )
