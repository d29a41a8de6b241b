"""mlsuhak.logistic against SciPy and scikit-learn."""

import numpy as np
from scipy.special import expit
from sklearn import metrics

# What LogisticRegression minimises; scikit-learn has no public gradient.
from sklearn._loss import HalfBinomialLoss
from sklearn.linear_model._linear_loss import LinearModelLoss

from mlsuhak import logistic


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    z = rng.normal(size=10**6 if large else 341)
    p, labels = expit(z), rng.integers(2, size=len(z))
    yield "sigmoid", lambda: logistic.sigmoid(z), "scipy.special.expit", lambda: expit(z)
    yield (
        "log_loss",
        lambda: logistic.log_loss(labels, p),
        "sklearn.metrics.log_loss",
        lambda: metrics.log_loss(labels, p),
    )

    x = rng.normal(size=(10**6 // 30 if large else 341, 30))
    y, theta = rng.integers(2, size=len(x)).astype(float), rng.normal(size=31) / 5
    yield (
        "logistic_loss",
        lambda: logistic.logistic_loss(theta, x, y),
        "sklearn.metrics.log_loss",
        lambda: metrics.log_loss(y, expit(theta[0] + x @ theta[1:])),
    )
    baseline, intercept_last = LinearModelLoss(HalfBinomialLoss(), True), np.roll(theta, -1)
    intercept_first = np.roll(np.arange(len(theta)), 1)
    yield (
        "logistic_gradient",
        lambda: logistic.logistic_gradient(theta, x, y),
        "scikit-learn's private LinearModelLoss, unchecked",
        lambda: baseline.gradient(intercept_last, x, y)[intercept_first],
    )
