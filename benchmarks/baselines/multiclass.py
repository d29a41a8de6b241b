"""mlsuhak.multiclass against SciPy."""

import numpy as np
from scipy import special

from mlsuhak import multiclass


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    z = rng.normal(size=(10**5 if large else 100, 10))
    y, rows = rng.integers(10, size=len(z)), np.arange(len(z))
    yield (
        "softmax",
        lambda: multiclass.softmax(z),
        "scipy.special.softmax",
        lambda: special.softmax(z, axis=1),
    )
    yield (
        "softmax_loss",
        lambda: multiclass.softmax_loss(z, y),
        "scipy.special.log_softmax",
        lambda: -special.log_softmax(z, axis=1)[rows, y].mean(),
    )
    yield (
        "softmax_gradient",
        lambda: multiclass.softmax_gradient(z, y),
        "scipy.special.softmax",
        lambda: (special.softmax(z, axis=1) - np.eye(10)[y]) / len(y),
    )
