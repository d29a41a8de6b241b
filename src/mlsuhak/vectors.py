"""벡터의 크기와 방향을 재는 노름, 코사인 유사도, 사영."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import (
    Array,
    as_real_vector,
    as_vector,
    check_finite,
    check_overflow,
    sum_squares,
    unwrap_scalar,
    validate,
)


def _as_order(value: object, name: str) -> float:
    p = unwrap_scalar(value)
    if not isinstance(p, (int, float, np.integer, np.floating)) or not p >= 1:
        raise ValueError(f"{name}: 1 이상의 수이거나 np.inf여야 노름이 되는데 {p!r}입니다.")
    return float(p)


def _as_direction(values: ArrayLike, name: str) -> Array:
    """Convert to a nonzero (d,) array, rescaled if products with it could leave float64's range."""
    vector = as_real_vector(values, name)
    if 1e-8 < sum_squares(vector) < 1e16:
        return vector
    largest = float(np.abs(check_finite(vector, name)).max())
    if largest == 0:
        raise ValueError(f"{name}: 영벡터는 방향이 없어 쓸 수 없습니다.")
    return vector / largest


@validate(x=as_real_vector, p=_as_order)
def norm(x: Array, p: float = 2) -> float:
    """Lp 노름 (Σ|xⱼ|ᵖ)^(1/p)을 구한다.

    x는 (d,)이고, p는 1 이상이거나 np.inf다.

    >>> import numpy as np
    >>> norm([3, -4]), norm([3, -4], p=1), norm([3, -4], p=np.inf)
    (5.0, 7.0, 4.0)
    """
    if p == 2 and 1e-200 < (squares := sum_squares(x)) < 1e200:
        return math.sqrt(squares)  # The sum also shows that x is finite.
    magnitudes = np.abs(check_finite(x, "x"))
    largest = float(magnitudes.max())
    if p == math.inf or largest == 0:
        return largest
    # Factoring out the largest component keeps the powers in range.
    return largest * float(np.sum((magnitudes / largest) ** p) ** (1 / p))


@validate(a=(_as_direction, "n"), b=(_as_direction, "n"))
def cosine_similarity(a: Array, b: Array) -> float:
    """코사인 유사도 a·b / (‖a‖ ‖b‖)를 구한다.

    a와 b는 영벡터가 아닌 (d,)이다.

    >>> cosine_similarity([3, 4], [10, 0])
    0.6
    """
    lengths = np.sqrt(a @ a) * np.sqrt(b @ b)
    cosine = float(a @ b / lengths)
    # 반올림 오차로 ±1을 넘지 않게 한다.
    return max(-1.0, min(1.0, cosine))


@validate(
    a=(as_vector, "n"),
    b=(_as_direction, "n"),
    result=lambda projection: check_overflow(projection, "사영"),
    suppress_warnings=True,
)
def project(a: Array, b: Array) -> Array:
    """a를 b 위로 사영한 (a·b / b·b) b를 구한다.

    a, b와 결과는 (d,)이고 b는 영벡터가 아니다.

    >>> project([1, 3], [2, 2])
    array([2., 2.])
    """
    projection: Array = (a @ b) / (b @ b) * b
    return projection
