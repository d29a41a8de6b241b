"""The constrained quadratic minimum, against closed forms and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import LinearConstraint, minimize

from mlsuhak.constrained import minimize_quadratic


def test_closest_point_on_a_line_and_its_multiplier():
    theta, multiplier = minimize_quadratic(2 * np.eye(2), [0, 0], [1, 1], 1)
    assert [*theta, multiplier] == pytest.approx([0.5, 0.5, -1])


@pytest.mark.parametrize("size", [2, 3, 6])
def test_minimum_matches_scipy_and_is_stationary(size):
    rng = np.random.default_rng(size)
    factor = rng.normal(size=(size, size))
    matrix, (b, c) = factor.T @ factor + np.eye(size), rng.normal(size=(2, size))
    expected = minimize(
        lambda t: t @ matrix @ t / 2 + b @ t,
        np.zeros(size),
        constraints=LinearConstraint(c, 2, 2),
        tol=1e-14,
    )
    theta, multiplier = minimize_quadratic(matrix, b, c, 2)
    assert theta == pytest.approx(expected.x, abs=1e-5)
    assert matrix @ theta + b == pytest.approx(-multiplier * c)


def test_units_do_not_change_the_minimum():
    scales = np.array([1e-9, 1e9])
    matrix = np.array([[2, 1], [1, 2]]) * np.outer(scales, scales)
    theta, multiplier = minimize_quadratic(matrix, [0, 0], scales, 1)
    assert [*(theta * scales), multiplier] == pytest.approx([0.5, 0.5, -1.5])


def test_both_axes_of_the_matrix_are_aligned_by_label():
    matrix = pd.DataFrame([[0, 2], [4, 0]], index=["x", "y"], columns=["y", "x"])
    c = pd.Series({"y": 2, "x": 1})
    theta, _ = minimize_quadratic(matrix, 0 * c, c, 3)
    assert theta == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("matrix", "c", "message"),
    [
        ([[1, 2], [2, 1]], [1, 1], "양의 정부호"),
        ([[1, 1], [1, 1]], [1, 0], "양의 정부호"),
        ([[2, 1], [0, 2]], [1, 1], "대칭"),
        (np.eye(2), [0, 0], "영벡터"),
        (np.eye(2), [1, 1, 1], "길이"),
        (np.eye(2), [1e200, 1], "너무 커서"),
        (np.eye(2), [1e-200, 0], "너무 커서"),
    ],
)
def test_invalid_problem_is_rejected(matrix, c, message):
    with pytest.raises(ValueError, match=message):
        minimize_quadratic(matrix, [0, 0], c, 1)


def test_subnormal_denominator_is_rejected():
    with pytest.raises(ValueError, match="범위를 넘습니다"):
        minimize_quadratic(np.eye(2), [0, 0], [1e-160, 0], 1e-160)


@pytest.mark.parametrize(
    ("matrix", "b", "c", "expected"),
    [
        (np.eye(2), [1e17, 1e17], [1, 1], [0.5, 0.5, -1e17]),
        (np.eye(2), [2.0**200, 3 * 2.0**200], [1, 3], [0.1, 0.3, -(2.0**200)]),
        (np.eye(2), [1e17 + 16, 3e17], [1, 3], [-14.3, 5.1, -1e17]),
        (np.eye(2), [1e17, 1], [1, 0], [1, -1, -1e17]),
        ([[2, 1], [1, 2]], [0, 1e17], [1, 0], [1, -5e16, 5e16]),
        (np.diag([1, 1e-17]), [0, 1], [1, 1], [1, -1e-17, -1]),
        ([[1, 1], [1, 1 + 2**-44]], [0, 0.3], [1, 0], [1, -1.3, 0.3]),
    ],
)
def test_distant_unconstrained_minimum_does_not_cancel_the_solution(matrix, b, c, expected):
    theta, multiplier = minimize_quadratic(matrix, b, c, 1)
    assert [*theta, multiplier] == pytest.approx(expected, rel=1e-12, abs=1e-15)
