import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der, rosen_hess

from mlsuhak.calculus import numerical_gradient, numerical_jacobian, partial_derivative


def test_gradient_of_the_six_hump_camel():
    def camel(theta):
        x, y = theta
        return (4 - 2.1 * x**2 + x**4 / 3) * x**2 + x * y + (-4 + 4 * y**2) * y**2

    assert numerical_gradient(camel, [-0.5, 0.5]) == pytest.approx([-2.5125, -2.5], abs=1e-8)


@given(st.lists(st.floats(-2, 2), min_size=2, max_size=5))
def test_agrees_with_scipys_closed_forms(theta):
    assert numerical_gradient(rosen, theta) == pytest.approx(rosen_der(theta), abs=1e-5)
    hessian = rosen_hess(np.array(theta))
    assert numerical_jacobian(rosen_der, theta) == pytest.approx(hessian, abs=1e-5)


def test_linear_map_is_its_own_jacobian():
    matrix = np.arange(6.0).reshape(3, 2)
    assert numerical_jacobian(lambda t: matrix @ t, [1, 2]) == pytest.approx(matrix)
    assert partial_derivative(lambda t: matrix @ t, [1, 2], 1) == pytest.approx(matrix[:, 1])


def test_difference_is_central():
    # For x³ it overshoots by exactly h²; a forward difference would by 3h + h².
    assert numerical_gradient(lambda t: t**3, 1, h=0.1) == pytest.approx([3.01])


def test_step_is_not_lost_beside_a_large_parameter():
    assert numerical_gradient(lambda t: t @ t, [1e13]) == pytest.approx([2e13])


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame])
def test_every_container_gives_the_same_result(form):
    assert numerical_gradient(lambda t: t @ t, form([1, 2])) == pytest.approx([2, 4])
    assert numerical_jacobian(lambda t: form(2 * t), [1, 2]) == pytest.approx(2 * np.eye(2))


def test_function_may_edit_its_argument_and_reuse_its_result():
    theta, buffer = np.array([1.0, 2.0]), np.empty(2)

    def modify_argument(t):
        t *= 3
        buffer[:] = t
        return buffer

    assert numerical_jacobian(modify_argument, theta) == pytest.approx(3 * np.eye(2))
    assert theta.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: numerical_gradient(np.sin, [1, 2]), "numerical_jacobian"),
        (lambda: numerical_gradient(lambda t: np.nan, [1]), "f의 값: NaN"),
        (lambda: numerical_gradient(np.sum, [[1, 2], [3, 4]]), "theta: 모양"),
        (lambda: numerical_gradient(np.sum, []), "비어"),
        (lambda: numerical_gradient(np.sum, [1], h=0), "0보다 커야"),
        (lambda: numerical_gradient(np.sum, [1], h=1e-20), "너무 작아서"),
        (lambda: numerical_jacobian(np.diag, [1, 2]), "f의 값: 모양"),
        (lambda: partial_derivative(np.sum, [1, 2], 2), "파라미터가 2개"),
        (lambda: partial_derivative(np.sum, [1, 2], -1), "0 이상"),
    ],
)
def test_invalid_input_error_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_smooth_function_is_evaluated_three_times_a_parameter():
    points = []
    numerical_gradient(lambda t: points.append(t) or np.exp(t).sum(), [0.1, 0.2, 0.3, 0.4])
    assert len(points) == 1 + 3 * 4


@given(st.floats(1e-9, 2e-5), st.sampled_from([-1, 1]), st.floats(0.01, 100))
def test_corner_within_the_step_does_not_bias_the_slope(distance, side, slope_jump):
    def f(theta):
        return theta + slope_jump * np.maximum(side * theta - distance, 0)

    assert numerical_gradient(f, 0) == pytest.approx([1], rel=1e-5)
