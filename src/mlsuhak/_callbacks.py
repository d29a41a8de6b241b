"""Converters for what is passed to a user's function, and for what that function returns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._labels import align_labels
from mlsuhak._validation import Array, as_array, as_values, check_same_length


def as_point(values: ArrayLike, name: str) -> Array:
    """Convert one number, or a (d,) or (d, 1) array, to (d,)."""
    return np.atleast_1d(as_values(values, name))


def as_data(parts: Sequence[ArrayLike], name: str) -> list[Array]:
    """Convert a tuple such as (x, y) to arrays of equal length, aligned by row label."""
    if not isinstance(parts, tuple | list):
        raise ValueError(f"{name}: (x, y)처럼 배열들을 튜플로 묶어 넘겨야 합니다.")
    named_parts = {f"{name}[{index}]": part for index, part in enumerate(parts)}
    align_labels(named_parts, dict.fromkeys(named_parts, "n"))
    arrays = {key: as_array(part, key) for key, part in named_parts.items()}
    if any(array.ndim == 0 for array in arrays.values()):
        raise ValueError(f"{name}: 수가 아니라 배열을 담아야 합니다. 예: (x, y)")
    check_same_length(**arrays)
    # In the user's function, an (n, 1) column and an (n,) array would broadcast to (n, n).
    return [array[:, 0] if array.shape[1:] == (1,) else array for array in arrays.values()]


def as_loss(value: ArrayLike) -> float:
    """Convert a loss function's return value to one float, which may be NaN or infinite."""
    if isinstance(value, float):
        return value
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        actual = f"모양이 {array.shape}" if array.size != 1 else repr(value)
        raise ValueError(f"loss: 수 하나를 돌려줘야 하는데 {actual}입니다.")
    return float(array.item())
