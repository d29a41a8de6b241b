"""mlsuhak.splitting against scikit-learn."""

import numpy as np
from sklearn.model_selection import train_test_split

from mlsuhak.splitting import split


def iter_cases(large: bool):
    n = 10**6 if large else 440
    rows = np.arange(n)
    # The two shuffle with different generators, so only the sets' sizes can be compared.
    yield (
        "split",
        lambda: [len(part) for part in split(n, (0.8, 0.2))],
        "sklearn.model_selection.train_test_split",
        lambda: [len(part) for part in train_test_split(rows, test_size=0.2, random_state=0)],
    )
