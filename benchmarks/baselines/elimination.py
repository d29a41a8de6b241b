"""Elimination against SciPy and NumPy, which call LAPACK."""

import numpy as np
from scipy import linalg

from mlsuhak.elimination import log_determinant, null_space, row_reduce


def iter_cases(large: bool):
    if large:  # The Python loops teach the algorithm; the lessons use LAPACK at this size.
        return
    augmented = np.random.default_rng(0).normal(size=(3, 4))
    square, b = augmented[:, :-1], augmented[:, -1]

    def compute_scipy_basis():
        basis = linalg.null_space(augmented)
        return basis / basis[-1]

    yield (
        "row_reduce",
        lambda: row_reduce(augmented)[0][:, -1],
        "scipy.linalg.solve",
        lambda: linalg.solve(square, b),
    )
    yield (
        "null_space",
        lambda: null_space(augmented),
        "scipy.linalg.null_space",
        compute_scipy_basis,
    )
    yield (
        "log_determinant",
        lambda: log_determinant(square),
        "numpy.linalg.slogdet",
        lambda: tuple(np.linalg.slogdet(square)),
    )
