"""mlsuhak.constrained against one symmetric solve of the KKT system."""

from functools import partial

import numpy as np
from scipy.linalg import solve

from mlsuhak.constrained import minimize_quadratic


def solve_kkt_system(matrix, b, c, d):
    system = np.block([[matrix, c[:, np.newaxis]], [c, 0]])
    solution = solve(system, np.append(-b, d), assume_a="sym")
    return solution[:-1], solution[-1]


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    size = 1000 if large else 2
    factor = rng.normal(size=(size, size))
    problem = (factor.T @ factor + np.eye(size), *rng.normal(size=(2, size)), 1.0)
    yield (
        "minimize_quadratic",
        partial(minimize_quadratic, *problem),
        "scipy.linalg.solve",
        partial(solve_kkt_system, *problem),
    )
