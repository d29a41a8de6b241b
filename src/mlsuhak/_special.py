"""Special functions that `math` has for one value and NumPy lacks for arrays."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from mlsuhak._validation import BLOCK_SIZE, Array, get_maximum, get_minimum, iter_row_slices

# Outside this range, the standard normal CDF rounds to 0 or 1.
_MIN_Z, _MAX_Z = -39, 9
_GRID_STEP = 2**-11
_FACTOR_COUNT = 16


def map_floats(function: Callable[[float], float], values: Array) -> Array:
    """Apply a function from `math` to each of `values`."""
    results = np.fromiter(map(function, values.ravel().tolist()), np.float64, values.size)
    return results.reshape(values.shape)


def map_counts(function: Callable[[Array], Array], counts: Array) -> Array:
    """Apply an elementwise `function` to integer-valued `counts`, once for each repeated value."""
    low, high = int(get_minimum(counts)), int(get_maximum(counts))
    if high - low + 1 >= counts.size:
        return function(counts.astype(np.float64, copy=False))
    indices = (counts - low if low else counts).astype(np.intp, copy=False)
    return function(np.arange(low, high + 1, dtype=np.float64)).take(indices)


def sum_logs(probabilities: Array) -> float:
    """Return Σ ln p. For many values, one logarithm serves the product of several."""
    if len(probabilities) > BLOCK_SIZE:
        end = len(probabilities) - len(probabilities) % _FACTOR_COUNT
        products = probabilities[:end].reshape(_FACTOR_COUNT, -1).prod(axis=0)
        if get_minimum(products) > 1e-300:  # No product has underflowed.
            probabilities = np.append(products, probabilities[end:])
    return float(np.log(probabilities).sum())


def compute_normal_cdf(z: Array) -> Array:
    """Return Φ(z), with its relative precision kept in the left tail."""
    if z.size <= BLOCK_SIZE:
        return _compute_cdf_from_erfc(z)
    return np.concatenate([_compute_cdf_from_table(z[rows]) for rows in iter_row_slices(z)])


def _compute_cdf_from_table(z: Array) -> Array:
    # Φ at the nearest grid point, plus the integral of the density from there to z. The midpoint
    # rule with its second-derivative term has a relative error under 1e-13.
    z = z.clip(_MIN_Z, _MAX_Z)
    grid_indices = np.rint(z / _GRID_STEP)
    width = z - grid_indices * _GRID_STEP
    midpoint_squared = (z - width / 2) ** 2
    integral = np.exp(-0.5 * midpoint_squared) * (width / math.sqrt(2 * math.pi))
    integral *= 1 + width**2 * (midpoint_squared - 1) / 24
    return integral + _tabulate_cdf().take((grid_indices - _MIN_Z / _GRID_STEP).astype(np.intp))


def _compute_cdf_from_erfc(z: Array) -> Array:
    return map_floats(math.erfc, -z / math.sqrt(2)) / 2


@cache
def _tabulate_cdf() -> Array:
    return _compute_cdf_from_erfc(
        np.arange(_MIN_Z, _MAX_Z + _GRID_STEP, _GRID_STEP, dtype=np.float64)
    )
