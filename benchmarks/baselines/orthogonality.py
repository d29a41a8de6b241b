"""Gram–Schmidt against SciPy's Householder QR."""

import numpy as np
from scipy import linalg

from mlsuhak.orthogonality import gram_schmidt


def iter_cases(large: bool):
    matrix = np.random.default_rng(0).normal(size=(10**5, 10) if large else (31, 2))

    def compute_scipy_factors():
        q, r = linalg.qr(matrix, mode="economic")
        signs = np.sign(np.diag(r))
        return q * signs, signs[:, np.newaxis] * r

    yield "gram_schmidt", lambda: gram_schmidt(matrix), "scipy.linalg.qr", compute_scipy_factors
