"""The decompositions against SciPy and scikit-learn.

Both sides compute the vectors, but the values are compared: a vector's sign is a convention.
"""

import numpy as np
from scipy import linalg
from sklearn.decomposition import PCA

from mlsuhak.decompositions import (
    condition_number,
    eigen,
    is_positive_definite,
    low_rank,
    pca,
    svd,
)


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    size = 1000 if large else 2
    half = rng.normal(size=(2 * size, size))
    symmetric = half.T @ half
    image = rng.normal(size=(2000, 500) if large else (72, 96))
    x = rng.normal(size=(10**5, 10) if large else (150, 4))

    def compute_eigenvalue_ratio():
        values = linalg.eigvalsh(symmetric)
        return values[-1] / values[0]

    def truncate_svd():
        u, sigma, vt = linalg.svd(image, full_matrices=False)
        return (u[:, :10] * sigma[:10]) @ vt[:10]

    yield (
        "eigen",
        lambda: eigen(symmetric)[0],
        "scipy.linalg.eigh",
        lambda: linalg.eigh(symmetric)[0][::-1],
    )
    yield (
        "is_positive_definite",
        lambda: is_positive_definite(symmetric),
        "scipy.linalg.cholesky",
        lambda: linalg.cholesky(symmetric) is not None,  # it raises if the answer is no
    )
    yield (
        "condition_number",
        lambda: condition_number(symmetric),
        "scipy.linalg.eigvalsh",
        compute_eigenvalue_ratio,
    )
    yield (
        "svd",
        lambda: svd(image)[1],
        "scipy.linalg.svd",
        lambda: linalg.svd(image, full_matrices=False)[1],
    )
    yield "low_rank", lambda: low_rank(image, 10), "scipy.linalg.svd", truncate_svd
    yield "pca", lambda: pca(x, 2)[2], "sklearn.decomposition.PCA", lambda: PCA(2).fit_transform(x)
