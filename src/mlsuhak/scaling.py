"""특징마다 다른 눈금을 평균 0, 표준편차 1로 맞춘다."""

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._labels import align_labels
from mlsuhak._linalg import center_columns
from mlsuhak._validation import EPSILON, MAX_MAGNITUDE, Array, as_bounded_matrix, get_epsilon


def standardize(x: ArrayLike, train: ArrayLike | None = None) -> Array:
    """특징마다 z = (x − 평균) / 표준편차를 구한다.

    평균과 표준편차(n으로 나눈다)는 훈련 집합 train에서 구한다. train이 없으면 x가 곧
    훈련 집합이다. 둘 다 (n,)이나 (n, d)이고, 결과의 모양은 x와 같다. 훈련 집합에서
    값이 모두 같은 특징은 평균만 뺀다.

    >>> standardize([1, 3])
    array([-1.,  1.])
    >>> standardize([5], train=[1, 3])
    array([3.])
    """
    inputs = {"x": x, "train": x if train is None else train}
    if train is not None:
        align_labels(inputs, {"x": "nd", "train": "md"})
    features = as_bounded_matrix(x, "x")
    reference = features if train is None else as_bounded_matrix(inputs["train"], "train")
    if features.shape[1] != reference.shape[1]:
        raise ValueError(
            f"특징의 수가 서로 다릅니다: x {features.shape[1]}개, train {reference.shape[1]}개."
        )
    centered, mean_offset = center_columns(reference)
    std = np.sqrt(np.vecdot(centered, centered, axis=0) / len(centered))
    z: Array = centered if train is None else features - reference[0] - mean_offset
    # A feature is constant if its values differ only by rounding, as 0.1 + 0.2 and 0.3 do.
    tolerances = max(4 * EPSILON, get_epsilon(inputs["train"])) * np.abs(reference[0])
    for column in np.flatnonzero(std <= np.maximum(tolerances, 1 / MAX_MAGNITUDE)):
        if np.ptp(reference[:, column]) <= tolerances[column]:
            std[column] = 1
            z[np.abs(z[:, column]) <= tolerances[column], column] = 0
        elif std[column] < 1 / MAX_MAGNITUDE:
            raise ValueError(
                f"표준편차가 {1 / MAX_MAGNITUDE:g}보다 작은 특징이 있습니다. 단위를 바꾸세요."
            )
    z /= std
    return z.reshape(np.shape(x))
