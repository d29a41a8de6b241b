"""Reverse-mode differentiation, against finite differences and closed forms."""

import operator

import numpy as np
import pandas as pd
import pytest

from mlsuhak.autodiff import Node
from mlsuhak.calculus import numerical_gradient


def test_reference_gradient():
    w1, w2 = Node(0.5), Node(2)
    error = w2 * (w1 * 1).tanh() - 1
    (error * error).backward()
    assert [w1.grad, w2.grad] == pytest.approx([-0.238343, -0.070025], abs=1e-6)


@pytest.mark.parametrize(
    ("operation", "left_shape", "right_shape"),
    [
        *(
            (operation, *shapes)
            for operation in (operator.add, operator.sub, operator.mul)
            for shapes in [((2, 3), (3,)), ((2, 1), (1, 3)), ((), (2, 3)), ((3, 1), (2, 1, 3))]
        ),
        (operator.matmul, (2, 3), (3, 4)),
    ],
)
def test_gradients_match_finite_differences(operation, left_shape, right_shape):
    rng = np.random.default_rng(0)
    left, right = Node(rng.normal(size=left_shape)), Node(rng.normal(size=right_shape))
    output = operation(left, right)
    (output.tanh() + output.relu()).sum().backward()

    def compute_loss(flat):
        a, b = np.split(flat, [left.value.size])
        z = operation(a.reshape(left_shape), b.reshape(right_shape))
        return np.sum(np.tanh(z) + np.maximum(z, 0))

    expected = numerical_gradient(compute_loss, np.append(left.value, right.value))
    assert (left.grad.shape, right.grad.shape) == (left_shape, right_shape)
    assert np.append(left.grad, right.grad) == pytest.approx(expected, abs=1e-6)


def test_deep_graph_with_shared_nodes_needs_no_recursion():
    start = node = Node(1)
    for _ in range(2000):
        node = node + node * 0.001
    node.backward()
    assert start.grad == pytest.approx(1.001**2000)


def test_gradient_is_unchanged_by_input_mutation_or_a_second_backward():
    values = np.array([3.0])
    w = Node(values)
    loss = w * w * values
    values[0] = 100
    loss.backward()
    loss.backward()
    assert w.grad == [18]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Node([1, 2]).backward(), "^backward: "),
        (lambda: Node([1, 2]) @ [[1], [2]], "^@: "),
        (lambda: Node([[1, 2]]) @ [[1, 2]], "^@: "),
        (lambda: Node([np.nan]), "^value: NaN"),
        (lambda: Node([1, 2]) + pd.Series([1, 2], index=[1, 0]), "^other: .*to_numpy"),
    ],
)
def test_invalid_input_is_rejected(action, message):
    with pytest.raises(ValueError, match=message):
        action()
