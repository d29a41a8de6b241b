"""베르누이, 이항, 가우시안 분포의 확률과 밀도.

이름에 log가 든 함수는 자연로그를 돌려주며, 확률이 0이면 −∞다.
수 하나를 넣으면 수 하나가, (n,)이나 (n, 1)을 넣으면 (n,)이 나온다.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._linalg import subtract_row
from mlsuhak._special import compute_normal_cdf, map_counts, map_floats
from mlsuhak._validation import (
    MAX_MAGNITUDE,
    Arguments,
    Array,
    as_array,
    as_bounded_vector,
    as_counts,
    as_extended_reals,
    as_index,
    as_integers_or_reals,
    as_number,
    as_positive,
    as_probability,
    as_values,
    check_counts,
    get_epsilon,
    validate,
)

# The rounding error of ln n! grows with n. Up to here, a probability keeps five digits.
_MAX_TRIALS = 10**9


def _check_successes(arguments: Arguments) -> None:
    check_counts(arguments.k, "k", arguments.n)


def _check_covariance(arguments: Arguments) -> None:
    cov, dimension = arguments.cov, len(arguments.mu)
    if cov.shape != (dimension, dimension):
        raise ValueError(f"cov: 모양이 {(dimension, dimension)}여야 하는데 {cov.shape}입니다.")
    if (lowest := cov.diagonal().min()) <= 0:
        raise ValueError("cov: 양의 정부호가 아닙니다. 대각 원소(분산)는 0보다 커야 합니다.")
    if lowest < 1 / MAX_MAGNITUDE:
        raise ValueError(f"cov: 분산이 {1 / MAX_MAGNITUDE:g}보다 작습니다. 단위를 바꾸세요.")
    # The correlation matrix does not depend on the features' units.
    sigma, epsilon = np.sqrt(cov.diagonal()), get_epsilon(arguments.originals["cov"])
    rho = cov / sigma / sigma[:, np.newaxis]
    if (rho - rho.T).max() > max(1e-6, 4 * epsilon):
        raise ValueError("cov: 공분산 행렬은 대칭이어야 합니다.")
    if np.linalg.eigvalsh(rho)[0] < max(1e-12, dimension * epsilon):
        raise ValueError(
            "cov: 양의 정부호가 아닙니다. 공분산이 분산에 비해 너무 크거나, "
            "어떤 특징이 다른 특징들의 선형결합입니다."
        )


def _reshape_points(arguments: Arguments) -> None:
    """Make `x` (d,) for one point and (n, d) for several."""
    x, d = arguments.x, len(arguments.mu)
    if x.ndim == 2 and x.shape[1] == d:
        return
    if d == 1 and x.ndim == 1:
        arguments.x = x[:, np.newaxis]
    elif x.shape in ((d,), (d, 1)) or (d, x.ndim) == (1, 0):
        arguments.x = x.ravel()
    else:
        raise ValueError(f"x: 모양이 ({d},)이나 (n, {d})여야 하는데 {x.shape}입니다.")


def _check_two_dimensions(arguments: Arguments) -> None:
    if len(arguments.mu) != 2:
        raise ValueError(f"mu: 값이 2개여야 하는데 {len(arguments.mu)}개입니다.")


_as_outcomes = partial(as_counts, maximum=1)
_as_successes = partial(as_values, convert=as_integers_or_reals)
_as_trial_count = partial(as_index, maximum=_MAX_TRIALS)
_as_quantiles = partial(as_values, convert=as_extended_reals)
_as_bounded_array = partial(as_array, limit=MAX_MAGNITUDE)


@validate(x=_as_outcomes, q=as_probability)
def bernoulli_pmf(x: Array, q: float) -> Array:
    """베르누이 분포의 확률 qˣ(1 − q)¹⁻ˣ을 구한다.

    x는 0 또는 1이고, q는 1이 나올 확률이다.

    >>> bernoulli_pmf([1, 0, 1], 0.25)
    array([0.25, 0.75, 0.25])
    """
    probabilities: Array = np.array([1 - q, q])
    return probabilities.take(x.astype(np.intp, copy=False))


@validate(x=_as_outcomes, q=as_probability, suppress_warnings=True)
def bernoulli_log_pmf(x: Array, q: float) -> Array:
    """베르누이 확률의 자연로그 x ln q + (1 − x) ln(1 − q)를 구한다.

    x는 0 또는 1이고, q는 1이 나올 확률이다. 0 · ln 0은 0으로 친다.

    >>> bernoulli_log_pmf([1, 0], 1.0)
    array([  0., -inf])
    """
    log_probabilities: Array = np.array([np.log1p(-q) + 0.0, np.log(q)])
    return log_probabilities.take(x.astype(np.intp, copy=False))


@validate(_check_successes, k=_as_successes, n=_as_trial_count, q=as_probability)
def binomial_pmf(k: Array, n: int, q: float) -> Array:
    """n번 중 k번 성공할 확률 C(n, k) qᵏ(1 − q)ⁿ⁻ᵏ을 구한다.

    q는 한 번의 성공 확률이다.
    k는 0 이상 n 이하의 정수이고, n은 10⁹까지 받는다.

    >>> binomial_pmf([0, 1, 2], 2, 0.5)
    array([0.25, 0.5 , 0.25])
    """
    return map_counts(lambda k: np.exp(_compute_binomial_logs(k, n, q)), k)


@validate(_check_successes, k=_as_successes, n=_as_trial_count, q=as_probability)
def binomial_log_pmf(k: Array, n: int, q: float) -> Array:
    """이항 확률 C(n, k) qᵏ(1 − q)ⁿ⁻ᵏ의 자연로그를 구한다.

    q는 한 번의 성공 확률이다.
    k는 0 이상 n 이하의 정수이고, n은 10⁹까지 받는다.

    >>> print(f"{binomial_log_pmf(0, 2000, 0.5):.2f}")
    -1386.29
    """
    return map_counts(lambda k: _compute_binomial_logs(k, n, q), k)


def _compute_binomial_logs(k: Array, n: int, q: float) -> Array:
    if q in (0, 1):  # The formula would give 0 * ln 0 = NaN.
        return np.where(k == n * q, 0.0, -np.inf)[()]
    log_ways = math.lgamma(n + 1) - map_floats(math.lgamma, k + 1)
    log_ways -= map_floats(math.lgamma, n - k + 1)
    return log_ways + (k * math.log(q) + (n - k) * math.log1p(-q))


@validate(x=_as_quantiles, mu=as_number, sigma=as_positive, suppress_warnings=True)
def gaussian_pdf(x: Array, mu: float = 0, sigma: float = 1) -> Array:
    """가우시안 밀도 exp(−z²/2) / (σ√(2π))를 구한다.

    z = (x − μ)/σ다. sigma는 분산이 아니라 표준편차다.

    >>> gaussian_pdf([0, 1]).round(4)
    array([0.3989, 0.242 ])
    """
    z = (x - mu) / sigma
    area = sigma * math.sqrt(2 * math.pi)
    return np.exp(-0.5 * z**2) / area


@validate(x=_as_quantiles, mu=as_number, sigma=as_positive, suppress_warnings=True)
def gaussian_log_pdf(x: Array, mu: float = 0, sigma: float = 1) -> Array:
    """가우시안 밀도의 자연로그 −z²/2 − ln σ − ½ ln 2π를 구한다.

    z = (x − μ)/σ다. sigma는 분산이 아니라 표준편차다.

    >>> gaussian_log_pdf([0, 100]).round(2).tolist()
    [-0.92, -5000.92]
    """
    return -0.5 * ((x - mu) / sigma) ** 2 - (math.log(sigma) + math.log(2 * math.pi) / 2)


@validate(x=_as_quantiles, mu=as_number, sigma=as_positive, suppress_warnings=True)
def gaussian_cdf(x: Array, mu: float = 0, sigma: float = 1) -> Array | float:
    """가우시안 분포의 누적 확률 P(X ≤ x) = Φ((x − μ)/σ)를 구한다.

    x는 ±∞여도 된다. sigma는 분산이 아니라 표준편차다.

    >>> round(gaussian_cdf(1) - gaussian_cdf(-1), 4)
    0.6827
    """
    p = compute_normal_cdf((x - mu) / sigma)
    return p if p.ndim else float(p)


def multivariate_gaussian_pdf(x: ArrayLike, mu: ArrayLike, cov: ArrayLike) -> Array:
    """다변량 가우시안 밀도 exp(−Δ²/2) / √((2π)ᵈ det Σ)를 구한다.

    Δ² = (x − μ)ᵀΣ⁻¹(x − μ)다. mu는 (d,), cov는 양의 정부호인 (d, d)다.
    x가 점 하나 (d,)이면 수 하나가, (n, d)이면 (n,)이 나온다.

    >>> multivariate_gaussian_pdf([[0, 0]], [0, 0], [[1, 0], [0, 1]]).round(4)
    array([0.1592])
    """
    return np.exp(multivariate_gaussian_log_pdf(x, mu, cov))


@validate(
    _check_covariance,
    _reshape_points,
    mu=(as_bounded_vector, "d"),
    cov=(_as_bounded_array, "dd"),
    x=(_as_bounded_array, "*d"),
)
def multivariate_gaussian_log_pdf(x: Array, mu: Array, cov: Array) -> Array:
    """다변량 가우시안 밀도의 자연로그를 구한다.

    −½(Δ² + ln det Σ + d ln 2π), Δ² = (x − μ)ᵀΣ⁻¹(x − μ).
    mu는 (d,), cov는 양의 정부호인 (d, d)다.
    x가 (d,)이면 수 하나가, (n, d)이면 (n,)이 나온다.

    >>> multivariate_gaussian_log_pdf([[0, 0]], [0, 0], [[1, 0], [0, 1]]).round(4)
    array([-1.8379])
    """
    a = subtract_row(x, mu).T
    delta2: Array = np.einsum("i...,i...->...", np.linalg.inv(cov) @ a, a)
    log_det = float(np.linalg.slogdet(cov).logabsdet)
    constant = len(mu) * math.log(2 * math.pi)
    return -0.5 * (delta2 + (log_det + constant))


@validate(
    _check_two_dimensions,
    _check_covariance,
    mu=(as_bounded_vector, "d"),
    cov=(_as_bounded_array, "dd"),
    radius=as_positive,
)
def gaussian_ellipse(mu: Array, cov: Array, radius: float = 1) -> Array:
    """등고선 (x − μ)ᵀΣ⁻¹(x − μ) = radius² 위의 점을 구한다.

    mu는 (2,), cov는 양의 정부호인 (2, 2)다.
    결과는 타원을 한 바퀴 도는 (101, 2)다.

    >>> gaussian_ellipse([0, 0], [[9, 0], [0, 1]]).max(axis=0)
    array([3., 1.])
    """
    t = np.linspace(0, 2 * np.pi, 101)
    circle = radius * np.column_stack([np.cos(t), np.sin(t)])
    lam, vectors = np.linalg.eigh(cov)
    # √λ배로 늘이고, 고유벡터 쪽으로 돌린다.
    ellipse: Array = (circle * np.sqrt(lam)) @ vectors.T
    return mu + ellipse
