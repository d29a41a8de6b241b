"""제약이 있는 이차함수의 최소점과 라그랑주 승수."""

import math

import numpy as np

from mlsuhak._linalg import get_scales
from mlsuhak._validation import (
    Arguments,
    Array,
    as_number,
    as_square,
    as_vector,
    check_overflow,
    validate,
)
from mlsuhak.decompositions import is_positive_definite


def _check_problem(arguments: Arguments) -> None:
    if not is_positive_definite(arguments.originals["matrix"]):
        raise ValueError("matrix: 양의 정부호여야 합니다.")
    if not arguments.c.any():
        raise ValueError("c: 영벡터이면 theta에 대한 제약이 되지 않습니다.")
    # Definiteness bounds the ratio of cᵀA⁻¹c to this estimate, so only extremes need a solve.
    matrix, c = arguments.matrix, arguments.c
    if not 1e-250 < c @ (c / matrix.diagonal()) < 1e250:
        denominator = c @ np.linalg.solve(matrix, c)
        check_overflow(np.array([denominator, 1 / denominator]), "c")


def _check_solution(solution: tuple[Array, float]) -> tuple[Array, float]:
    check_overflow(np.append(*solution), "최소점과 승수")
    return solution


@validate(
    _check_problem,
    result=_check_solution,
    suppress_warnings=True,
    matrix=(as_square, "nn"),
    b=(as_vector, "n"),
    c=(as_vector, "n"),
    d=as_number,
)
def minimize_quadratic(matrix: Array, b: Array, c: Array, d: float) -> tuple[Array, float]:
    """cᵀθ = d인 θ 가운데 ½θᵀAθ + bᵀθ의 최소점과 그 승수 λ를 구한다.

    matrix는 양의 정부호인 (n, n) 대칭행렬 A이고, b와 c는 (n,), d는 수다.
    λ의 부호는 라그랑주 함수가 ½θᵀAθ + bᵀθ + λ(cᵀθ − d)일 때의 것이다.

    >>> minimize_quadratic([[2, 0], [0, 2]], [0, 0], [-1, -1], -1)
    (array([0.5, 0.5]), 1.0)
    """
    # The units in which A has a diagonal near 1 and c a largest magnitude near 1/4.
    scales = get_scales(np.sqrt(matrix.diagonal())[np.newaxis])[0]
    c_scale = 4 * float(get_scales(c / scales)[0])
    c, d = c / c_scale, d / c_scale
    k = int(np.abs(c / scales).argmax())
    # Lagrange's conditions as one system. The unconstrained minimum can be far larger than the
    # solution, so the formula that starts from it cancels.
    system = np.zeros((len(c) + 1, len(c) + 1), order="F")
    np.divide(matrix, scales, out=system[:-1, :-1].T)
    system[-1, :-1] = system[:-1, -1] = c / scales
    system[:-1, :-1] /= scales
    right_side = np.append(-_eliminate_component(b / scales, system[-1, :-1], k), d)
    solution = np.linalg.solve(system, right_side)
    theta = solution[:-1] / scales
    theta[k] = 0  # The constraint gives θₖ without the rounding error of the unconstrained θⱼ.
    theta[k] = (d - c @ theta) / c[k]
    return theta + 0.0, float((solution[-1] - b[k] / c[k]) / c_scale)


def _eliminate_component(b: Array, c: Array, k: int) -> Array:
    """Return b − (bₖ/cₖ)c to full relative precision. The subtracted term changes only λ."""
    b_k, c_k = float(b[k]), float(c[k])
    # Kahan's 2 × 2 determinant: the second fma is the rounding error of the product bₖcⱼ.
    determinants = [
        math.fma(b_j, c_k, -b_k * c_j) - math.fma(b_k, c_j, -b_k * c_j)
        for b_j, c_j in zip(b.tolist(), c.tolist(), strict=True)
    ]
    return np.array(determinants) / c_k
