"""Standardising against scikit-learn."""

import numpy as np
from sklearn.preprocessing import StandardScaler

from mlsuhak.scaling import standardize


def iter_cases(large: bool):
    x = np.random.default_rng(0).normal(5, 3, size=(10**5 if large else 442, 10))
    yield (
        "standardize",
        lambda: standardize(x),
        "sklearn.preprocessing.StandardScaler",
        lambda: StandardScaler().fit_transform(x),
    )
