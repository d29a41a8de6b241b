"""곱 규칙, 합 규칙, 조건부확률과 베이즈 정리.

확률의 표에서 행은 X의 값이고 열은 Y의 값이다.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import (
    Arguments,
    Array,
    as_bounded_matrix,
    as_distribution,
    as_real_vector,
    as_reals,
    as_vector,
    check_distribution,
    check_finite,
    check_non_negative,
    get_maximum,
    get_minimum,
    get_sum_tolerance,
    reshape_matrix,
    validate,
)

_IMPOSSIBLE_EVIDENCE = "일어날 수 없는 관찰입니다. 모든 후보에서 우도 × 사전확률이 0입니다."


def _as_joint(values: ArrayLike, name: str) -> Array:
    return check_distribution(reshape_matrix(as_reals(values, name), name), name, values)


def _as_conditional(values: ArrayLike, name: str) -> Array:
    table = check_non_negative(as_bounded_matrix(values, name), name)
    sums = table.sum(axis=1)
    row = int(np.abs(sums - 1).argmax())
    if abs(sums[row] - 1) > get_sum_tolerance(values):
        raise ValueError(
            f"{name}: 행마다 합이 1이어야 하는데 {row + 1}번째 행은 {sums[row]:.10g}입니다."
        )
    return table


def _check_rows_possible(arguments: Arguments) -> None:
    p_x = arguments.joint.sum(axis=1)
    if not p_x.all():
        raise ValueError(f"joint: {p_x.argmin() + 1}번째 행은 확률이 0이라 조건이 될 수 없습니다.")


def _rescale_likelihood(arguments: Arguments) -> None:
    """Scale the likelihoods of the possible candidates so that their products stay in range."""
    likelihood = check_non_negative(arguments.likelihood, "likelihood", "우도는")
    if get_minimum(arguments.prior) == 0:
        likelihood = likelihood * (arguments.prior > 0)
    if (largest := get_maximum(likelihood)) == 0:
        raise ValueError(_IMPOSSIBLE_EVIDENCE)
    arguments.likelihood = likelihood if 1e-8 < largest < 1e8 else likelihood / largest


def _as_log_likelihood(values: ArrayLike, name: str) -> Array:
    logs = as_real_vector(values, name)
    return (
        logs if get_maximum(logs) < math.inf else check_finite(logs, name)
    )  # -inf is likelihood 0.


@validate(p_x=(as_distribution, "n"), p_y_given_x=(_as_conditional, "n"))
def product_rule(p_x: Array, p_y_given_x: Array) -> Array:
    """결합확률 P(x, y) = P(x) P(y | x)를 구한다.

    p_x는 (k,), 결과는 (k, m)이다.
    p_y_given_x는 행마다 합이 1인 (k, m)이다.

    >>> product_rule([0.5, 0.5], [[1, 0], [0.2, 0.8]])
    array([[0.5, 0. ],
           [0.1, 0.4]])
    """
    return p_x[:, np.newaxis] * p_y_given_x


@validate(joint=_as_joint)
def sum_rule(joint: Array) -> tuple[Array, Array]:
    """주변확률 P(x)와 P(y)를 구한다.

    P(y)는 모든 x에 걸친 P(x, y)의 합이다.
    joint는 (k, m), 결과는 (k,)와 (m,)이다.

    >>> sum_rule([[0.5, 0], [0.1, 0.4]])
    (array([0.5, 0.5]), array([0.6, 0.4]))
    """
    p_x, p_y = joint.sum(axis=1), joint.sum(axis=0)
    return p_x, p_y


@validate(_check_rows_possible, joint=_as_joint)
def conditional(joint: Array) -> Array:
    """조건부확률 P(y | x) = P(x, y) / P(x)를 구한다.

    joint와 결과는 (k, m)이고, 조건은 행이다.
    열을 조건으로 삼으려면 joint.T를 넘긴다.
    P(x) = 0인 행이 있으면 ValueError를 낸다.

    >>> conditional([[0.5, 0], [0.1, 0.4]])
    array([[1. , 0. ],
           [0.2, 0.8]])
    """
    p_x: Array = joint.sum(axis=1)
    return joint / p_x[:, np.newaxis]


@validate(_rescale_likelihood, prior=(as_distribution, "n"), likelihood=(as_vector, "n"))
def posterior(prior: Array, likelihood: Array) -> Array:
    """사후확률 P(x | y) = P(y | x) P(x) / P(y)를 구한다.

    사전확률 prior, 우도 likelihood와 결과는 (k,)이다.
    우도는 합이 1이 아니어도 되고, 밀도여도 된다.

    >>> posterior([0.5, 0.5], [0.2, 0.6])
    array([0.25, 0.75])
    """
    score = likelihood * prior
    return score / float(score.sum())


@validate(
    prior=(as_distribution, "n"), log_likelihood=(_as_log_likelihood, "n"), suppress_warnings=True
)
def posterior_from_logs(prior: Array, log_likelihood: Array) -> Array:
    """우도 대신 그 자연로그 ln P(y | x)로 사후확률을 구한다.

    prior, log_likelihood와 결과는 (k,)이다.
    우도가 0인 후보는 로그를 -inf로 적는다.

    >>> posterior_from_logs([0.25, 0.75], [-5000, -5000])
    array([0.25, 0.75])
    """
    logs = (
        log_likelihood if get_minimum(prior) > 0 else np.where(prior > 0, log_likelihood, -np.inf)
    )
    if (largest := get_maximum(logs)) == -math.inf:
        raise ValueError(_IMPOSSIBLE_EVIDENCE)
    score: Array = logs - largest
    np.exp(score, out=score)
    score *= prior
    score /= score.sum()
    return score
