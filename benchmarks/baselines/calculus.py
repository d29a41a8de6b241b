"""mlsuhak.calculus against scipy.differentiate, which also varies the step to check its estimate.

SciPy is asked for our tolerance and our order of difference. approx_fprime is listed too, although
it takes one unchecked forward difference.
"""

from functools import partial

import numpy as np
from scipy.differentiate import jacobian
from scipy.optimize import approx_fprime

from mlsuhak.calculus import numerical_gradient, numerical_jacobian, partial_derivative


def differentiate_with_scipy(f, theta):
    vectorized = partial(np.apply_along_axis, f, 0)
    return jacobian(vectorized, theta, order=2, tolerances={"rtol": 1e-6}).df


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(100_000, 10) if large else (31, 2))
    theta = rng.normal(size=x.shape[1])

    def compute_outputs(theta):
        return x @ theta

    def compute_loss(theta):
        return np.mean(compute_outputs(theta) ** 2)

    def vary_first(first):
        return compute_loss(np.append(first, theta[1:]))

    baselines = {
        "scipy.differentiate.jacobian": differentiate_with_scipy,
        "scipy.optimize.approx_fprime": lambda f, theta: approx_fprime(theta, f),
    }
    for name, baseline in baselines.items():
        yield (
            "partial_derivative",
            partial(partial_derivative, compute_loss, theta, 0),
            name,
            lambda baseline=baseline: baseline(vary_first, theta[:1])[0],
        )
        for ours, f in ((numerical_gradient, compute_loss), (numerical_jacobian, compute_outputs)):
            yield ours.__name__, partial(ours, f, theta), name, partial(baseline, f, theta)
