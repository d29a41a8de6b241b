"""랭크, 연립방정식, 역행렬과 정규방정식."""

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._labels import align_labels
from mlsuhak._least_squares import fit_linear_model
from mlsuhak._linalg import compute_rank, find_unit_divisors, scale_columns, solve_nonsingular
from mlsuhak._validation import (
    Arguments,
    Array,
    as_bounded_matrix,
    as_bounded_vector,
    as_matrix,
    as_square,
    as_vector,
    check_same_length,
    get_epsilon,
    validate,
)

_DTYPES_BY_EPSILON = {float(np.finfo(t).eps): t for t in (np.float16, np.float32, np.float64)}


def rank(matrix: ArrayLike) -> int:
    """랭크, 곧 선형독립인 열의 최대 개수를 구한다.

    matrix는 (n, d)이다. 반올림 오차만큼 작은 방향은 세지 않는다.
    타임스탬프처럼 값이 아주 큰 행이나 열이 있으면 눈금을 맞추어 센다.

    >>> rank([[1, 2], [2, 4]])
    1
    """
    return compute_rank(as_matrix(matrix, "matrix"), get_epsilon(matrix))


def _normalize_columns(arguments: Arguments) -> None:
    """Give all columns a similar length, in the lowest precision that the caller used."""
    epsilon = get_epsilon(*arguments.originals.values())
    options = [(scale_columns(arguments.matrix), scale_columns(arguments.b))]
    both = np.column_stack([arguments.matrix, arguments.b])
    if (divisors := find_unit_divisors(both, 1, epsilon)) is not None:
        # Rescaling the rows can hide directions too, so it is kept only if it reveals more.
        matrix, b = options[0]
        options.append((scale_columns(matrix / divisors), scale_columns(b / divisors[:, 0])))
        options.sort(key=lambda option: -_sum_ranks(option[0], option[1], epsilon))
    arguments.matrix, arguments.b = (
        scaled.astype(_DTYPES_BY_EPSILON[epsilon], copy=False) for scaled in options[0]
    )


def _sum_ranks(matrix: Array, b: Array, epsilon: float) -> int:
    return compute_rank(matrix, epsilon) + compute_rank(np.column_stack([matrix, b]), epsilon)


@validate(_normalize_columns, matrix=(as_matrix, "n"), b=(as_vector, "n"))
def in_span(matrix: Array, b: Array) -> bool:
    """b가 열들의 선형결합인지, 곧 rank([A b]) = rank(A)인지 답한다.

    matrix는 (n, d), b는 (n,)이다. 벡터의 길이는 답에 영향을 주지 않는다.

    >>> in_span([[1, 2], [2, 4]], [3, 6])
    True
    """
    both = np.column_stack([matrix, b])
    return rank(both) == rank(matrix)


def inverse(matrix: ArrayLike) -> Array:
    """A⁻¹A = I인 역행렬 A⁻¹을 구한다.

    matrix와 결과는 (n, n)이다. 특이 행렬이거나 거의 그러면 ValueError를 낸다.

    >>> inverse([[2, 1], [6, 4]])
    array([[ 2. , -0.5],
           [-3. ,  1. ]])
    """
    return solve_nonsingular(as_square(matrix, "matrix"), None, get_epsilon(matrix))


def solve(matrix: ArrayLike, b: ArrayLike) -> Array:
    """연립방정식 Ax = b의 해 x를 소거법으로 구한다.

    matrix는 (n, n), b와 결과는 (n,)이다. 특이 행렬이거나 거의 그러면 ValueError를 낸다.

    >>> solve([[2, 1], [6, 4]], [4, 14])
    array([1., 2.])
    """
    inputs = {"matrix": matrix, "b": b}
    align_labels(inputs, {"matrix": "n", "b": "n"})
    square, b = as_square(matrix, "matrix"), as_vector(inputs["b"], "b")
    check_same_length(matrix=square, b=b)
    return solve_nonsingular(square, b, get_epsilon(matrix))


def normal_equation(x: ArrayLike, y: ArrayLike) -> Array:
    """정규방정식 XᵀXθ = Xᵀy를 풀어 MSE가 가장 작은 θ를 구한다.

    x는 (n,)이나 (n, d), y는 (n,)이고, X는 x 앞에 1의 열을 붙인 것이다.
    결과는 절편이 맨 앞에 오는 (d + 1,)이다.
    X의 열들이 선형종속이거나 거의 그러면 ValueError를 낸다.

    >>> normal_equation([0, 1, 2], [1, 3, 5]).round(6)
    array([1., 2.])
    """
    inputs = {"x": x, "y": y}
    align_labels(inputs, {"x": "n", "y": "n"})
    features, y = as_bounded_matrix(x, "x"), as_bounded_vector(inputs["y"], "y")
    check_same_length(x=features, y=y)
    return fit_linear_model(features, y, epsilon=get_epsilon(x))
