"""mlsuhak.optimizers against scikit-learn's Adam and a plain RMSProp loop."""

import numpy as np

# What MLPClassifier uses; scikit-learn has no public optimizer.
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from mlsuhak.optimizers import Adam, RMSProp

# scikit-learn adds epsilon before the bias correction, so the results agree only if it is tiny.
EPSILON = 1e-30


def iter_cases(large: bool):
    gradients = np.random.default_rng(0).normal(size=(5, 10**6 // 5 if large else 64 * 48))
    start = np.zeros(gradients.shape[1])

    def run_optimizer(optimizer):
        theta = start
        for gradient in gradients:
            theta = optimizer.step(theta, gradient)
        return theta

    def run_baseline_adam():
        parameters = [start.copy()]
        optimizer = AdamOptimizer(parameters, 0.01, epsilon=EPSILON)
        for gradient in gradients:
            optimizer.update_params(parameters, [gradient])
        return parameters[0]

    def run_baseline_rmsprop():
        theta, v = start, 0
        for gradient in gradients:
            v = 0.9 * v + 0.1 * gradient**2
            theta = theta - 0.01 * gradient / (np.sqrt(v) + 1e-8)
        return theta

    yield (
        "Adam",
        lambda: run_optimizer(Adam(0.01, epsilon=EPSILON)),
        "scikit-learn's private AdamOptimizer, unchecked",
        run_baseline_adam,
    )
    yield (
        "RMSProp",
        lambda: run_optimizer(RMSProp(0.01)),
        "NumPy loop, unchecked",
        run_baseline_rmsprop,
    )
