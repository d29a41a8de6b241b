"""mlsuhak.vectors against SciPy, or NumPy where SciPy has no equivalent."""

import numpy as np
import scipy.linalg
from scipy.spatial.distance import cosine

from mlsuhak.vectors import cosine_similarity, norm, project


def iter_cases(large: bool):
    a, b = np.random.default_rng(0).normal(size=(2, 10**6 if large else 4))
    yield "norm", lambda: norm(a), "scipy.linalg.norm", lambda: scipy.linalg.norm(a)
    yield (
        "cosine_similarity",
        lambda: cosine_similarity(a, b),
        "scipy.spatial.distance.cosine",
        lambda: 1 - cosine(a, b),
    )
    yield "project", lambda: project(a, b), "NumPy formula, unchecked", lambda: a @ b / (b @ b) * b
