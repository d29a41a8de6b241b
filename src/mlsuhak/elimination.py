"""가우스 소거법으로 구하는 기약 행 사다리꼴, 영공간과 행렬식."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._linalg import balance_determinant, get_rank_tolerance, get_scales, select_units
from mlsuhak._validation import (
    EPSILON,
    MAX_MAGNITUDE,
    Array,
    as_matrix,
    as_square,
    check_finite,
    check_overflow,
    get_epsilon,
    sum_squares,
    validate,
)

# In a pivot row, an element that cancels to this fraction of the subtracted term is set to 0.
_CANCELLATION_TOLERANCE = 64 * EPSILON


def _as_bounded_square(values: ArrayLike, name: str) -> Array:
    return check_finite(as_square(values, name), name, MAX_MAGNITUDE)


@np.errstate(all="ignore")
def row_reduce(matrix: ArrayLike) -> tuple[Array, list[int]]:
    """기약 행 사다리꼴과, 피벗이 있는 열의 인덱스를 구한다.

    matrix와 기약 행 사다리꼴은 (n, d)이다.
    피벗의 개수는 rank(matrix)와 같다. 반올림 오차만큼 작은 행이나 열은 0으로 친다.

    >>> reduced, pivots = row_reduce([[1, 2, 3], [2, 4, 8]])
    >>> reduced
    array([[1., 2., 0.],
           [0., 0., 1.]])
    >>> pivots
    [0, 2]
    """
    array, epsilon = as_matrix(matrix, "matrix"), get_epsilon(matrix)
    rank, divisors = select_units(array, epsilon)
    array = array / divisors
    array /= get_scales(array.ravel())
    threshold = get_rank_tolerance(array, epsilon) * math.sqrt(sum_squares(array))
    # Scaling keeps the digits of a column in small units, but must not amplify rounding error.
    lengths = np.sqrt(np.vecdot(array, array, axis=0))
    scales = np.where(lengths > threshold, get_scales(lengths[np.newaxis])[0], 1)
    # A column is reduced by at most n others, however many columns there are.
    tolerance = get_rank_tolerance(array[:, : len(array)], epsilon)
    reduced, pivots = _eliminate_columns(array / scales, len(array), 8 * tolerance)
    reduced[: len(pivots)] *= scales / scales[pivots, np.newaxis]
    if len(pivots) != rank:
        reduced, pivots = _eliminate_columns(array, rank, 4 * threshold)
    # Columns that are each below the threshold can together span a direction that is above it.
    while len(pivots) < rank and threshold > 0:
        reduced, pivots = _eliminate_columns(array, rank, threshold)
        threshold /= 4
    if divisors.shape[1] > 1:  # Dividing rows leaves the result unchanged.
        reduced[:rank] *= divisors / divisors[0, pivots, np.newaxis]
    return check_overflow(reduced + 0.0, "기약 행 사다리꼴"), pivots


def _eliminate_columns(matrix: Array, max_pivots: int, threshold: float) -> tuple[Array, list[int]]:
    """Run Gauss-Jordan elimination with partial pivoting, up to `max_pivots` pivots.

    A column is free if its null vector v has ‖matrix @ v‖ ≤ `threshold` * ‖v‖.
    """
    reduced = matrix.copy()
    pivots: list[int] = []
    for column in range(reduced.shape[1]):
        row = len(pivots)
        if row == max_pivots:
            break
        coefficients, residual = reduced[:row, column], reduced[row:, column]
        if sum_squares(residual) <= threshold**2 * (1 + sum_squares(coefficients)):
            residual[:] = 0
            continue
        pivot_row = row + int(np.abs(residual).argmax())
        normalized = reduced[pivot_row] / reduced[pivot_row, column]
        reduced[pivot_row] = reduced[row]
        terms = reduced[:, column, np.newaxis] * normalized
        reduced -= terms
        reduced[row] = normalized
        reduced[:row][abs(reduced[:row]) < _CANCELLATION_TOLERANCE * abs(terms[:row])] = 0
        pivots.append(column)
    reduced[len(pivots) :] = 0
    return reduced, pivots


def null_space(matrix: ArrayLike) -> Array:
    """Ax = 0의 해 전체인 영공간의 기저를 열로 세워 돌려준다.

    matrix가 (n, d)이고 랭크가 r이면 결과는 (d, d − r)이다.
    각 열은 자유변수 하나만 1로 놓은 해다.

    >>> null_space([[1, 2], [2, 4]])
    array([[-2.],
           [ 1.]])
    """
    reduced, pivots = row_reduce(matrix)
    d = reduced.shape[1]
    free = np.delete(np.arange(d), pivots)
    basis = np.zeros((d, len(free)))
    basis[free] = np.eye(len(free))
    basis[pivots] -= reduced[: len(pivots), free]
    return basis


@validate(matrix=_as_bounded_square)
@balance_determinant
def log_determinant(matrix: Array) -> tuple[float, float]:
    """행렬식의 부호와 ln |det A|를 소거법으로 구한다.

    matrix는 (n, n)이다. 피벗이 정확히 0이면 결과는 (0, −∞)다.
    반올림 오차가 남을 수 있으므로 특이 행렬인지는 rank로 판정한다.

    >>> sign, log_abs = log_determinant([[0, 2], [1, 0]])
    >>> sign, round(log_abs, 6)
    (-1.0, 0.693147)
    """
    u, sign, log_abs = matrix.copy(), 1.0, 0.0
    while len(u):
        k = int(np.abs(u[:, 0]).argmax())
        pivot = u[k, 0]
        if pivot == 0:
            return 0.0, -np.inf
        if k > 0:  # 행을 맞바꾼다.
            u[[0, k]] = u[[k, 0]]
            sign = -sign
        sign *= np.sign(pivot)
        log_abs += np.log(abs(pivot))
        # 소거하고 첫 행과 첫 열을 뗀다.
        u = u[1:, 1:] - u[1:, :1] / pivot * u[0, 1:]
    return float(sign), float(log_abs)
