"""mlsuhak.search against SciPy and NumPy. On both sides most of the time is the loss's own."""

import numpy as np
from scipy.optimize import brute

from mlsuhak.search import exhaustive_search, random_search

BOUNDS = [(0, 8), (-1, 1)]


def iter_cases(large: bool):
    x, y = np.random.default_rng(0).normal(size=(2, 10_000 if large else 31))
    points = 10 if large else 5  # large: 100 candidates × 10,000 samples

    def compute_loss(theta):
        error = theta[0] + theta[1] * x - y
        return error @ error / len(y)

    def select_best_draw():
        return min(
            np.random.default_rng(0).uniform(*np.transpose(BOUNDS), (points**2, 2)),
            key=compute_loss,
        )

    yield (
        "exhaustive_search",
        lambda: exhaustive_search(compute_loss, BOUNDS, points=points).theta,
        "scipy.optimize.brute",
        lambda: brute(compute_loss, BOUNDS, Ns=points, finish=None),
    )
    yield (
        "random_search",
        lambda: random_search(compute_loss, BOUNDS, draws=points**2).theta,
        "NumPy loop, unchecked",
        select_best_draw,
    )
