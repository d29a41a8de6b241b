"""The measures of information against SciPy, or NumPy where SciPy has no equivalent."""

import numpy as np
from scipy import special, stats

from mlsuhak.information import (
    cross_entropy,
    entropy,
    gaussian_entropy,
    kl_divergence,
    self_information,
)


def iter_cases(large: bool):
    p, q = np.random.default_rng(0).dirichlet(np.ones(10**6 if large else 6), size=2)

    yield (
        "self_information",
        lambda: self_information(p),
        "NumPy formula, unchecked",
        lambda: -np.log2(p),
    )
    yield "entropy", lambda: entropy(p), "scipy.stats.entropy", lambda: stats.entropy(p, base=2)
    yield (
        "cross_entropy",
        lambda: cross_entropy(p, q),
        "scipy.stats.entropy",
        # SciPy's documentation gives the cross-entropy as this sum.
        lambda: stats.entropy(p, base=2) + stats.entropy(p, q, base=2),
    )
    yield (
        "cross_entropy",
        lambda: cross_entropy(p, q),
        "scipy.special.xlogy",
        lambda: -special.xlogy(p, q).sum() / np.log(2),
    )
    yield (
        "kl_divergence",
        lambda: kl_divergence(p, q),
        "scipy.stats.entropy",
        lambda: stats.entropy(p, q, base=2),
    )
    if not large:  # It takes one number, so it has no large case.
        yield (
            "gaussian_entropy",
            lambda: gaussian_entropy(sigma=0.1, base=np.e),
            "scipy.stats.norm.entropy",
            lambda: stats.norm.entropy(scale=0.1),
        )
