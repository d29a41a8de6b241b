"""경사하강법이 지나온 길과 멈춘 이유."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from mlsuhak._validation import Array

MAX_ROWS = 20_000
MAX_NUMBERS = 2_000_000


class Stop(StrEnum):
    """경사하강법이 멈춘 이유.

    EPOCHS는 정한 에포크를 다 돈 것이고, WORSE는 다 돌았는데 손실이 처음보다 커진 것이다.
    CONVERGED는 그래디언트의 길이가 tolerance 이하가 된 것, DIVERGED는 값이 부동소수점의
    범위를 넘은 것, EARLY는 stop 함수가 멈추라고 한 것이다.

    >>> print(Stop.CONVERGED)
    수렴
    """

    EPOCHS = "에포크 소진"
    WORSE = "손실 증가"
    CONVERGED = "수렴"
    DIVERGED = "발산"
    EARLY = "조기 종료"


@dataclass(frozen=True, eq=False)
class History:
    """``descend``의 결과. 행 k는 epochs[k] 에포크를 마친 뒤의 thetas[k]와 losses[k]다.

    행 0은 출발점이고 마지막 행은 마지막으로 유한했던 상태다. 기록이 2만 행이나 숫자
    200만 개를 넘으면 고른 간격으로 솎아 내며, 그 전까지는 epochs[k]가 곧 k다.
    reason은 멈춘 이유(Stop)다.

    >>> from mlsuhak.descent import descend
    >>> run = descend(lambda t: t @ t, lambda t: 2 * t, [1], rate=0.25, epochs=2)
    >>> run.losses
    array([1.    , 0.25  , 0.0625])
    >>> run.theta, run.loss, run.epoch
    (array([0.25]), 0.0625, 2)
    """

    epochs: NDArray[np.int64]
    thetas: Array
    losses: Array
    reason: Stop

    @property
    def theta(self) -> Array:
        """마지막 파라미터."""
        last: Array = self.thetas[-1]
        return last

    @property
    def loss(self) -> float:
        """마지막 손실."""
        return float(self.losses[-1])

    @property
    def epoch(self) -> int:
        """마지막 에포크."""
        return int(self.epochs[-1])


class _HistoryRecorder:
    """Collects each epoch's state in bounded memory."""

    def __init__(self, theta: Array, loss: float) -> None:
        if not np.isfinite(loss):
            raise ValueError(f"start: 출발점의 손실이 유한하지 않습니다({loss}).")
        self._rows = [(0, theta, loss)]
        self._capacity = max(4, min(MAX_ROWS, MAX_NUMBERS // theta.size))
        self._stride = 1

    def add_epoch(self, epoch: int, theta: Array, loss: float) -> None:
        # The last row is kept until the next arrives, even if it is not a multiple of the stride.
        if len(self._rows) > self._capacity:
            self._stride *= 2
            self._rows = [row for row in self._rows if row[0] % self._stride == 0]
        elif self._rows[-1][0] % self._stride:
            self._rows.pop()
        self._rows.append((epoch, theta, loss))

    def create_history(self, reason: Stop) -> History:
        epochs, thetas, losses = map(np.array, zip(*self._rows, strict=True))
        # A run that starts at the minimum changes the loss by rounding error alone.
        if reason is Stop.EPOCHS and losses[-1] - losses[0] > 1e-12 * abs(losses[0]):
            reason = Stop.WORSE
        return History(epochs, thetas, losses, reason)
