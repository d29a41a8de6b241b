"""The rules of probability against SciPy, or NumPy where SciPy has no equivalent."""

import numpy as np
from scipy.special import softmax
from scipy.stats.contingency import margins
from sklearn.preprocessing import normalize

from mlsuhak.probability import (
    conditional,
    posterior,
    posterior_from_logs,
    product_rule,
    sum_rule,
)


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    side, k = (1000, 10**6) if large else (3, 3)
    joint = rng.dirichlet(np.ones(side**2)).reshape(side, side)
    p_x, rows = joint.sum(axis=1), normalize(joint, "l1")
    prior, likelihood = rng.dirichlet(np.ones(k)), rng.random(k)
    logs = np.log(likelihood) - 5000

    def apply_bayes_formula():
        score = prior * likelihood
        return score / score.sum()

    yield (
        "product_rule",
        lambda: product_rule(p_x, rows),
        "NumPy formula, unchecked",
        lambda: p_x[:, np.newaxis] * rows,
    )
    yield (
        "sum_rule",
        lambda: sum_rule(joint),
        "scipy.stats.contingency.margins",
        lambda: tuple(margin.ravel() for margin in margins(joint)),
    )
    yield (
        "conditional",
        lambda: conditional(joint),
        "sklearn.preprocessing.normalize",
        lambda: normalize(joint, "l1"),
    )
    yield (
        "posterior",
        lambda: posterior(prior, likelihood),
        "scipy.special.softmax",
        lambda: softmax(np.log(prior) + np.log(likelihood)),
    )
    yield (
        "posterior",
        lambda: posterior(prior, likelihood),
        "NumPy formula, unchecked",
        apply_bayes_formula,
    )
    yield (
        "posterior_from_logs",
        lambda: posterior_from_logs(prior, logs),
        "scipy.special.softmax",
        lambda: softmax(np.log(prior) + logs),
    )
