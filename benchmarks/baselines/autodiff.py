"""mlsuhak.autodiff against a hand-derived gradient."""

import numpy as np

from mlsuhak.autodiff import Node


def iter_cases(large: bool):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(10**6 // 64 if large else 100, 64))
    weights = rng.normal(size=(64, 48)) / 8

    def compute_gradient():
        node = Node(weights)
        (Node(x) @ node).tanh().sum().backward()
        return node.grad

    yield (
        "Node",
        compute_gradient,
        "NumPy formula, unchecked",
        lambda: x.T @ (1 - np.tanh(x @ weights) ** 2),
    )
