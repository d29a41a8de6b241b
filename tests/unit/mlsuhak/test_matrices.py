from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from mlsuhak.datasets import load_countries
from mlsuhak.matrices import in_span, inverse, normal_equation, rank, solve

A = [[2, 1], [6, 4]]
SEEDS = st.integers(0, 1000)


def test_values_in_the_book():
    assert rank([[1, 2], [2, 4]]) == 1
    assert inverse(A) == pytest.approx(np.array([[2, -0.5], [-3, 1]]))


@pytest.mark.parametrize("dollars", [1e12, 10_000, 1, 1e-3, 1e-9])
def test_countries_line_is_the_same_in_any_unit(dollars):
    countries = load_countries(Path(__file__).with_name("countries.csv"))
    theta = normal_equation(countries["gdp"] / dollars, countries["satisfaction"])
    assert theta * [1, 10_000 / dollars] == pytest.approx([3.839382, 0.650545], abs=5e-7)


@given(st.integers(0, 4), SEEDS)
def test_rank_and_span_of_a_product(r, seed):
    rng = np.random.default_rng(seed)
    matrix = rng.integers(-99, 99, (7, r)) @ rng.integers(-99, 99, (r, 5))
    assert rank(matrix) == rank(matrix.T) == r
    assert in_span(matrix, matrix @ rng.integers(-9, 9, 5))
    assert not in_span(matrix, rng.normal(size=7))


@pytest.mark.parametrize("length", [1e-30, 1, 1e30])
def test_span_ignores_length(length):
    assert in_span([1, 2], [length, 2 * length])
    assert not in_span([1, 2], [length, length])


@given(st.integers(1, 8), SEEDS)
def test_solving_agrees_with_scipy(n, seed):
    rng = np.random.default_rng(seed)
    matrix, b = rng.normal(size=(n, n)), rng.normal(size=n)
    assert solve(matrix, b) == pytest.approx(scipy.linalg.solve(matrix, b))
    assert inverse(matrix) @ matrix == pytest.approx(np.eye(n), abs=1e-8)


@given(st.integers(1, 4), SEEDS)
def test_normal_equation_agrees_with_scikit_learn(d, seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(20, d)), rng.normal(size=20)
    model = LinearRegression().fit(x, y)
    assert normal_equation(x, y) == pytest.approx([model.intercept_, *model.coef_])


@pytest.mark.parametrize(
    "matrix", [[[0]], [[1, 2], [2, 4]], [[1, 0], [2, 0]], np.arange(1, 10).reshape(3, 3) / 10]
)
def test_singular_matrices_are_rejected_even_when_rounding_hides_the_zero(matrix):
    with pytest.raises(ValueError, match="특이 행렬"):
        inverse(matrix)
    with pytest.raises(ValueError, match="특이 행렬"):
        solve(matrix, np.ones(len(matrix)))


@pytest.mark.parametrize("unit", [1e-170, 1e-8, 1e-4, 1, 1e4, 1e8, 1e170])
def test_inverse_and_its_rejection_hold_in_any_unit(unit):
    for units in ([unit, unit], [unit, 1]):
        scaled_back = inverse(np.multiply(A, units)) * np.c_[units]
        assert scaled_back == pytest.approx(np.array([[2, -0.5], [-3, 1]]), rel=1e-12)
        with pytest.raises(ValueError, match="특이 행렬"):
            inverse(np.multiply([[0.1, 0.3], [0.7, 2.1]], units))


def test_tiny_determinant_is_not_singular():
    assert solve(np.diag([1e-20, 1e-5]), [1, 1]) == pytest.approx([1e20, 1e5])


@pytest.mark.parametrize(
    "x", [[5, 5, 5], [[1, 0.1], [2, 0.2], [7, 0.7]], [[1, 0, 2], [0, 1, 5], [3, 3, 1]]]
)
def test_redundant_features_are_rejected(x):
    with pytest.raises(ValueError, match="선형종속"):
        normal_equation(x, [1, 2, 3])


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame])
def test_every_container_gives_the_same_result(form):
    assert solve(pd.DataFrame(A), form([4, 14])).tolist() == pytest.approx([1, 2])
    assert normal_equation(form([0, 1, 2]), form([1, 3, 5])).tolist() == pytest.approx([1, 2])


def test_inputs_are_not_modified():
    matrix, b = np.array(A, dtype=float), np.array([4.0, 14.0])
    solve(matrix, b), inverse(matrix), in_span(matrix, b), normal_equation(b, b)
    assert (matrix.tolist(), b.tolist()) == (A, [4, 14])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (inverse, ([[1, 2, 3], [4, 5, 6]],), "정사각행렬"),
        (solve, (A, [1, 2, 3]), "길이"),
        (in_span, (A, [1]), "길이"),
        (normal_equation, ([1, 2, 3], [1, 2]), "길이"),
        (rank, ([[1, np.nan]],), "NaN"),
    ],
)
def test_invalid_input_error_names_the_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_equations_in_very_different_units_are_solved():
    # Pivoting on the first row's 1 would lose the first unknown and answer (0, 1).
    assert solve([[1, 1e20], [1, 1]], [1e20, 2]) == pytest.approx([1, 1])


@given(st.integers(2, 40), SEEDS)
def test_one_missing_direction_is_found_in_any_units(n, seed):
    rng = np.random.default_rng(seed)
    singular = rng.normal(size=(n, n - 1)) @ rng.normal(size=(n - 1, n))
    with pytest.raises(ValueError, match="특이 행렬"):
        solve(singular * 10 ** rng.uniform(-9, 9, n), np.zeros(n))


def test_limit_on_conditioning_is_exact_not_estimated():
    assert solve([[1, 1], [1, 1 + 2**-37]], [2, 2]).tolist() == [2, 0]
    with pytest.raises(ValueError, match="특이 행렬"):
        solve([[1, 1], [1, 1 + 2**-39]], [2, 2])


def test_answer_past_the_largest_float_is_rejected():
    with pytest.raises(ValueError, match="범위를 넘습니다"):
        solve([[1e-200]], [1e200])


@pytest.mark.parametrize("scale", [1e-170, 1, 1e170])
@pytest.mark.parametrize(("gap", "expected"), [(1, 3), (1e-9, 3), (0, 2)])
def test_rank_of_a_tall_matrix(scale, gap, expected):
    a, b, c = np.random.default_rng(0).normal(size=(3, 5000))
    assert rank(scale * np.column_stack([a, b, a + b + gap * c])) == expected


@pytest.mark.parametrize("unit", [1, 1e3, 1e9])
def test_span_is_right_with_a_row_of_timestamps(unit):
    first, second, third = (1.7e9 + np.array([0, 60, 180])) * unit
    assert not in_span([[1], [first]], [1, second])
    assert in_span([[1], [first]], [3, 3 * first])
    assert in_span([[1, 1], [first, second]], [1, 0])
    assert in_span([[1, 1], [first, second], [5, 6]], [1, third, 8])
    assert not in_span([[1, 1], [first, second], [0, 0]], [1, third, 8])


def test_span_is_right_with_one_very_long_column():
    assert not in_span([[1e20, 1], [1e20, 1], [0, 1]], [1, 2, 1])
    assert in_span([[1e20, 1], [1e20, 1], [0, 1]], [2, 2, 1])
