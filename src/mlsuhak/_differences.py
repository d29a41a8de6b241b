"""Central differences, with a search for a step at which the estimate can be trusted."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import EPSILON, Array, as_array, as_reals, get_epsilon

DEFAULT_STEP = 1e-5
# Irrational, so that consecutive steps cannot both be multiples of a function's period.
_STEP_RATIO = np.e**2
_MAX_ENLARGEMENTS = 6
_TARGET_RELATIVE_ERROR = 1e-6
_MAX_RELATIVE_ERROR = 1e-3
# A slope that has no correct digit counts as zero if it and its error are below this.
_ZERO_TOLERANCE = 1e-8


class _Difference(NamedTuple):
    slope: Array
    slope_jump: Array  # Half of the right slope minus the left slope.
    rounding_error: Array

    @property
    def scale(self) -> Array:
        """The larger magnitude of the one-sided slopes, to which an error is compared."""
        return abs(self.slope) + abs(self.slope_jump)


def _estimate_error(coarse: _Difference, fine: _Difference) -> Array:
    """Return the error of `coarse.slope`."""
    # Where f is smooth the jump shrinks with the step. At a corner or a spike it does not.
    error = np.maximum(0, abs(fine.slope_jump) - abs(coarse.slope_jump) / 2)
    error += abs(coarse.slope - fine.slope) + coarse.rounding_error
    return error


class Differentiator:
    """Estimates the partial derivatives of `f` at `theta`, for every output of `f` at once."""

    def __init__(self, f: Callable[[Array], ArrayLike], theta: Array, h: float) -> None:
        self._f, self._theta, self._h = f, theta, h
        if h == DEFAULT_STEP:
            value = f(theta.copy())
            self._center, self._epsilon = as_array(value, "f의 값").copy(), get_epsilon(value)

    def estimate_partial(self, index: int) -> Array:
        """Return ∂f/∂θ[index]. Only the default step is checked and adjusted."""
        step = self._h * max(1, abs(self._theta[index]))
        if self._h == DEFAULT_STEP:
            return self._estimate_checked(index, step)
        ahead, behind = (as_array(self._evaluate(index, s), "f의 값") for s in (step, -step))
        return (ahead - behind) / float(2 * step)

    def _evaluate(self, index: int, offset: float, outputs: Any = ()) -> Array:
        """Return the elements of f that the index `outputs` selects."""
        point = self._theta.copy()
        point[index] += offset
        values: Array = as_reals(self._f(point), "f의 값")[outputs]
        return values.copy() if values.ndim else values  # f may reuse its output buffer.

    def _evaluate_offsets(self, index: int, offsets: list[float], outputs: Any = ()) -> list[Array]:
        """Evaluate f at each offset. All are NaN if one leaves the domain of f."""
        try:
            return [self._evaluate(index, offset, outputs) for offset in offsets]
        except (ValueError, ArithmeticError):
            return [self._center[outputs] * np.nan] * len(offsets)

    def _round_step(self, index: int, step: float) -> float:
        return float((self._theta[index] + step) - self._theta[index])

    def _compute_difference(self, index: int, step: float, outputs: Any = ()) -> _Difference:
        step, center = self._round_step(index, step), self._center[outputs]
        ahead, behind = self._evaluate_offsets(index, [step, -step], outputs)
        return _Difference(
            (ahead - behind) / (2 * step),
            ((ahead - center) + (behind - center)) / (2 * step),
            (abs(ahead) + abs(behind)) * (self._epsilon / (2 * step)),
        )

    def _iter_estimates(
        self, index: int, step: float, outputs: Any, first: _Difference
    ) -> Iterator[tuple[_Difference, Array]]:
        """Yield differences with their errors: at ever smaller steps, then at ever larger ones."""
        min_step = 16 * EPSILON * (abs(self._theta[index]) or EPSILON)
        coarse, fine = first, self._compute_difference(index, step / _STEP_RATIO, outputs)
        is_exhausted = np.full(first.slope.shape, False)
        for exponent in count(2):
            yield coarse, (error := _estimate_error(coarse, fine))
            # Smaller steps cannot help once rounding exceeds the slope, or a trusted error.
            is_exhausted |= (error <= fine.rounding_error) & (
                error <= _MAX_RELATIVE_ERROR * coarse.scale
            )
            fine_step = step * _STEP_RATIO**-exponent
            if (
                fine_step <= min_step
                or (is_exhausted | (coarse.rounding_error >= coarse.scale)).all()
            ):
                break
            coarse, fine = fine, self._compute_difference(index, fine_step, outputs)
        fine = first
        for exponent in range(1, _MAX_ENLARGEMENTS + 1):
            coarse = self._compute_difference(index, step * _STEP_RATIO**exponent, outputs)
            yield coarse, _estimate_error(coarse, fine)
            fine = coarse

    @np.errstate(all="ignore")
    def _estimate_checked(self, index: int, step: float) -> Array:
        """Estimate every output at `step`, then search other steps for those that fail."""
        first = self._compute_difference(index, step)
        # The central difference is the slope of the parabola through three values of f. A fourth
        # value between them deviates from that parabola by the slope's error times its offset.
        offset = self._round_step(index, step / _STEP_RATIO)
        (inner,) = self._evaluate_offsets(index, [offset])
        error = abs((inner - self._center) / offset - first.slope - first.slope_jump / _STEP_RATIO)
        is_pending = ~((error + first.rounding_error) / first.scale <= _TARGET_RELATIVE_ERROR)
        if not np.count_nonzero(is_pending):
            return first.slope
        outputs = is_pending.nonzero() if is_pending.ndim else ()
        pending = _Difference(*(field[outputs] for field in first))
        slopes = np.array(first.slope)
        estimates = self._iter_estimates(index, step, outputs, pending)
        slopes[outputs] = self._select_slopes(index, estimates, pending.slope.shape)
        return slopes[()]

    def _select_slopes(
        self, index: int, estimates: Iterator[tuple[_Difference, Array]], shape: tuple[int, ...]
    ) -> Array:
        """Return each output's first slope within the target error, or else its best."""
        best_slope, best_error = np.zeros(shape), np.full(shape, np.inf)
        is_zero, is_constant = np.full(shape, False), np.full(shape, True)
        for coarse, error in estimates:
            scale = coarse.scale
            is_better = (error / scale < best_error) & (best_error > _TARGET_RELATIVE_ERROR)
            best_slope = np.where(is_better, coarse.slope, best_slope)
            best_error = np.where(is_better, error / scale, best_error)
            if (best_error <= _TARGET_RELATIVE_ERROR).all():
                return best_slope
            is_zero = is_zero | (abs(coarse.slope) + error <= _ZERO_TOLERANCE)
            is_constant = is_constant & (scale == 0)
        is_trusted = best_error <= _MAX_RELATIVE_ERROR
        if not (is_trusted | is_zero | is_constant).all():
            raise ValueError(
                f"f: theta[{index}] = {self._theta[index]:g}에서 수치 미분을 믿을 수 없습니다. "
                "간격을 바꿀 때마다 기울기가 달라집니다. 그 점에서 f가 꺾이거나 끊어지는지, "
                "f의 값에 견주어 변화가 너무 작은지 확인하세요."
            )
        return np.where(is_trusted, best_slope, 0.0)
