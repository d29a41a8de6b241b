"""그람–슈미트 과정으로 구하는 정규직교 기저와 QR 분해."""

import numpy as np

from mlsuhak._linalg import compute_rank, copy_column_major, scale_columns
from mlsuhak._validation import Arguments, Array, as_bounded_matrix, get_epsilon, validate
from mlsuhak.vectors import norm


def _check_columns_independent(arguments: Arguments) -> None:
    """Check that `matrix` has full column rank at the input's precision, whatever its units."""
    matrix = arguments.matrix = copy_column_major(arguments.matrix)
    epsilon = get_epsilon(arguments.originals["matrix"])
    if compute_rank(scale_columns(matrix), epsilon) < matrix.shape[1]:
        raise ValueError("matrix: 열들이 선형종속이거나 거의 그래서 직교화할 수 없습니다.")


@validate(_check_columns_independent, matrix=as_bounded_matrix)
def gram_schmidt(matrix: Array) -> tuple[Array, Array]:
    """열들을 차례로 직교화하여 A = QR인 Q와 R을 구한다.

    matrix는 열들이 선형독립인 (n, d)이다.
    Q는 열들이 정규직교인 (n, d), R은 상삼각행렬 (d, d)이다.

    >>> q, r = gram_schmidt([[3, 1], [4, 3]])
    >>> r.round(6)
    array([[5., 3.],
           [0., 1.]])
    """
    q = np.zeros_like(matrix)
    for k, a in enumerate(matrix.T):
        known = q[:, :k]  # 앞서 만든 열들
        v = a - known @ (known.T @ a)  # 사영을 뺀다.
        v -= known @ (known.T @ v)  # 남은 오차도 뺀다.
        q[:, k] = v / norm(v)
    return q, np.triu(q.T @ matrix)
