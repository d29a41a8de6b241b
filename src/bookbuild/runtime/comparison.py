"""Compares the two sides of a check. Notebooks get a copy of this source."""

from typing import Any

import numpy as np


def is_close(actual: Any, expected: Any) -> bool:
    """Compare numbers as `np.isclose` does, and containers by shape and item."""
    if isinstance(expected, dict):
        has_same_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
        return has_same_keys and all(is_close(actual[key], expected[key]) for key in expected)
    actual, expected = (
        value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for value in (actual, expected)
    )
    if isinstance(expected, list | tuple | range):
        has_same_length = isinstance(actual, list | tuple | range) and len(actual) == len(expected)
        return has_same_length and all(
            is_close(*pair) for pair in zip(actual, expected, strict=True)
        )
    if actual == expected:
        return True
    try:
        if actual != actual and expected != expected:  # both are NaN
            return True
        return bool(abs(actual - expected) <= 1e-8 + 1e-5 * abs(expected) < np.inf)
    except (TypeError, OverflowError):
        return False
