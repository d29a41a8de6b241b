"""서로 독립인 관측값들의 로그 우도. 모두 자연로그이고, 일어날 수 없는 데이터에는 −∞다."""

import numpy as np

from mlsuhak._validation import (
    Array,
    as_count_vector,
    as_distribution,
    as_number,
    as_positive,
    as_real_vector,
    check_counts,
    check_finite,
    get_minimum,
    sum_squares,
    validate,
)
from mlsuhak.distributions import bernoulli_log_pmf, gaussian_log_pdf


@validate(x=as_count_vector)
def bernoulli_log_likelihood(x: Array, q: float) -> float:
    """동전의 로그 우도 Σ ln P(xᵢ | q)를 구한다.

    x는 0이나 1인 (n,), q는 1이 나올 확률이다. 0 · ln 0은 0으로 친다.

    >>> round(bernoulli_log_likelihood([1, 1, 1, 0, 0], 0.6), 6)
    -3.365058
    """
    success_count = float(check_counts(x, "x", maximum=1).sum())
    counts = len(x) - success_count, success_count
    logs = bernoulli_log_pmf(np.arange(2.0), q).tolist()
    return float(sum(count * log for count, log in zip(counts, logs, strict=True) if count))


@validate(counts=(as_count_vector, "n"), q=(as_distribution, "n"), suppress_warnings=True)
def categorical_log_likelihood(counts: Array, q: Array) -> float:
    """카테고리 분포의 로그 우도 Σ nᵢ ln qᵢ를 구한다.

    counts는 종류마다 나온 횟수, q는 합이 1인 확률이고 모두 (k,)이다.
    nᵢ는 counts의 성분이다. 나온 순서의 가짓수는 곱하지 않는다.

    >>> round(categorical_log_likelihood([3, 2, 0], [0.6, 0.4, 0]), 6)
    -3.365058
    """
    check_counts(counts, "counts")
    if get_minimum(q) == 0:
        q = np.where(counts > 0, q, 1)  # 0 * ln 0 counts as 0.
    return float(counts @ np.log(q))


@validate(x=as_real_vector, mu=as_number, sigma=as_positive, suppress_warnings=True)
def gaussian_log_likelihood(x: Array, mu: float, sigma: float) -> float:
    """가우시안 분포의 로그 우도 Σ ln p(xᵢ | μ, σ)를 구한다.

    x는 (n,)이고, sigma는 분산이 아니라 표준편차다.

    >>> round(gaussian_log_likelihood([-1, 1], 0, 1), 6)
    -2.837877
    """
    if 1e-200 < (squares := sum_squares(x - mu)) < 1e200:  # This also shows that x is finite.
        squared_scores = squares / sigma / sigma
    else:
        squared_scores = sum_squares((check_finite(x, "x") - mu) / sigma)
    return len(x) * float(gaussian_log_pdf(mu, mu, sigma)) - squared_scores / 2
