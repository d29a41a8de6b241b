"""계수에 벌점을 매기는 회귀."""

import math

from mlsuhak._least_squares import fit_linear_model
from mlsuhak._validation import Array, as_bounded_matrix, as_bounded_vector, as_positive, validate


@validate(x=(as_bounded_matrix, "n"), y=(as_bounded_vector, "n"), lam=as_positive)
def ridge(x: Array, y: Array, lam: float) -> Array:
    """MSE + λ(θ₁² + θ₂² + …)이 가장 작은 θ를 구한다. 절편에는 벌점을 매기지 않는다.

    x는 (n,)이나 (n, d), y는 (n,), lam은 양수 λ다. 결과는 절편이 맨 앞에 오는 (d + 1,)이다.
    특징들이 선형종속이고 λ도 반올림 오차만큼 작으면 ValueError를 낸다.

    >>> ridge([-1, 1], [1, 5], 1).round(6)
    array([3., 1.])
    """
    return fit_linear_model(x, y, penalty_root=math.sqrt(len(x)) * math.sqrt(lam))
