"""Least squares with an intercept and an optional ridge penalty."""

import math

import numpy as np

from mlsuhak._linalg import center_columns, get_scales
from mlsuhak._validation import Array, check_overflow, get_maximum, get_minimum, sum_squares


@np.errstate(all="ignore")
def fit_linear_model(x: Array, y: Array, *, epsilon: float = 0, penalty_root: float = 0) -> Array:
    """Return the θ, intercept first, that minimizes ‖Xθ − y‖² + ‖`penalty_root` * slopes‖².

    Raises ValueError if θ is not unique, given that `x` has precision `epsilon`.
    """
    # Centering removes the intercept, to which a feature far from zero is nearly parallel.
    z, x_offset = center_columns(x)
    target, y_offset = center_columns(y)
    x_mean = x[0] + x_offset
    slopes = _solve_from_gram(z, target, penalty_root, x_mean, epsilon)
    if slopes is None:
        slopes = _solve_from_svd(z, target, penalty_root, x_mean, epsilon)
    theta = np.concatenate([[y[0] + y_offset - x_mean @ slopes], slopes])
    return check_overflow(theta + 0.0, "해")


def _estimate_input_error(z: Array, scaled_mean: Array, epsilon: float) -> float:
    """Return how far rounding in x can move a singular value of the centered, scaled `z`."""
    return epsilon * math.sqrt(len(z) * sum_squares(2 + np.abs(scaled_mean))) if epsilon else 0


def _solve_from_gram(
    z: Array, target: Array, penalty_root: float, x_mean: Array, epsilon: float
) -> Array | None:
    """Solve the normal equations, or return None: they square the range and condition number."""
    gram = z.T @ z
    gram.flat[:: len(gram) + 1] += penalty_root * penalty_root
    if not 1e-16 < get_minimum(gram.diagonal()) <= get_maximum(gram.diagonal()) < math.inf:
        return None
    scales = get_scales(np.sqrt(gram.diagonal() / len(z))[np.newaxis])[0]
    gram = gram / scales / scales[:, np.newaxis]
    eigenvalues = np.linalg.eigvalsh(gram)
    input_error = _estimate_input_error(z, x_mean / scales, epsilon)
    if eigenvalues[0] <= max(1e-2 * eigenvalues[-1], input_error * input_error):
        return None
    return np.asarray(np.linalg.solve(gram, z.T @ target / scales) / scales)


def _solve_from_svd(
    z: Array, target: Array, penalty_root: float, x_mean: Array, epsilon: float
) -> Array:
    """Solve the least-squares problem itself. `z` is scaled in place."""
    scales = get_scales(z)[0]
    if penalty_root:
        scales = np.where(z.any(axis=0), np.maximum(scales, penalty_root), penalty_root)
    z /= scales
    input_error = _estimate_input_error(z, x_mean / scales, epsilon)
    if penalty_root:
        z, target = np.vstack([z, np.diag(penalty_root / scales)]), np.pad(target, (0, len(scales)))
    slopes, _, _, sigma = np.linalg.lstsq(z, target)
    if len(z) <= z.shape[1] or sigma[-1] <= max(1e-11 * sigma[0], input_error):
        raise ValueError(
            "x: 절편의 열과 특징들이 선형종속이거나 거의 그래서 파라미터가 하나로 정해지지 "
            "않습니다. 값이 (거의) 일정한 특징이나 겹치는 특징이 있는지, "
            "샘플이 파라미터보다 적은지 확인하세요."
        )
    return np.asarray(slopes / scales)
