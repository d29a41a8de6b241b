import numpy as np
import pytest
from scipy import linalg

from mlsuhak.orthogonality import gram_schmidt


@pytest.mark.parametrize("scales", [1, [1e-200, 1, 1e90]])
def test_factors_match_scipy_up_to_sign(scales):
    matrix = np.random.default_rng(0).normal(size=(6, 3)) * scales
    expected_q, expected_r = linalg.qr(matrix, mode="economic")
    signs = np.sign(np.diag(expected_r))
    q, r = gram_schmidt(matrix)
    np.testing.assert_allclose(q, expected_q * signs)
    np.testing.assert_allclose(r, signs[:, np.newaxis] * expected_r)


def test_ill_conditioned_columns_become_orthonormal():
    q, r = gram_schmidt(linalg.hilbert(10))
    np.testing.assert_allclose(q.T @ q, np.eye(10), atol=1e-14)
    np.testing.assert_allclose(q @ r, linalg.hilbert(10), atol=1e-14)


@pytest.mark.parametrize(
    "matrix",
    [[[1, 2], [2, 4]], [[1, 0], [2, 0]], [[1, 2]], np.float32([[0.1, 0.3], [0.7, 2.1]])],
)
def test_dependent_columns_are_rejected(matrix):
    with pytest.raises(ValueError, match="선형종속"):
        gram_schmidt(matrix)
