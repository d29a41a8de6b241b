"""mlsuhak.matrix_calculus against approx_fprime, which takes one unchecked forward difference."""

from functools import partial

import numpy as np
from scipy.optimize import approx_fprime

from mlsuhak.matrix_calculus import numerical_matrix_gradient


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(250_000, 4) if large else (4, 3))
    weights = rng.normal(size=(x.shape[1], 2))

    def compute_loss(values):
        return np.mean((x @ values.reshape(weights.shape)) ** 2)

    yield (
        "numerical_matrix_gradient",
        partial(numerical_matrix_gradient, compute_loss, weights),
        "scipy.optimize.approx_fprime",
        lambda: approx_fprime(weights.ravel(), compute_loss).reshape(weights.shape),
    )
