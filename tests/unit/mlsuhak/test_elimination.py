import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg

from mlsuhak.elimination import log_determinant, null_space, row_reduce
from mlsuhak.matrices import rank

REGULAR = np.array([[1, 2, 1], [2, 5, 3], [1, 3, 4]])
SINGULAR = np.arange(1, 10).reshape(3, 3)


def test_augmented_matrix_reduces_to_the_solution():
    reduced, pivots = row_reduce(np.column_stack([REGULAR, [3, 8, 9]]))
    np.testing.assert_allclose(reduced, np.column_stack([np.eye(3), [1, 0, 2]]))
    assert pivots == [0, 1, 2]


def test_inconsistent_system_has_a_pivot_in_the_last_column():
    assert row_reduce(np.column_stack([SINGULAR, [1, 0, 0]]))[1] == [0, 1, 3]


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("scale", [1, 0.1, 1e-20, 1e20])
def test_rounding_error_is_not_a_pivot(scale, dtype):
    basis = null_space((scale * SINGULAR).astype(dtype))
    np.testing.assert_allclose(basis, [[1], [-2], [1]], rtol=1e-5)


@pytest.mark.parametrize("seed", range(50))
def test_null_space_is_independent_of_units_that_preserve_the_rank(seed):
    rng = np.random.default_rng(seed)
    exact_rank = rng.integers(1, 7)
    matrix = rng.normal(size=(8, exact_rank)) @ rng.normal(size=(exact_rank, 7))
    row_scales, column_scales = 10 ** rng.uniform(-6, 6, (8, 1)), 10 ** rng.uniform(-6, 6, 7)
    while rank(scaled := row_scales * matrix * column_scales) < exact_rank:
        assert null_space(scaled).shape == (7, 7 - rank(scaled))
        row_scales, column_scales = np.sqrt(row_scales), np.sqrt(column_scales)
    basis = null_space(scaled) * column_scales[:, np.newaxis]
    assert basis.shape == (7, 7 - exact_rank)
    basis /= np.linalg.norm(basis, axis=0)
    assert linalg.subspace_angles(basis, linalg.null_space(matrix)).max() < 1e-6


@pytest.mark.parametrize(
    ("matrix", "expected", "expected_pivots"),
    [
        ([[1, 2], [0.1 + 0.2 - 0.3, 0]], [[1, 2], [0, 0]], [0]),
        ([[0.1 + 0.2 - 0.3, 1], [0, 2]], [[0, 1], [0, 0]], [1]),
        ([[1, 0], [0, np.sin(np.pi)]], [[1, 0], [0, 0]], [0]),
        (np.float32([[1, 2], [1e-8, -1e-8]]), [[1, 2], [0, 0]], [0]),
        ([[1, 1], [1, 1 + 1e-12]], np.eye(2), [0, 1]),
        ([[1e-10, 1, 1], [0, 1e-8, 0]], [[1, 0, 1e10], [0, 1, 0]], [0, 1]),
    ],
)
def test_pivots_follow_the_numerical_rank(matrix, expected, expected_pivots):
    reduced, pivots = row_reduce(matrix)
    np.testing.assert_allclose(reduced, expected)
    assert pivots == expected_pivots
    assert rank(matrix) == len(pivots)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_null_space_agrees_with_rank_for_any_singular_values(dtype):
    rng = np.random.default_rng(0)
    for _ in range(200):
        n, k, d = rng.integers(1, 8, 3)
        left = rng.normal(size=(n, k)) * 10 ** rng.uniform(-18, 0, k)
        matrix = (left @ rng.normal(size=(k, d)) * 10 ** rng.uniform(-9, 0, d)).astype(dtype)
        basis = null_space(matrix)
        assert basis.shape == (d, d - rank(matrix))
        residuals = np.linalg.norm(matrix @ basis, axis=0) / np.linalg.norm(basis, axis=0)
        assert (residuals <= 100 * np.finfo(dtype).eps * linalg.norm(matrix)).all()


def test_rounding_error_in_the_input_is_not_a_pivot():
    assert row_reduce([[1, 1, 0], [0, 0.1 + 0.2 - 0.3, 1]])[1] == [0, 2]


def test_null_space_of_extreme_ranks():
    np.testing.assert_array_equal(null_space(np.zeros((2, 3))), np.eye(3))
    assert null_space(linalg.hilbert(8)).shape == (8, 0)


def test_small_leading_element_is_not_the_pivot():
    np.testing.assert_allclose(row_reduce([[1e-20, 1, 1], [1, 1, 2]])[0][:, -1], [1, 1])


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        (REGULAR, (1, np.log(2))),
        (REGULAR[::-1], (-1, np.log(2))),
        ([[1, 2], [2, 4]], (0, -np.inf)),
        (1e-10 * np.eye(40), (1, -400 * np.log(10))),
        ([[1e100, 1e100], [2e-250, 1e-250]], (-1, -150 * np.log(10))),
        ([[1e100, 2e-250], [1e100, 1e-250]], (-1, -150 * np.log(10))),
        ([[2, 1e20, 1e20], [1, 1, 0], [1, 0, 2]], (-1, np.log(3e20))),
        ([[49, 1], [49, 1]], (0, -np.inf)),
        ([[0, 0], [1, 2]], (0, -np.inf)),
        ([[0, 1], [0, 2]], (0, -np.inf)),
    ],
)
def test_log_determinant_matches_closed_form(matrix, expected):
    assert log_determinant(matrix) == pytest.approx(expected)


@pytest.mark.parametrize("size", range(1, 9))
def test_log_determinant_matches_scipy(size):
    matrix = np.random.default_rng(size).normal(size=(size, size))
    sign, log_abs = log_determinant(matrix)
    assert sign * np.exp(log_abs) == pytest.approx(linalg.det(matrix))


@given(st.integers(0, 1000), st.sampled_from([(-990, 0), (0, -990), (-500, -500)]))
def test_log_determinant_follows_the_units_of_rows_and_columns(seed, min_exponents):
    rng = np.random.default_rng(seed)
    matrix = rng.normal(size=(5, 5)) * (rng.random((5, 5)) < 0.6) + 4 * np.eye(5)[::-1]
    rows, columns = (rng.integers(low, 1 - low // 4, 5) for low in min_exponents)
    sign, log_abs = np.linalg.slogdet(matrix)
    expected = sign, log_abs + (rows.sum() + columns.sum()) * np.log(2)
    actual = log_determinant(np.ldexp(matrix, rows[:, np.newaxis] + columns))
    assert actual == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("unit", [1, 1e3, 1e6, 1e9])  # From seconds to nanoseconds.
@pytest.mark.parametrize("row_count", [2, 10, 20_000])
def test_ones_beside_timestamps_are_independent(unit, row_count):
    minutes = np.arange(row_count)
    design = np.column_stack([np.ones(row_count), unit * (1.7e9 + 60 * minutes)])
    assert rank(design) == rank(design.T) == 2
    assert row_reduce(design)[1] == row_reduce(design.T)[1] == [0, 1]
    assert null_space(design).shape == (2, 0)
    basis = null_space(np.column_stack([design, minutes]))
    np.testing.assert_allclose(basis[:, 0], [1.7e9 / 60, -1 / (60 * unit), 1], rtol=1e-7)


@pytest.mark.parametrize("scale", [1, 1e6])
def test_cancellation_residue_is_not_magnified_to_a_direction(scale):
    x = np.array([1 + 1e-6, 2, 3.3])
    for matrix in ([x**2 - 1, x - 1, x**2 - x], [x, x**2, np.sin(np.pi * np.arange(3))]):
        matrix = np.array(matrix) * [[scale], [scale], [scale]]
        assert rank(matrix) == rank(matrix.T) == np.linalg.matrix_rank(matrix) == 2


def test_rank_near_the_largest_float():
    assert row_reduce(1e308 * np.array([[1.7, 1.7], [1.7, 1]]))[1] == [0, 1]


def test_ones_keep_their_pivot_where_larger_columns_already_give_full_rank():
    reduced, pivots = row_reduce([[1, 1.7e18, 1e17], [1, 1.8e18, 3e17]])
    assert pivots == [0, 1]
    assert reduced[:, 2] == pytest.approx([-3.3e18, 2])
