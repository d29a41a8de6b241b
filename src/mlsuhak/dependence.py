"""조건부 엔트로피, 상호 정보량과 퍼플렉시티.

결합확률의 표에서 행은 X의 값이고 열은 Y의 값이다.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._special import sum_logs
from mlsuhak._validation import (
    SUM_TOLERANCE,
    Array,
    as_real_vector,
    check_probabilities,
    validate,
)
from mlsuhak.information import _as_base, _average_divergences
from mlsuhak.probability import _as_joint


def _as_nonzero_rows(values: ArrayLike, name: str) -> Array:
    """Convert a joint distribution, remove its all-zero rows, and correct its sum to 1."""
    joint = _as_joint(values, name)
    p_x = joint.sum(axis=1)
    rows: Array = joint if p_x.all() else joint[p_x > 0]
    total = float(p_x.sum())
    return rows if abs(total - 1) < 1e-15 else rows / total


def _as_probability_vector(values: ArrayLike, name: str) -> Array:
    return check_probabilities(as_real_vector(values, name), name, SUM_TOLERANCE)


@validate(joint=_as_nonzero_rows, base=_as_base)
def conditional_entropy(joint: Array, *, base: float = 2) -> float:
    """조건부 엔트로피 H(Y | X) = Σ P(x) H(Y | x)를 구한다.

    joint는 합이 1인 (k, m)이고, 조건은 행이다. 확률이 0인 행은 뺀다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> conditional_entropy([[0.5, 0], [0.25, 0.25]])
    0.5
    """
    # Σ P(x, y) log(1 / P(y | x)) for all rows at once. A zero stays in `logs`: 0 * log 0 is 0.
    logs = joint / joint.sum(axis=1, keepdims=True)
    np.log2(logs, out=logs, where=logs > 0)
    return 0.0 - float(np.vecdot(joint, logs).sum()) / math.log2(base)


@validate(joint=_as_nonzero_rows, base=_as_base, suppress_warnings=True)
def mutual_information(joint: Array, *, base: float = 2) -> float:
    """상호 정보량 I(X; Y) = Σ P(x) KL(P(y | x) ‖ P(y))를 구한다.

    joint는 합이 1인 (k, m)이다. 확률이 0인 행은 뺀다.
    단위는 비트이고, base=np.e이면 내트다.

    >>> mutual_information([[0.5, 0], [0, 0.5]])
    1.0
    """
    p_x, p_y = joint.sum(axis=1), joint.sum(axis=0)
    rows = joint / p_x[:, np.newaxis]
    return _average_divergences(p_x, rows, p_y) / math.log2(base)


@validate(q=_as_probability_vector, suppress_warnings=True)
def perplexity(q: Array) -> float:
    """퍼플렉시티 exp(−(1/n) Σ ln qᵢ)를 구한다.

    q는 모델이 각 샘플의 정답에 준 확률 (n,)이므로 합이 1일 필요가 없다.
    0이 하나라도 있으면 무한대다.

    >>> round(perplexity([0.5, 0.125]), 6)
    4.0
    """
    return float(np.exp(-sum_logs(q) / len(q)))
