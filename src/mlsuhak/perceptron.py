"""퍼셉트론의 출력과 학습 규칙."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mlsuhak._validation import (
    MAX_MAGNITUDE,
    Arguments,
    Array,
    as_bounded_matrix,
    as_count,
    as_labels,
    as_number,
    as_vector,
    rename_converter,
    validate,
)


class Outcome(StrEnum):
    """퍼셉트론의 훈련이 끝난 이유.

    SEPARATED는 한 에포크 내내 틀리지 않은 것이다. CYCLE은 틀리면서 전에 지난 파라미터로
    돌아온 것으로, 선형 분리가 불가능하다는 증거다. EPOCHS는 어느 쪽인지 모른 채 한도에 이른 것이다.

    >>> print(Outcome.SEPARATED)
    모두 맞힘
    """

    SEPARATED = "모두 맞힘"
    CYCLE = "선형 분리 불가능: 같은 파라미터로 되돌아옴"
    EPOCHS = "에포크 소진: 선형 분리가 안 되거나 에포크가 모자람"


@dataclass(frozen=True, eq=False)
class Training:
    """``train_perceptron``의 결과.

    path의 행 k는 k 에포크를 마친 뒤의 (w₁, …, T)이고 행 0은 출발점이다.
    mistakes[k]는 k + 1번째 에포크에서 틀린 횟수다. reason은 끝난 이유(Outcome)다.

    >>> from mlsuhak.perceptron import train_perceptron
    >>> run = train_perceptron([0, 1], [0, 1])
    >>> run.w, run.threshold, run.mistakes
    (array([1.]), 1.0, array([2, 1, 0]))
    """

    path: Array
    mistakes: NDArray[np.int64]
    reason: Outcome

    @property
    def w(self) -> Array:
        """마지막 가중치."""
        return self.path[-1, :-1]

    @property
    def threshold(self) -> float:
        """마지막 임곗값."""
        return float(self.path[-1, -1])


def _check_weight_count(arguments: Arguments) -> None:
    weight_count, column_count = len(arguments.w), arguments.x.shape[1]
    if weight_count != column_count:
        raise ValueError(
            f"x: 가중치가 {weight_count}개이므로 열도 {weight_count}개여야 하는데 "
            f"{column_count}개입니다. 샘플이 하나라면 [[1, 0]]처럼 한 행으로 넘기세요."
        )


@validate(
    _check_weight_count,
    # Trained weights can exceed the data. The product of the two limits is still finite.
    w=(partial(as_vector, limit=1e50 * MAX_MAGNITUDE), "d"),
    threshold=as_number,
    x=(as_bounded_matrix, "nd"),
)
def fire(w: Array, threshold: float, x: Array) -> NDArray[np.int64]:
    """샘플마다 w·x ≥ T이면 1, 아니면 0을 낸다.

    w는 (d,), x는 (n, d), 결과는 (n,)이다.

    >>> fire([1, 1], 0.5, [[0, 0], [0, 1]])
    array([0, 1])
    """
    scores: Array = x @ w
    return np.where(scores >= threshold, 1, 0)


@validate(
    x=(as_bounded_matrix, "n"),
    y=(lambda values, name: as_labels(values, name).astype(int).tolist(), "n"),
    epochs=rename_converter(as_count, "에포크 수(epochs)"),
)
def train_perceptron(x: Array, y: list[int], epochs: int = 1000) -> Training:
    """틀릴 때마다 w ← w − (ŷ − y)x, T ← T + (ŷ − y).

    x는 (n, d), y는 0과 1로 된 (n,)이다.
    0에서 출발해 샘플을 주어진 순서대로 본다.
    많아야 epochs 에포크를 돌고,
    멈춘 이유는 결과의 reason에 담긴다.

    >>> print(train_perceptron([0, 1, 2], [0, 1, 0]).reason)
    선형 분리 불가능: 같은 파라미터로 되돌아옴
    """
    w, threshold = np.zeros(x.shape[1]), 0.0
    path, mistakes = [(*w, threshold)], []
    visited, reason = set(path), Outcome.EPOCHS
    for _ in range(epochs):
        mistakes.append(0)
        for x_i, y_i in zip(x, y, strict=True):
            y_hat = int(w.dot(x_i) >= threshold)
            error = y_hat - y_i
            if error != 0:
                w = w - error * x_i
                threshold += error
                mistakes[-1] += 1
        path.append((*w, threshold))
        if mistakes[-1] == 0:
            reason = Outcome.SEPARATED
            break
        if path[-1] in visited:  # 같은 길을 맴돈다
            reason = Outcome.CYCLE
            break
        visited.add(path[-1])
    return Training(np.array(path), np.array(mistakes), reason)
