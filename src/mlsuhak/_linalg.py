"""Column scaling and centering, rank, and linear systems that reject a singular matrix."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import (
    BLOCK_SIZE,
    EPSILON,
    Array,
    as_bounded_matrix,
    check_overflow,
    get_maximum,
    get_minimum,
    iter_row_slices,
)

# Above this condition number, fewer than 4 of float64's 16 digits may be correct.
_MAX_CONDITION = 1e12
# The Gram matrix resolves eigenvalues above this fraction of its largest to about 12 digits.
MIN_GRAM_RATIO = 1e-4
_PROBE_COUNT = 8
# Rows or columns whose magnitudes are within this ratio are taken to have the same unit.
_MAX_UNIT_RATIO = 2**10
# Stands for log₂ 0: below any difference between the exponents of two floats.
_ZERO_EXPONENT = -10_000

type _LogDeterminant = Callable[[Array], tuple[float, float]]


def get_scales(matrix: Array, axis: int = 0) -> Array:
    """Return a power of two near the largest magnitude along `axis`. Dividing by it is exact."""
    if matrix.size <= BLOCK_SIZE:
        magnitudes = abs(matrix).max(axis, keepdims=True)
    else:  # Two reductions cost less than a full-size temporary.
        magnitudes = np.maximum(matrix.max(axis, keepdims=True), -matrix.min(axis, keepdims=True))
    scales: Array = np.ldexp(0.5, np.frexp(magnitudes)[1])
    return scales


def copy_column_major(matrix: Array) -> Array:
    """Return a column-major copy, on which operations along columns are contiguous."""
    if matrix.size <= BLOCK_SIZE or matrix.flags.f_contiguous:
        return matrix.copy("F")
    copy = np.empty(matrix.shape, order="F")
    for rows in iter_row_slices(matrix):  # Transposing by blocks reads each cache line once.
        copy[rows] = matrix[rows]
    return copy


def order_by_long_axis(array: Array) -> Array:
    """Make a large, tall matrix column-major: NumPy's inner loop is slow on short rows."""
    is_tall = array.size > BLOCK_SIZE and array.ndim == 2 and len(array) > array.shape[1]
    return copy_column_major(array) if is_tall and not array.flags.f_contiguous else array


def scale_columns(matrix: Array) -> Array:
    """Return a column-major copy in which each column's largest magnitude is from 1 to 2."""
    scaled = copy_column_major(matrix)
    scaled /= get_scales(scaled)
    return scaled


def balance_determinant(function: _LogDeterminant) -> _LogDeterminant:
    """Make `function`, which returns (sign, ln |det|), work on scaled rows and columns.

    Units then neither choose the pivots nor make a multiplier underflow.
    """

    @wraps(function)
    def call_balanced(matrix: Array) -> tuple[float, float]:
        exponents = np.where(matrix == 0, _ZERO_EXPONENT, np.frexp(matrix)[1] - 1)
        row_exponents = exponents.max(axis=1, keepdims=True)
        # Both powers of two are applied at once: dividing the rows first could underflow.
        shifts = row_exponents + (exponents - row_exponents).max(axis=0)
        sign, log_abs = function(np.ldexp(matrix, -shifts))
        return sign, log_abs + int(shifts.trace()) * math.log(2)

    return call_balanced


def decompose_gram(matrix: Array) -> tuple[Array, Array] | None:
    """Return the ascending eigenvalues and eigenvectors of AᵀA, if that is cheaper than an SVD.

    Returns None unless `matrix` is large and tall, and its squares are within float64's range.
    """
    if matrix.size <= BLOCK_SIZE or len(matrix) < 2 * matrix.shape[1]:
        return None
    with np.errstate(all="ignore"):
        gram = matrix.T @ matrix
    return np.linalg.eigh(gram) if 1e-200 < get_maximum(gram) < 1e200 else None


def get_rank_tolerance(matrix: Array, epsilon: float) -> float:
    """Return the fraction of the largest singular value up to which one is rounding error."""
    # The first term is the SVD's own error and the second is the rounding of the input.
    return float(max(max(matrix.shape) * EPSILON, min(matrix.shape) * epsilon))


def compute_rank(matrix: Array, epsilon: float) -> int:
    """Return the numerical rank of `matrix`, whose elements have precision `epsilon`."""
    rank = _count_singular_values(matrix, epsilon)
    return rank if rank == min(matrix.shape) else select_units(matrix, epsilon, rank)[0]


def select_units(matrix: Array, epsilon: float, rank: int | None = None) -> tuple[int, Array]:
    """Return the rank of `matrix`, and the divisors of its rows or columns that best reveal it.

    A row or column in very large units, such as timestamps, makes the others look like rounding
    error. `rank` is the count of singular values without rescaling, if that is already known.
    """
    options = [(_count_singular_values(matrix, epsilon) if rank is None else rank, np.ones((1, 1)))]
    for axis in (0, 1):
        if (divisors := find_unit_divisors(matrix, axis, epsilon)) is not None:
            options.append((_count_singular_values(matrix / divisors, epsilon), divisors))
    return max(options, key=lambda option: (option[0], -option[1].min()))


def find_unit_divisors(matrix: Array, axis: int, epsilon: float) -> Array | None:
    """Return what magnifies the columns (`axis` 0) or rows that a very large one would hide."""
    if max(get_maximum(matrix), -get_minimum(matrix)) < _MAX_UNIT_RATIO:
        return None
    scales = get_scales(matrix, axis)
    # What may be the residue of a cancellation, such as sin(π), is not magnified.
    is_residue = (scales < math.sqrt(epsilon)) | ~matrix.any(axis, keepdims=True)
    divisors = np.maximum(scales, 1) / scales.max() * _MAX_UNIT_RATIO
    divisors = np.where(is_residue, 1, np.minimum(divisors, 1))
    return divisors if divisors.min() < 1 else None


def _count_singular_values(matrix: Array, epsilon: float) -> int:
    """Count those above the rounding error of `matrix`, whose elements have precision `epsilon`."""
    tolerance = get_rank_tolerance(matrix, epsilon)
    if decomposition := decompose_gram(matrix):
        values, vectors = decomposition
        is_large = values > max(MIN_GRAM_RATIO, 4 * tolerance**2) * values[-1]
        # The norm bounds every remaining singular value, which AᵀA itself cannot resolve.
        if np.linalg.norm(matrix @ vectors[:, ~is_large]) <= tolerance * math.sqrt(values[-1]):
            return int(np.count_nonzero(is_large))
    sigma = np.linalg.svd(matrix, compute_uv=False)
    if sigma[0] == math.inf:
        return _count_singular_values(matrix / matrix.size, epsilon)
    return int(np.count_nonzero(sigma > tolerance * sigma[0]))


def center_columns(matrix: Array) -> tuple[Array, Array]:
    """Return a centered copy of `matrix`, and the mean of its rows' offsets from the first row.

    Subtracting the first row is exact for close values, so a constant column becomes zeros.
    """
    centered = subtract_row(matrix, matrix[0])
    mean_offset = centered.sum(axis=0) / len(centered)
    centered -= mean_offset
    return centered, mean_offset


def as_shifted_matrix(values: ArrayLike, name: str) -> Array:
    """Convert (n, d) data to column-major order and subtract its first row; see `as_shifted`."""
    matrix = as_bounded_matrix(values, name)
    return subtract_row(matrix, matrix[0])


def subtract_row(matrix: Array, row: Array) -> Array:
    """Return `matrix` − `row` in column-major order: NumPy's inner loop is slow on short rows."""
    if matrix.size <= BLOCK_SIZE or matrix.flags.f_contiguous:
        difference: Array = np.subtract(matrix, row, order="F")
    else:
        difference = copy_column_major(matrix)
        difference -= row
    return difference


@np.errstate(all="ignore")
def solve_nonsingular(matrix: Array, b: Array | None, epsilon: float) -> Array:
    """Return x with `matrix` @ x = `b`, or the inverse if `b` is None.

    Raises ValueError if `matrix` is singular at precision `epsilon`. NumPy raises only for a pivot
    that is exactly zero. Columns and rows are scaled first, so that units do not decide.
    """
    column_scales = get_scales(matrix)
    scaled = matrix / column_scales
    row_scales = get_scales(scaled, axis=1)
    scaled /= row_scales
    max_inverse_norm = min(_MAX_CONDITION, 0.25 / epsilon) / abs(scaled).sum(axis=0).max()
    if b is None:
        inverse, _ = _invert_and_solve(scaled, np.empty((len(scaled), 0)), max_inverse_norm)
        solution = inverse / row_scales.T / column_scales.T
    else:
        solution = _solve_scaled(scaled, b / row_scales[:, 0], max_inverse_norm) / column_scales[0]
    return check_overflow(solution + 0.0, "해")  # Adding 0.0 turns -0.0 into 0.0.


def _solve_scaled(matrix: Array, b: Array, max_inverse_norm: float) -> Array:
    """Solve the system, computing the inverse only where random probes cannot bound its norm."""
    size = len(matrix)
    if matrix.size > BLOCK_SIZE:
        probes = np.random.default_rng(0).normal(size=(size, _PROBE_COUNT))
        with suppress(np.linalg.LinAlgError):
            solutions: Array = np.linalg.solve(matrix, np.column_stack([b, probes]))
            x = solutions[:, 0]
            # Each probe g has ‖A⁻¹g‖ < ‖A⁻¹‖₂ / 100 with probability under 0.008.
            norm_bound = 100 * math.sqrt(size) * np.linalg.norm(solutions[:, 1:], axis=0).max()
            residual_bounds = size * EPSILON * (abs(matrix) @ abs(x))
            if norm_bound < max_inverse_norm and (abs(b - matrix @ x) <= residual_bounds).all():
                return x
    inverse, solutions = _invert_and_solve(matrix, b[:, np.newaxis], max_inverse_norm)
    # Elimination can lose an unknown that is much smaller than the others.
    refined: Array = solutions[:, 0] + inverse @ (b - matrix @ solutions[:, 0])
    return refined


def _invert_and_solve(matrix: Array, b: Array, max_inverse_norm: float) -> tuple[Array, Array]:
    """Return A⁻¹ and A⁻¹b from one LU decomposition, unless ‖A⁻¹‖₁ reaches `max_inverse_norm`."""
    size = len(matrix)
    right_sides = np.eye(size, size + b.shape[1], order="F")
    right_sides[:, size:] = b
    with suppress(np.linalg.LinAlgError):
        solutions: Array = np.linalg.solve(matrix, right_sides)
        if get_maximum(abs(solutions[:, :size]).sum(axis=0)) < max_inverse_norm:
            return solutions[:, :size], solutions[:, size:]
    raise ValueError(
        "matrix: 역행렬이 없는 특이 행렬입니다. 열들이 선형종속이거나 거의 그렇습니다."
    )
