"""mlsuhak.perceptron against scikit-learn."""

import numpy as np
from sklearn.linear_model import Perceptron

from mlsuhak.perceptron import fire, train_perceptron

EPOCHS = 4


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(10_000, 100) if large else (150, 2))
    y = (x.sum(axis=1) > 0.5).astype(int)
    y[0] = 0  # the two rules differ only on the tie at the start, and only for class 1

    def fit_model():
        return Perceptron(max_iter=EPOCHS, tol=None, shuffle=False).fit(x, y)

    model = fit_model()
    w, threshold = model.coef_[0], -model.intercept_[0]
    yield (
        "fire",
        lambda: fire(w, threshold, x),
        "sklearn.linear_model.Perceptron.predict",
        lambda: model.predict(x),
    )
    yield (
        "train_perceptron",
        lambda: train_perceptron(x, y, EPOCHS).w,
        "sklearn.linear_model.Perceptron.fit",
        lambda: fit_model().coef_[0],
    )
