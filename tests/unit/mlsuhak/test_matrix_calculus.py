"""Gradients with respect to a matrix, against closed forms."""

import numpy as np
import pytest

from mlsuhak.matrix_calculus import numerical_matrix_gradient


@pytest.mark.parametrize("order", ["C", "F"])
def test_gradient_has_the_shape_and_layout_of_its_variable(order):
    a, b = np.array([1, -2, 3]), np.array([4, 5])
    weights = np.ones((3, 2), order=order)
    actual = numerical_matrix_gradient(lambda w: a @ w @ b, weights)
    assert actual == pytest.approx(np.outer(a, b))


def test_log_determinant_gradient_is_the_transposed_inverse():
    actual = numerical_matrix_gradient(lambda w: np.log(np.linalg.det(w)), [[2, 1], [6, 4]])
    assert actual == pytest.approx(np.array([[2, -3], [-0.5, 1]]))


def test_matrix_valued_function_is_rejected():
    with pytest.raises(ValueError, match="f"):
        numerical_matrix_gradient(np.square, np.eye(2))
