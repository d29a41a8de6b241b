"""선형 모델의 예측, 평균 제곱 오차와 그 그래디언트."""

import math

import numpy as np

from mlsuhak._validation import (
    Arguments,
    Array,
    as_matrix,
    as_vector,
    check_overflow,
    sum_squares,
    validate,
)


def _check_theta_length(arguments: Arguments) -> None:
    feature_count = arguments.x.shape[1]
    if len(arguments.theta) != feature_count + 1:
        raise ValueError(
            f"theta: 특징이 {feature_count}개이므로 절편까지 {feature_count + 1}개여야 하는데 "
            f"{len(arguments.theta)}개입니다."
        )


def _compute_predictions(theta: Array, x: Array) -> Array:
    y_hat: Array = x.dot(theta[1:])
    y_hat += theta[0]
    return y_hat


@np.errstate(all="ignore")
def _predict_converted(theta: Array, x: Array) -> Array:
    """`predict` for arguments that are already validated."""
    return check_overflow(_compute_predictions(theta, x), "예측값")


@validate(_check_theta_length, theta=(as_vector, "D"), x=(as_matrix, "nd"))
def predict(theta: Array, x: Array) -> Array:
    """선형 모델의 예측값 ŷ = θ₀ + θ₁x₁ + … 을 구한다.

    theta는 절편이 맨 앞에 오는 (d + 1,), x는 (n,)이나 (n, d), 결과는 (n,)이다.

    >>> predict([1, 2], [0, 1, 2])
    array([1., 3., 5.])
    """
    return _predict_converted(theta, x)


@validate(y=(as_vector, "n"), y_hat=(as_vector, "n"), suppress_warnings=True)
def mse(y: Array, y_hat: Array) -> float:
    """평균 제곱 오차 (1/n) Σ(ŷᵢ − yᵢ)²을 구한다.

    실제값 y와 예측값 y_hat은 모두 (n,)이다.

    >>> mse([1, 2], [2, 5])
    5.0
    """
    return float(np.mean((y_hat - y) ** 2))


@validate(
    _check_theta_length,
    theta=(as_vector, "D"),
    x=(as_matrix, "nd"),
    y=(as_vector, "n"),
    suppress_warnings=True,
)
def mse_loss(theta: Array, x: Array, y: Array) -> float:
    """파라미터가 theta인 선형 모델의 MSE를 구한다.

    ``mse(y, predict(theta, x))``와 같은 값이며, ``descend``에 넘기는 꼴이다.

    >>> mse_loss([0, 1], [1, 2], [2, 5])
    5.0
    """
    error = _compute_predictions(theta, x)
    error -= y
    loss = sum_squares(error) / len(y)
    # An infinite loss is valid, but a prediction that overflowed is an error.
    return loss if math.isfinite(loss) else mse(y, predict(theta, x))


@validate(
    _check_theta_length,
    theta=(as_vector, "D"),
    x=(as_matrix, "nd"),
    y=(as_vector, "n"),
    result=lambda gradient: check_overflow(gradient, "그래디언트"),
    suppress_warnings=True,
)
def mse_gradient(theta: Array, x: Array, y: Array) -> Array:
    """MSE의 그래디언트 (2 mean(오차), 2 mean(오차 × x))를 구한다.

    오차는 ŷ − y이고, 결과의 모양은 theta와 같은 (d + 1,)이다.

    >>> mse_gradient([0, 0], [1, 2], [2, 4])
    array([ -6., -10.])
    """
    error = theta[0] + x @ theta[1:] - y  # ŷ − y
    n = len(y)
    gradient_0 = 2 * error.sum() / n
    gradient_1 = 2 * (error @ x) / n  # 오차 × x의 합
    return np.concatenate([[gradient_0], gradient_1])
