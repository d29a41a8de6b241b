"""분포와 데이터를 요약하는 수: 기댓값, 분산, 공분산, 상관계수.

분산과 공분산은 모두 n으로 나눈다. n − 1로 나누려면 ddof=1을 준다.
데이터의 절댓값은 10¹⁰⁰까지 받는다.
"""

import math
from collections.abc import Iterator

import numpy as np

from mlsuhak._linalg import center_columns, scale_columns
from mlsuhak._validation import (
    Arguments,
    Array,
    as_bounded_matrix,
    as_distribution,
    as_index,
    as_shifted,
    as_vector,
    iter_row_slices,
    validate,
)


def _check_ddof(arguments: Arguments) -> None:
    if arguments.ddof >= len(arguments.x):
        raise ValueError(
            f"ddof: 샘플 수({len(arguments.x)}개)보다 작아야 하는데 {arguments.ddof}입니다."
        )


def _check_nonconstant(arguments: Arguments) -> None:
    for name, data in vars(arguments).items():
        if data[0] == data[-1] and (data == data[0]).all():
            raise ValueError(f"{name}: 값이 모두 같아서(분산이 0) 상관계수를 정의할 수 없습니다.")


def _iter_deviations(x: Array, y: Array) -> Iterator[tuple[Array, Array]]:
    """Yield x − x̄ and y − ȳ in blocks, which avoids allocating two arrays of their size."""
    x_mean, y_mean = x.sum() / len(x), y.sum() / len(y)
    for rows in iter_row_slices(x):
        yield x[rows] - x_mean, y[rows] - y_mean


@validate(values=(as_vector, "n"), p=(as_distribution, "n"))
def expectation(values: Array, p: Array) -> float:
    """기댓값 E[X] = Σ xᵢ P(X = xᵢ)를 구한다.

    values와 그 확률 p는 모두 (k,)이고, p의 합은 1이다.

    >>> expectation([0, 100], [0.75, 0.25])
    25.0
    """
    return float(values @ p)


@validate(_check_ddof, x=as_shifted, ddof=as_index)
def variance(x: Array, *, ddof: int = 0) -> float:
    """분산 (1/n) Σ(xᵢ − x̄)²을 구한다.

    x는 (n,)이다. ddof=1이면 n 대신 n − 1로 나눈다.

    >>> variance([1, 3]), variance([1, 3], ddof=1)
    (1.0, 2.0)
    """
    a = x - x.mean()  # 편차
    return float(a @ a) / (len(x) - ddof)


@validate(_check_ddof, x=(as_shifted, "n"), y=(as_shifted, "n"), ddof=as_index)
def covariance(x: Array, y: Array, *, ddof: int = 0) -> float:
    """공분산 (1/n) Σ(xᵢ − x̄)(yᵢ − ȳ)를 구한다.

    x와 y는 (n,)이다. ddof=1이면 n 대신 n − 1로 나눈다.

    >>> covariance([1, 3], [6, 2])
    -2.0
    """
    return sum(float(a @ b) for a, b in _iter_deviations(x, y)) / (len(x) - ddof)


@validate(_check_ddof, x=as_bounded_matrix, ddof=as_index)
def covariance_matrix(x: Array, *, ddof: int = 0) -> Array:
    """공분산 행렬 (1/n) Σ(xᵢ − x̄)(xᵢ − x̄)ᵀ를 구한다.

    x는 행이 샘플인 (n, d), 결과는 (d, d)다.
    ddof=1이면 n 대신 n − 1로 나눈다.

    >>> covariance_matrix([[1, 6], [3, 2]])
    array([[ 1., -2.],
           [-2.,  4.]])
    """
    a, _ = center_columns(x)
    products: Array = a.T @ a
    return products / (len(x) - ddof)


@validate(_check_nonconstant, x=(as_shifted, "n"), y=(as_shifted, "n"))
def correlation(x: Array, y: Array) -> float:
    """상관계수 ρ = Cov(x, y) / (σx σy)를 구한다.

    x와 y는 (n,)이고, 어느 쪽도 상수여서는 안 된다.

    >>> round(correlation([1, 2, 3], [1, 3, 2]), 6)
    0.5
    """
    xx, xy, yy = np.sum([(a @ a, a @ b, b @ b) for a, b in _iter_deviations(x, y)], axis=0).tolist()
    if min(xx, yy) < 1e-200:  # The squares have underflowed.
        return correlation(scale_columns(x), scale_columns(y))
    return max(-1.0, min(1.0, xy / (math.sqrt(xx) * math.sqrt(yy))))
