"""푸아송 분포의 확률과 베타 분포의 밀도.

수 하나를 넣으면 수 하나가, (n,)이나 (n, 1)을 넣으면 (n,)이 나온다.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._special import map_counts, map_floats
from mlsuhak._validation import (
    Array,
    as_counts,
    as_positive,
    as_reals,
    as_values,
    check_probabilities,
    validate,
)
from mlsuhak.distributions import _MAX_TRIALS


def _as_proportions(values: ArrayLike, name: str) -> Array:
    return check_probabilities(as_values(values, name, as_reals), name)


def _as_shape_parameter(value: object, name: str) -> float:
    number = as_positive(value, name)
    if number > _MAX_TRIALS:
        raise ValueError(f"{name}: {_MAX_TRIALS:,} 이하여야 하는데 {number:g}입니다.")
    return number


@validate(k=partial(as_counts, maximum=_MAX_TRIALS), lam=as_positive)
def poisson_pmf(k: Array, lam: float) -> Array:
    """푸아송 분포의 확률 λᵏ exp(−λ) / k!을 구한다.

    lam은 평균 횟수 λ다. k는 0 이상 10⁹ 이하의 정수다.

    >>> poisson_pmf([0, 1, 2], 1).round(4)
    array([0.3679, 0.3679, 0.1839])
    """
    return map_counts(lambda k: np.exp(k * math.log(lam) - lam - map_floats(math.lgamma, k + 1)), k)


@validate(q=_as_proportions, a=_as_shape_parameter, b=_as_shape_parameter, suppress_warnings=True)
def beta_pdf(q: Array, a: float, b: float) -> Array:
    """베타 분포의 밀도 qᵃ⁻¹(1 − q)ᵇ⁻¹ / B(a, b)를 구한다.

    q는 0 이상 1 이하이고, a와 b는 10⁹ 이하의 양수다. a나 b가 1보다 작으면 그쪽 끝의 밀도는 ∞다.

    >>> beta_pdf([0, 0.5, 1], 2, 2).round(4)
    array([0. , 1.5, 0. ])
    """
    log_density: Array = np.full(q.shape, math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b))
    # Skipping a zero exponent avoids 0 * ln 0 = NaN at q = 0 and q = 1.
    if a != 1:
        log_density += (a - 1) * np.log(q)
    if b != 1:
        log_density += (b - 1) * np.log(1 - q)
    return np.exp(log_density)
