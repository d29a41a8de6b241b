"""함숫값만으로 어림하는 편미분, 그래디언트, 야코비 행렬."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._callbacks import as_point
from mlsuhak._differences import Differentiator
from mlsuhak._validation import Array, as_index, as_positive, reshape_vector, validate

Function = Callable[[Array], ArrayLike]


def _as_step(value: object, name: str) -> float:
    step = as_positive(value, name)
    if 1 + step == 1:
        raise ValueError(f"{name}: 너무 작아서({step:g}) 더해도 theta가 바뀌지 않습니다.")
    return step


@validate(theta=as_point, j=as_index, h=_as_step)
def partial_derivative(f: Function, theta: Array, j: int, h: float = 1e-5) -> Array:
    """∂f/∂θⱼ를 중앙 차분 (f(θⱼ + h) − f(θⱼ − h)) / (2h)로 어림한다.

    theta는 (d,), j는 0부터 세는 번호이고, 결과의 모양은 f(theta)와 같다.
    θⱼ의 크기가 1보다 크면 h가 반올림에 묻히지 않도록 |θⱼ|배로 키운다.
    h가 기본값이면 간격을 바꿔 가며 두 어림값이 맞는 곳을 찾고, 못 찾으면 ValueError를 낸다.
    다른 h를 주면 검산하지 않고 그 간격의 차분을 돌려준다.

    >>> print(partial_derivative(lambda t: t[0] * t[1], [2, 3], 0).round(6))
    3.0
    """
    if j >= len(theta):
        raise ValueError(f"j: 파라미터가 {len(theta)}개이므로 그보다 작아야 하는데 {j}입니다.")
    return Differentiator(f, theta, h).estimate_partial(j)


def numerical_gradient(f: Function, theta: ArrayLike, h: float = 1e-5) -> Array:
    """수 하나를 돌려주는 f의 그래디언트 (∂f/∂θ₀, ∂f/∂θ₁, …)를 어림한다.

    theta와 결과는 모두 (d,)이다. h는 ``partial_derivative``에서와 같다.

    >>> numerical_gradient(lambda t: t @ t, [1, -2]).round(6)
    array([ 2., -4.])
    """
    rows = numerical_jacobian(f, theta, h)
    if len(rows) != 1:
        raise ValueError(
            f"f: 수 하나를 돌려줘야 하는데 {len(rows)}개입니다. "
            "출력이 여럿이면 numerical_jacobian을 쓰세요."
        )
    return rows.ravel()


@validate(theta=as_point, h=_as_step)
def numerical_jacobian(f: Function, theta: Array, h: float = 1e-5) -> Array:
    """i행 j열이 ∂fᵢ/∂θⱼ인 야코비 행렬을 어림한다.

    theta는 (d,), f(theta)는 (m,), 결과는 (m, d)다. f가 그래디언트이면 헤세 행렬이 나온다.

    >>> numerical_jacobian(lambda t: [t[0] * t[1], t[1]], [2, 3]).round(6)
    array([[3., 2.],
           [0., 1.]])
    """
    differentiator = Differentiator(f, theta, h)
    columns = [np.atleast_1d(differentiator.estimate_partial(j)) for j in range(len(theta))]
    return np.array([reshape_vector(column, "f의 값") for column in columns]).T
