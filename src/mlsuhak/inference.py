"""추정과 검정에 쓰는 통계량: 표준오차, 결정계수, 카이제곱 통계량."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._linalg import center_columns
from mlsuhak._validation import (
    Arguments,
    Array,
    as_bounded_vector,
    as_integers_or_reals,
    as_shifted,
    check_counts,
    check_overflow,
    get_minimum,
    reshape_matrix,
    validate,
)
from mlsuhak.vectors import norm


def _check_sample_count(arguments: Arguments) -> None:
    if len(arguments.x) < 2:
        raise ValueError("x: 표준오차를 구하려면 값이 2개 이상이어야 하는데 1개입니다.")


def _check_targets_vary(arguments: Arguments) -> None:
    y = arguments.y
    if y[0] == y[-1] and (y == y[0]).all():
        raise ValueError("y: 값이 모두 같아서(분산이 0) 결정계수를 정의할 수 없습니다.")


def _as_contingency_table(values: ArrayLike, name: str) -> Array:
    counts = check_counts(reshape_matrix(as_integers_or_reals(values, name), name), name)
    if min(counts.shape) < 2:
        raise ValueError(f"{name}: 행과 열이 2개 이상이어야 하는데 모양이 {counts.shape}입니다.")
    if not (get_minimum(counts) > 0 or (counts.any(axis=0).all() and counts.any(axis=1).all())):
        raise ValueError(f"{name}: 합이 0인 행이나 열이 있습니다. 그 행이나 열을 빼세요.")
    return counts.astype(np.float64, copy=False)


@validate(_check_sample_count, x=as_shifted)
def standard_error(x: Array) -> float:
    """표본평균의 표준오차 s/√n을 추정한다.

    x는 (n,)이고, s²은 n − 1로 나눈 분산이다.

    >>> round(standard_error([1, 3]), 6)
    1.0
    """
    n = len(x)
    s = norm(x - x.mean()) / math.sqrt(n - 1)
    return s / math.sqrt(n)


@validate(
    _check_targets_vary,
    y=(as_bounded_vector, "n"),
    y_hat=(as_bounded_vector, "n"),
    result=lambda value: float(check_overflow(np.asarray(value), "결정계수")),
)
def r_squared(y: Array, y_hat: Array) -> float:
    """결정계수 R² = 1 − Σ(yᵢ − ŷᵢ)² / Σ(yᵢ − ȳ)²을 구한다.

    y와 y_hat은 (n,)이다. 평균으로 예측하는 것보다 못하면 음수다.

    >>> round(r_squared([1, 2, 3], [1, 2, 4]), 6)
    0.5
    """
    ratio = norm(y - y_hat) / norm(center_columns(y)[0])
    return 1 - ratio * ratio


@validate(counts=_as_contingency_table)
def chi_squared(counts: Array) -> float:
    """독립성 검정의 카이제곱 통계량 Σ(O − E)²/E를 구한다.

    counts는 관측도수 O를 적은 분할표이고, E는 기대도수다. 연속성 보정은 하지 않는다.

    >>> round(chi_squared([[30, 10], [20, 40]]), 6)
    16.666667
    """
    rows = counts.sum(axis=1)
    columns = counts.sum(axis=0)
    expected = np.outer(rows, columns) / rows.sum()
    terms = (counts - expected) ** 2 / expected
    return float(terms.sum())
