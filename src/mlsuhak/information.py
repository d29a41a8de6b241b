"""자기 정보, 엔트로피, 교차 엔트로피와 KL 다이버전스.

단위는 로그의 밑 base가 정한다. 기본값 2는 비트이고, ``np.e``를 주면 내트다.
``scipy.stats.entropy``와 scikit-learn의 ``log_loss``는 내트를 쓴다.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import (
    SUM_TOLERANCE,
    Array,
    as_distribution,
    as_number,
    as_positive,
    as_reals,
    as_values,
    check_probabilities,
    get_minimum,
    validate,
)


def _as_base(value: object, name: str) -> float:
    base = as_number(value, name)
    if base <= 1:
        raise ValueError(f"{name}: 로그의 밑은 1보다 커야 하는데 {value!r}입니다.")
    return base


def _as_probabilities(values: ArrayLike, name: str) -> Array:
    return check_probabilities(as_values(values, name, as_reals), name, SUM_TOLERANCE)


def _normalize_result(information: Array) -> Array | float:
    """Turn -0.0 into 0.0, and a NumPy scalar into a float."""
    information += 0.0
    return information if information.ndim else float(information)


@validate(p=_as_probabilities, base=_as_base, result=_normalize_result, suppress_warnings=True)
def self_information(p: Array, *, base: float = 2) -> Array | float:
    """자기 정보 log(1/p) = −log p를 구한다.

    p는 확률 하나이거나 (n,)이고, p = 0이면 무한대다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> self_information(1 / 8)
    3.0
    >>> self_information([1, 0.5, 0])
    array([ 0.,  1., inf])
    """
    return -np.log2(p) / math.log2(base)


@validate(p=as_distribution, base=_as_base)
def entropy(p: Array, *, base: float = 2) -> float:
    """엔트로피 H(P) = Σ pᵢ log(1/pᵢ)를 구한다.

    p는 합이 1인 (k,)이다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> entropy([0.5, 0.25, 0.25, 0])
    1.5
    """
    p = p[p > 0]  # 0 × log 0은 0으로 친다.
    return float(np.sum(p * self_information(p, base=base)))


@validate(sigma=as_positive, base=_as_base)
def gaussian_entropy(*, sigma: float, base: float = 2) -> float:
    """가우시안 분포의 미분 엔트로피 ½ log(2πeσ²)을 구한다.

    sigma는 분산이 아니라 표준편차다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> round(gaussian_entropy(sigma=1), 6)
    2.047096
    """
    bits = math.log2(2 * math.pi * math.e) / 2 + math.log2(sigma)
    return bits / math.log2(base)


@validate(p=(as_distribution, "n"), q=(as_distribution, "n"), base=_as_base)
def cross_entropy(p: Array, q: Array, *, base: float = 2) -> float:
    """교차 엔트로피 H(P, Q) = Σ pᵢ log(1/qᵢ)를 구한다.

    실제 분포 p와 모델의 분포 q는 합이 1인 (k,)이다.
    pᵢ > 0인데 qᵢ = 0인 곳이 있으면 무한대다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> cross_entropy([0.5, 0.5, 0], [0.5, 0.25, 0.25])
    1.5
    """
    p, q = p[p > 0], q[p > 0]  # 0 × log 0은 0으로 친다.
    return float(np.sum(p * self_information(q, base=base)))


@validate(p=(as_distribution, "n"), q=(as_distribution, "n"), base=_as_base, suppress_warnings=True)
def kl_divergence(p: Array, q: Array, *, base: float = 2) -> float:
    """KL(P ‖ Q) = Σ pᵢ log(pᵢ/qᵢ)를 구한다.

    실제 분포 p와 모델의 분포 q는 합이 1인 (k,)이다.
    pᵢ > 0인데 qᵢ = 0인 곳이 있으면 무한대다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> kl_divergence([1, 0], [0.5, 0.5])
    1.0
    >>> kl_divergence([0.5, 0.5], [1, 0])
    inf
    """
    return _average_divergences(1.0, p, q) / math.log2(base)


def _average_divergences(weights: Array | float, rows: Array, q: Array) -> float:
    """Return the weighted sum of KL(row ‖ q) in bits. The caller suppresses NumPy's warnings."""
    if get_minimum(q) > 1e-300:  # No ratio overflows.
        logs = rows / q
        np.log2(np.maximum(logs, 1e-300, out=logs), out=logs)  # The floor makes 0 * log 0 zero.
    else:
        logs = np.log2(rows) - np.log2(q)
    bits = float(np.dot(weights, np.vecdot(rows, logs)))
    if 1e-2 < bits < math.inf:
        return bits
    # The terms cancel, or q has a zero. No term of Σ (p ln(p/q) − p + q) is negative.
    p, q = rows / rows.sum(axis=-1, keepdims=True), q / q.sum()
    change = (q - p) / p
    log_ratio = np.where(np.abs(change) < 0.5, np.log1p(change), np.log(q) - np.log(p))
    terms = np.where(p > 0, (q - p) - p * log_ratio, q)
    return max(0.0, float(np.dot(weights, terms.sum(axis=-1)))) / math.log(2)
