"""고윳값 분해, 특잇값 분해와 그 쓰임.

벡터의 부호는 어느 컴퓨터에서나 같도록 절댓값이 가장 큰 성분(여럿이면 맨 앞의 것)을 양수로 맞춘다.
고윳값이나 특잇값이 겹치면 그 벡터들은 원래 하나로 정해지지 않으므로 컴퓨터마다 다를 수 있다.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlsuhak._linalg import MIN_GRAM_RATIO, as_shifted_matrix, decompose_gram
from mlsuhak._validation import (
    EPSILON,
    Arguments,
    Array,
    as_count,
    as_matrix,
    as_square,
    get_epsilon,
    validate,
)

_ComplexArray = NDArray[np.complex128]

# Relative differences below this are rounding error.
_ROUNDING_TOLERANCE = 1e-9


def eigen(matrix: ArrayLike) -> tuple[Array, Array]:
    """Av = λv인 고윳값 λ와 고유벡터 v를 모두 구한다.

    matrix는 (n, n)이다. 고윳값 (n,)은 큰 것부터이고, 고유벡터 (n, n)은 길이가 1인 열들이다.
    실수 범위에서 고윳값 분해가 없으면 ValueError를 낸다.

    >>> values, vectors = eigen([[2, 1], [1, 2]])
    >>> values.round(6)
    array([3., 1.])
    >>> vectors.round(3)
    array([[ 0.707,  0.707],
           [ 0.707, -0.707]])
    """
    square, epsilon = _as_operator(matrix), get_epsilon(matrix)
    if _is_symmetric(square, epsilon):
        values, vectors = np.linalg.eigh(square)
    else:
        values, vectors = _decompose_nonsymmetric(square, epsilon)
    order = (-values).argsort(kind="stable")
    values, vectors = values[order], vectors[:, order]
    return values, vectors * _get_canonical_signs(vectors) + 0.0  # Turns -0.0 into 0.0.


def is_positive_definite(matrix: ArrayLike) -> bool:
    """대칭행렬이 양의 정부호인지, 곧 고윳값이 모두 양수인지 답한다.

    matrix는 (n, n)이다. 성분의 반올림 오차만으로 0이 될 수 있는 고윳값은 0으로 본다.

    >>> is_positive_definite([[1, 2], [2, 1]])
    False
    """
    return _passes_cholesky_test(_as_symmetric(matrix), get_epsilon(matrix))


def condition_number(matrix: ArrayLike) -> float:
    """양의 정부호 행렬의 조건수 λmax / λmin을 구한다.

    matrix는 (n, n)인 대칭행렬이다. 양의 정부호가 아니면 ValueError를 낸다.

    >>> round(condition_number([[2, 1], [1, 2]]), 6)
    3.0
    """
    symmetric, epsilon = _as_symmetric(matrix), get_epsilon(matrix)
    values = np.linalg.eigvalsh(symmetric)
    smallest, largest = float(values[0]), float(values[-1])
    if smallest > 1e6 * len(values) * epsilon * abs(largest):
        return largest / smallest
    if not _passes_cholesky_test(symmetric, epsilon):
        raise ValueError("matrix: 0이나 음수인 고윳값이 있습니다.")
    # With features in very different units, λmin is accurate only as 1/λmax of the inverse.
    return largest * float(np.linalg.eigvalsh(np.linalg.inv(symmetric))[-1])


@validate(matrix=as_matrix)
def svd(matrix: Array) -> tuple[Array, Array, Array]:
    """특잇값 분해 A = UΣVᵀ의 U, 특잇값 σ, Vᵀ를 구한다.

    matrix가 (n, d)이고 m = min(n, d)일 때 U는 (n, m), Vᵀ는 (m, d)이고, σ는 큰 것부터 (m,)이다.

    >>> u, sigma, vt = svd([[3, 0], [4, 5]])
    >>> sigma.round(6)
    array([6.708204, 2.236068])
    """
    if decomposition := decompose_gram(matrix):
        values, vectors = decomposition[0][::-1], decomposition[1][:, ::-1]
        if values[-1] > MIN_GRAM_RATIO * values[0]:
            sigma, vt = np.sqrt(values), (vectors * _get_canonical_signs(vectors)).T + 0.0
            return ((vt / sigma[:, np.newaxis]) @ matrix.T).T, sigma, vt
    u, sigma, vt = np.linalg.svd(matrix, full_matrices=False)
    signs = _get_canonical_signs(vt.T)
    u *= signs
    u += 0.0  # Turns -0.0 into 0.0.
    return u, sigma, (vt.T * signs).T + 0.0


def _check_rank(arguments: Arguments) -> None:
    name = "x" if hasattr(arguments, "x") else "matrix"
    shape = getattr(arguments, name).shape
    if arguments.k > min(shape):
        raise ValueError(
            f"k: {name}의 모양이 {shape}이므로 {min(shape)} 이하여야 하는데 {arguments.k}입니다."
        )


@validate(_check_rank, matrix=as_matrix, k=as_count)
def low_rank(matrix: Array, k: int) -> Array:
    """랭크가 k 이하인 가장 가까운 행렬 σ₁u₁v₁ᵀ + … + σₖuₖvₖᵀ를 구한다.

    matrix와 결과는 (n, d)이고, k는 1 이상 min(n, d) 이하다.
    가까운 정도는 프로베니우스 노름으로 잰다.

    >>> low_rank([[3, 0], [4, 5]], 1).round(6)
    array([[1.5, 1.5],
           [4.5, 4.5]])
    """
    u, sigma, vt = svd(matrix)
    nearest: Array = (u[:, :k] * sigma[:k]) @ vt[:k]
    return nearest


@validate(_check_rank, x=as_shifted_matrix, k=as_count)
def pca(x: Array, k: int) -> tuple[Array, Array, Array]:
    """데이터가 가장 넓게 퍼진 k개 방향과 그 방향의 분산 σ²/n, 샘플들의 새 좌표를 구한다.

    x는 (n, d)이다. 방향은 (d, k)의 열들, 분산은 (k,), 좌표는 (n, k)이다.
    σ는 평균을 뺀 x의 특잇값이고, k는 1 이상 min(n, d) 이하다.
    분산은 n으로 나눈다(scikit-learn은 n − 1로 나눈다).

    >>> directions, variances, z = pca([[0, 0], [6, 8]], 1)
    >>> directions.ravel(), variances.round(6), z.ravel()
    (array([0.6, 0.8]), array([25.]), array([-5.,  5.]))
    """
    centered = x - x.mean(axis=0)
    _, sigma, vt = svd(centered)
    directions = vt[:k].T
    variances = sigma[:k] ** 2 / len(x)
    return directions, variances, centered @ directions


def _get_canonical_signs(vectors: Array) -> Array:
    """Return each column's sign factor. Rounding error does not break ties between components."""
    magnitudes = np.abs(vectors)
    rows = (magnitudes >= magnitudes.max(axis=0) * (1 - _ROUNDING_TOLERANCE)).argmax(axis=0)
    signs: Array = np.sign(vectors[rows, np.arange(len(rows))])
    return signs


def _as_operator(values: Any) -> Array:
    """Convert to (n, n). A DataFrame with the same labels on both axes gets them in one order."""
    matrix = as_square(values, "matrix")
    if hasattr(values, "columns") and values.index.is_unique and values.columns.is_unique:
        order = values.columns.get_indexer(values.index)
        if order.min() >= 0:
            return matrix[:, order]
    return matrix


def _as_symmetric(values: ArrayLike) -> Array:
    matrix = _as_operator(values)
    if not _is_symmetric(matrix, get_epsilon(values)):
        raise ValueError("matrix: 대칭행렬이어야 하는데 전치한 것과 다릅니다.")
    return matrix


def _is_symmetric(matrix: Array, epsilon: float) -> bool:
    if not np.count_nonzero(matrix != matrix.T):
        return True
    # Each entry has its own scale, so that a large one cannot hide asymmetry among small ones.
    roots = np.sqrt(np.abs(matrix.diagonal()))
    scales = np.abs(matrix) + np.outer(roots, roots)
    tolerance = max(_ROUNDING_TOLERANCE, 4 * epsilon)
    return bool((np.abs(matrix - matrix.T) <= tolerance * scales).all())


def _passes_cholesky_test(matrix: Array, epsilon: float) -> bool:
    """Return whether `matrix` has a Cholesky factor with its diagonal reduced by rounding error."""
    reduced = matrix.copy()
    margin = min(0.5, len(matrix) * max(epsilon, 8 * EPSILON))
    reduced.ravel()[:: len(matrix) + 1] *= 1 - margin
    try:
        # The transpose is column-major, as LAPACK needs. Overflow gives NaN, not an error.
        return bool(np.linalg.cholesky(reduced.T)[-1, -1] > 0)
    except np.linalg.LinAlgError:
        return False


@np.errstate(all="ignore")
def _decompose_nonsymmetric(matrix: Array, epsilon: float) -> tuple[Array, Array]:
    # For a defective matrix, NumPy returns vectors that differ by about sqrt(epsilon).
    max_condition = max(10, 0.015 / epsilon**0.5)
    values, vectors = np.linalg.eig(matrix)
    is_ill_conditioned = not np.linalg.cond(vectors) < max_condition
    if is_ill_conditioned:
        values, vectors = _separate_repeated_eigenvectors(matrix, values, vectors)
    errors = _estimate_eigenvalue_errors(matrix, values, vectors, epsilon)
    # Nearly parallel vectors are valid if their eigenvalues are distinct beyond those errors.
    is_distinct = np.abs(values[:, np.newaxis] - values) > errors[:, np.newaxis] + errors
    if is_ill_conditioned and not all(
        np.linalg.cond(vectors[:, cluster]) < max_condition
        for cluster in np.unique(~is_distinct, axis=0)
    ):
        raise ValueError(
            "matrix: 선형독립인 고유벡터가 모자라거나 거의 나란해서 고윳값 분해를 할 수 없습니다."
        )
    if (np.abs(values.imag) > errors).any():
        raise ValueError("matrix: 고윳값이 복소수여서 실수 범위의 고윳값 분해가 없습니다.")
    # If rounding made a repeated eigenvalue a conjugate pair, both parts are eigenvectors.
    real = np.where(values.imag < 0, vectors.imag, vectors.real)
    return values.real, real / np.linalg.norm(real, axis=0)


def _estimate_eigenvalue_errors(
    matrix: Array, values: _ComplexArray, vectors: _ComplexArray, epsilon: float
) -> Array:
    """Return ten times the first-order bound on each eigenvalue's error."""
    try:
        left_vectors = np.linalg.inv(vectors)
    except np.linalg.LinAlgError:
        return np.full(len(values), np.inf)
    residuals = np.abs(matrix @ vectors - vectors * values)
    residuals += max(epsilon, 1e-14) * np.abs(matrix) @ np.abs(vectors)
    errors: Array = 10 * np.vecdot(np.abs(left_vectors), residuals.T)
    return errors


def _separate_repeated_eigenvectors(
    matrix: Array, values: _ComplexArray, vectors: _ComplexArray
) -> tuple[_ComplexArray, _ComplexArray]:
    """Take a repeated eigenvalue's vectors from the null space of A − λI.

    `np.linalg.eig` can return parallel vectors even where independent ones exist.
    """
    values, vectors = values.copy(), vectors.copy()
    tolerance = 1e-13 * np.abs(matrix).sum(axis=0).max()
    for index, value in enumerate(values.copy()):
        repeats = np.flatnonzero(np.abs(values - value) <= tolerance)
        if len(repeats) > 1 and repeats[0] == index:
            _, sigma, vt = np.linalg.svd(matrix - value.real * np.eye(len(matrix)))
            if sigma[-len(repeats)] <= tolerance:
                values[repeats], vectors[:, repeats] = value.real, vt[-len(repeats) :].T
    return values, vectors
