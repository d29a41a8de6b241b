"""파라미터마다 스텝의 크기를 조절하는 옵티마이저 RMSProp과 Adam."""

from functools import partial

import numpy as np

from mlsuhak._validation import MAX_MAGNITUDE, Arguments, Array, as_array, as_positive, validate
from mlsuhak.descent import _as_momentum


def _check_shapes(arguments: Arguments) -> None:
    """Check that `gradient`, and the state from earlier steps, have the shape of `theta`."""
    expected, actual, state = arguments.theta.shape, arguments.gradient.shape, arguments.self.v
    if actual != expected:
        raise ValueError(f"gradient: theta와 같은 모양 {expected}이어야 하는데 {actual}입니다.")
    if isinstance(state, np.ndarray | np.generic) and state.shape != expected:
        raise ValueError(
            f"theta: 앞 스텝과 같은 모양 {state.shape}이어야 하는데 {expected}입니다. "
            "파라미터 배열마다 옵티마이저를 따로 만드세요."
        )


_as_gradient = partial(as_array, limit=MAX_MAGNITUDE)


class RMSProp:
    """그래디언트를 그 제곱의 지수 이동 평균의 제곱근으로 나누어 이동한다.

    파라미터 배열 하나에 하나씩 만들어 쓴다.

    >>> RMSProp(0.1).step([0, 0], [100, -0.01]).round(3)
    array([-0.316,  0.316])
    """

    @validate(rate=as_positive, beta=_as_momentum, epsilon=as_positive)
    def __init__(self, rate: float, beta: float = 0.9, epsilon: float = 1e-8) -> None:
        self.rate, self.beta, self.epsilon = rate, beta, epsilon
        self.v: Array | float = 0.0

    @validate(_check_shapes, theta=(as_array, "ij"), gradient=(_as_gradient, "ij"))
    def step(self, theta: Array, gradient: Array) -> Array:
        """한 스텝 뒤의 파라미터를 돌려준다."""
        g, b = gradient, self.beta
        self.v = b * self.v + (1 - b) * g**2
        scale: Array = np.sqrt(self.v) + self.epsilon
        return theta - self.rate * g / scale


class Adam:
    """그래디언트와 그 제곱의 지수 이동 평균을 편향 보정하여 이동한다.

    파라미터 배열 하나에 하나씩 만들어 쓴다.

    >>> Adam(0.1).step([0, 0], [100, -0.01]).round(3)
    array([-0.1,  0.1])
    """

    @validate(rate=as_positive, beta1=_as_momentum, beta2=_as_momentum, epsilon=as_positive)
    def __init__(
        self, rate: float, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-8
    ) -> None:
        self.rate, self.epsilon = rate, epsilon
        self.beta1, self.beta2 = beta1, beta2
        self.m: Array | float = 0.0
        self.v: Array | float = 0.0
        self.t = 0

    @validate(_check_shapes, theta=(as_array, "ij"), gradient=(_as_gradient, "ij"))
    def step(self, theta: Array, gradient: Array) -> Array:
        """한 스텝 뒤의 파라미터를 돌려준다."""
        g, b1, b2 = gradient, self.beta1, self.beta2
        self.t += 1
        self.m = b1 * self.m + (1 - b1) * g
        self.v = b2 * self.v + (1 - b2) * g**2
        m_hat = self.m / (1 - b1**self.t)
        v_hat = self.v / (1 - b2**self.t)
        scale: Array = np.sqrt(v_hat) + self.epsilon
        return theta - self.rate * m_hat / scale
