"""The Poisson and beta distributions against SciPy."""

import numpy as np
from scipy import stats

from mlsuhak.common_distributions import beta_pdf, poisson_pmf


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    size = 10**6 if large else 101
    k, q = rng.poisson(3, size), rng.random(size)
    yield (
        "poisson_pmf",
        lambda: poisson_pmf(k, 3),
        "scipy.stats.poisson.pmf",
        lambda: stats.poisson.pmf(k, 3),
    )
    yield (
        "beta_pdf",
        lambda: beta_pdf(q, 5, 4),
        "scipy.stats.beta.pdf",
        lambda: stats.beta.pdf(q, 5, 4),
    )
