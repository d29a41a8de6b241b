"""시그모이드, 로그 손실, 로지스틱 회귀의 손실과 그래디언트."""

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import (
    Array,
    as_extended_reals,
    as_labels,
    as_matrix,
    as_number,
    as_real_vector,
    as_vector,
    check_probabilities,
    validate,
)
from mlsuhak.regression import _check_theta_length, _predict_converted


def _as_probabilities(values: ArrayLike, name: str) -> Array:
    return check_probabilities(as_real_vector(values, name), name)


def _as_penalty(value: object, name: str) -> float:
    alpha = as_number(value, name)
    if alpha < 0:
        raise ValueError(f"{name}: 0 이상이어야 하는데 {alpha:g}입니다.")
    return alpha


@validate(z=as_extended_reals, suppress_warnings=True)
def sigmoid(z: Array) -> Array:
    """점수 z를 확률 1 / (1 + e⁻ᶻ)로 바꾼다.

    결과의 모양은 z와 같다. z = ±1000에서도 경고 없이 1과 0을 돌려준다.

    >>> sigmoid([-1000, 0, 2]).round(6)
    array([0.      , 0.5     , 0.880797])
    """
    return 1 / (1 + np.exp(-z))


@validate(
    y=(as_labels, "n"),
    p=(_as_probabilities, "n"),
    result=lambda loss: loss + 0.0,  # Turns -0.0 into 0.0.
    suppress_warnings=True,
)
def log_loss(y: Array, p: Array) -> float:
    """로그 손실 −(1/n) Σ ln(정답에 준 확률)을 내트 단위로 구한다.

    y는 0이나 1인 정답, p는 y = 1일 확률이고 모두 (n,)이다. 정답에 확률 0을 준 샘플이
    있으면 무한대다. 점수에서 바로 구하는 ``logistic_loss``는 확률이 0으로
    반올림될 만큼 점수가 커도 유한하다.

    >>> round(log_loss([1, 0], [0.9, 0.2]), 6)
    0.164252
    """
    # log1p(-p)는 ln(1 − p)다.
    logs = np.where(y == 1, np.log(p), np.log1p(-p))
    return float(-np.mean(logs))


_validate_model = validate(
    _check_theta_length,
    theta=(as_vector, "D"),
    x=(as_matrix, "nd"),
    y=(as_labels, "n"),
    alpha=_as_penalty,
)


@_validate_model
def logistic_loss(theta: Array, x: Array, y: Array, *, alpha: float = 0.0) -> float:
    """로지스틱 회귀의 로그 손실(내트)에 벌점 (α/2) Σθⱼ²을 더한다.

    theta는 절편이 맨 앞에 오는 (d + 1,), x는 (n, d), y는 0이나 1인 (n,)이다.
    절편에는 벌점이 없다. 확률을 거치지 않으므로 점수가 ±1000이어도 유한하다.

    >>> round(logistic_loss([0, 1], [2], [1]), 6)
    0.126928
    >>> logistic_loss([0, 1], [1000], [0])
    1000.0
    """
    z = _predict_converted(theta, x)
    a = (1 - 2 * y) * z
    losses = np.maximum(a, 0) + np.log1p(np.exp(-abs(a)))  # ln(1 + eᵃ) without overflow.
    penalty = alpha / 2 * theta[1:] @ theta[1:]
    return float(losses.mean() + penalty)


@_validate_model
def logistic_gradient(theta: Array, x: Array, y: Array, *, alpha: float = 0.0) -> Array:
    """``logistic_loss``의 그래디언트 (mean(오차), mean(오차 × x) + αθ)를 구한다.

    오차는 p − y이고, 결과의 모양은 theta와 같은 (d + 1,)이다.
    αθ는 절편을 뺀 성분에만 더한다.

    >>> logistic_gradient([0, 0], [1, 3], [0, 1])
    array([ 0. , -0.5])
    """
    signs = 1 - 2 * y
    z = _predict_converted(theta, x)
    error = signs * sigmoid(signs * z)  # p − 1 would cancel where p is near 1.
    n = len(y)
    slopes = error @ x / n + alpha * theta[1:]
    return np.concatenate([[error.sum() / n], slopes])
