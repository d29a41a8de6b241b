"""소프트맥스와, 점수에서 바로 구하는 교차 엔트로피 손실과 그 그래디언트."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlsuhak._linalg import copy_column_major, order_by_long_axis
from mlsuhak._validation import (
    Arguments,
    Array,
    as_bounded_matrix,
    as_count_vector,
    as_reals,
    check_counts,
    check_finite,
    reshape_matrix,
    sum_squares,
    validate,
)


def _as_scores(values: ArrayLike, name: str) -> Array:
    """Convert to (n, K), or to (K,) if `values` is a vector or a single column."""
    scores = reshape_matrix(as_reals(values, name), name)
    scores = scores[:, 0] if scores.shape[1] == 1 else scores
    if not sum_squares(scores) < np.inf:  # -inf masks a class, but each row needs a finite score.
        check_finite(scores.max(axis=-1, keepdims=True), name)
    return order_by_long_axis(scores)


def _convert_class_indices(arguments: Arguments) -> None:
    """Check that `y` holds column indices of `z`, and convert it to integers."""
    class_count = arguments.z.shape[1]
    if class_count < 2:
        raise ValueError(
            "z: 모양이 (n, K)이고 열이 둘 이상이어야 합니다. 샘플 하나는 [z]로 넘기세요."
        )
    arguments.y = check_counts(arguments.y, "y", class_count - 1).astype(np.intp, copy=False)


@validate(z=_as_scores, suppress_warnings=True)  # z - top may overflow to -inf, whose exp is 0.
def softmax(z: Array) -> Array:
    """점수를 확률 exp(zₖ) / Σ exp(zⱼ)로 바꾼다.

    z는 (K,)이거나, 한 행이 한 샘플인 (n, K)다.

    >>> softmax([2, 1, 0]).round(6)
    array([0.665241, 0.244728, 0.090031])
    """
    top = z.max(axis=-1, keepdims=True)
    e = np.exp(z - top)
    p: Array = e / e.sum(axis=-1, keepdims=True)
    return p


@validate(_convert_class_indices, z=(as_bounded_matrix, "nk"), y=(as_count_vector, "n"))
def softmax_loss(z: Array, y: NDArray[np.intp]) -> float:
    """점수에서 교차 엔트로피의 평균(내트)을 구한다.

    z는 (n, K)인 점수, y는 정답인 열의 번호(0부터)를 담은 (n,)이다.

    >>> round(softmax_loss([[2, 1, 0]], [0]), 6)
    0.407606
    """
    _, others, gaps = _exponentiate_scores(z, y)
    # Where the correct class has the top score, its term is exactly 1 and log1p keeps the rest.
    return float(np.mean(np.log1p(others + (np.exp(gaps) - 1)) - gaps))


@validate(_convert_class_indices, z=(as_bounded_matrix, "nk"), y=(as_count_vector, "n"))
def softmax_gradient(z: Array, y: NDArray[np.intp]) -> Array:
    """``softmax_loss``를 점수 z로 미분한 (P − Y) / n을 구한다.

    P는 확률, Y는 원-핫 정답이고 결과의 모양은 z와 같다.

    >>> softmax_gradient([[2, 1, 0]], [0]).round(3)
    array([[-0.335,  0.245,  0.09 ]])
    """
    error, others, gaps = _exponentiate_scores(z, y)
    error[np.arange(len(y)), y] = 0.0 - others  # p − 1 would cancel where p is near 1.
    error /= ((others + np.exp(gaps)) * len(y))[:, np.newaxis]
    return error


def _exponentiate_scores(z: Array, y: NDArray[np.intp]) -> tuple[Array, Array, Array]:
    """Return exp(z − top) with 0 for class `y`, its row sums, and z − top for class `y`."""
    terms = copy_column_major(z) if len(z) > z.shape[1] else z.copy()  # Long inner loops.
    terms -= terms.max(axis=1, keepdims=True)
    correct = np.arange(len(y)), y
    gaps = terms[correct]
    np.exp(terms, out=terms)
    terms[correct] = 0
    return terms, terms.sum(axis=1), gaps
