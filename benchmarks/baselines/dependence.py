"""Conditional entropy, mutual information and perplexity against SciPy and scikit-learn."""

import numpy as np
from scipy import stats
from sklearn.metrics import mutual_info_score

from mlsuhak.dependence import conditional_entropy, mutual_information, perplexity


def iter_cases(large: bool):
    counts = np.random.default_rng(0).integers(1, 20, (1000, 1000) if large else (3, 2))
    joint = counts / counts.sum()
    q = joint.ravel()

    yield (
        "conditional_entropy",
        lambda: conditional_entropy(joint),
        "scipy.stats.entropy",
        lambda: joint.sum(axis=1) @ stats.entropy(joint, base=2, axis=1),
    )
    yield (
        "mutual_information",
        lambda: mutual_information(joint, base=np.e),
        "sklearn.metrics.mutual_info_score",
        lambda: mutual_info_score(None, None, contingency=counts),
    )
    yield "perplexity", lambda: perplexity(q), "scipy.stats.gmean", lambda: 1 / stats.gmean(q)
